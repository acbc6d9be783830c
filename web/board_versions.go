package web

import (
	"cmp"
	"slices"
	"time"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/benchmark/diff"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

// versionsPage sets version a against version b; by default, the one in view against the one before it.
func versionsPage(r *request) (reply, error) {
	scene, err := r.scene()
	if err != nil {
		return reply{}, err
	}
	facts := components.VersionFacts{Versions: scene.History.Versions()}
	if len(facts.Versions) < 2 {
		return r.page(components.VersionsPage(scene, facts))
	}
	later := cmp.Or(r.link.Get(route.B), scene.Board.Benchmark.Version)
	at := max(slices.IndexFunc(facts.Versions, func(v benchmark.Revision) bool { return v.Version == later }), 1)
	if r.link.Get(route.B) == "" {
		later = facts.Versions[at].Version
	}
	if facts.From, err = r.snapshot.Board(r.ctx, scene.Board.Benchmark.ID, catalog.Pin{Version: cmp.Or(r.link.Get(route.A), facts.Versions[at-1].Version)}); err != nil {
		return reply{}, err
	}
	if facts.To, err = r.snapshot.Board(r.ctx, scene.Board.Benchmark.ID, catalog.Pin{Version: later}); err != nil {
		return reply{}, err
	}
	differences := diff.Compare(facts.From.Benchmark, facts.To.Benchmark)
	if facts.Paging, err = r.paging(len(differences), defaultPage); err != nil {
		return reply{}, err
	}
	facts.Differences, facts.Movement = components.PageOf(facts.Paging, differences), board.Move(facts.From, facts.To, "")
	return r.page(components.VersionsPage(scene, facts))
}

type versionRow struct {
	Version  string    `json:"version"`
	Default  bool      `json:"default"`
	Released time.Time `json:"released"`
	Cause    string    `json:"cause"`
	// Revision is the version's latest.
	Revision int `json:"revision"`
}

func versionsTable(r *request) (tabular, error) {
	scene, err := r.scene()
	if err != nil {
		return nil, err
	}
	var rows []versionRow
	for _, latest := range scene.History.Versions() {
		first := scene.History.First(latest.VersionID)
		rows = append(rows, versionRow{latest.Version, latest.VersionID == scene.History.Head().VersionID, first.CreatedAt, first.Cause, latest.Number})
	}
	paging, err := r.paging(len(rows), allRows)
	if err != nil {
		return nil, err
	}
	return pagedTable(scene.Board, paging, components.PageOf(paging, rows)), nil
}
