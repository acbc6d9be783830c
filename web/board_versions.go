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
	"cultureboard/internal/view"
)

// versionsPage sets version a against version b; by default, the one in view against the one before it.
func versionsPage(r *request, v *view.View) (reply, error) {
	facts := components.VersionFacts{Versions: v.History.Versions()}
	if len(facts.Versions) < 2 {
		return r.page(components.VersionsPage(v, facts))
	}
	later := cmp.Or(v.Link.Get(route.B), v.Board.Benchmark.Version)
	at := max(slices.IndexFunc(facts.Versions, func(r benchmark.Revision) bool { return r.Version == later }), 1)
	if v.Link.Get(route.B) == "" {
		later = facts.Versions[at].Version
	}
	earlier := cmp.Or(v.Link.Get(route.A), facts.Versions[at-1].Version)
	var err error
	if facts.From, err = r.snapshot.Board(r.ctx, v.Board.Benchmark.ID, catalog.Pin{Version: earlier}); err != nil {
		return reply{}, err
	}
	if facts.To, err = r.snapshot.Board(r.ctx, v.Board.Benchmark.ID, catalog.Pin{Version: later}); err != nil {
		return reply{}, err
	}
	differences := diff.Compare(facts.From.Benchmark, facts.To.Benchmark)
	facts.Paging = v.Paging(len(differences), pagedList)
	facts.Differences = view.PageOf(facts.Paging, differences)
	facts.Movement = board.Move(facts.From, facts.To, "")
	return r.page(components.VersionsPage(v, facts))
}

type versionRow struct {
	Version  string    `json:"version"`
	Default  bool      `json:"default"`
	Released time.Time `json:"released"`
	Cause    string    `json:"cause"`
	// Revision is the version's latest.
	Revision int `json:"revision"`
}

func versionsTable(r *request, v *view.View) (reply, error) {
	var rows []versionRow
	for _, latest := range v.History.Versions() {
		first := v.History.First(latest.VersionID)
		rows = append(rows, versionRow{
			latest.Version, latest.VersionID == v.History.Head().VersionID, first.CreatedAt, first.Cause, latest.Number,
		})
	}
	document := wholeTable(v, rows)
	if v.Link.IsPinned() {
		document.addCaveat(view.OfTodayCaveat)
	}
	return document.reply(r)
}
