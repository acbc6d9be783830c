package web

import (
	"strconv"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
)

// entryScene finds the entry that the route names, and reads the filters against its board.
func (r *request) entryScene() (*components.Scene, catalog.PublishedEntry, error) {
	if r.private != nil {
		scene, err := r.scene()
		if err == nil {
			scene.Entry = r.private.Entry
		}
		return scene, catalog.PublishedEntry{}, err
	}
	published, err := r.snapshot.Entry(r.ctx, r.params["entry"], r.pin())
	if err != nil {
		return nil, published, err
	}
	// An entry that has left the board is shown, and leads on, at the last revision that had it.
	if head := r.snapshot.History(published.Entry.BenchmarkID).Head(); r.pin() == (catalog.Pin{}) && published.Board.Revision.ID != head.ID {
		r.respell(route.At, strconv.Itoa(published.Board.Revision.Number))
	}
	scene, err := r.sceneOn(published.Board)
	if err == nil {
		scene.Entry = published.Entry
	}
	return scene, published, err
}

func entryPage(r *request) (reply, error) {
	scene, published, err := r.entryScene()
	if err != nil {
		return reply{}, err
	}
	b := scene.Board
	t := b.Table(scene.Query, board.WideIntervals)
	row := t.Row(scene.Entry.ID)
	if row == nil {
		return reply{redirect: scene.Link.To(route.EntryPath(b.Counterpart(scene.Entry).ID)).String() + "#paper"}, nil
	}
	var failures []findings.Row
	if scene.Entry.Evidence != benchmark.Reported {
		index, err := r.index(b)
		if err != nil {
			return reply{}, err
		}
		const maxFailures = 8
		failures = index.List(scene.Findings(), findings.ByCount, 0, maxFailures).Rows
	}
	return r.page(components.EntryPage(scene, components.EntryFacts{
		Failures: failures,
		Table:    t, Row: row, Profile: b.Profile(scene.Entry, scene.Query), Paper: b.PaperFigures(scene.Entry), History: published.History,
	}))
}

type scoresDocument struct {
	provenance
	entryColumns
	Scores []benchmark.Score `json:"scores"`
}

func (r *request) scores() (*components.Scene, []benchmark.Score, error) {
	scene, _, err := r.entryScene()
	if err != nil {
		return nil, nil, err
	}
	metric, dimension := r.link.Get(route.Metric), r.link.Get(route.Dimension)
	if metric == "" && dimension == "" && scene.Filter == (board.Filter{}) && scene.Entry.Evidence != benchmark.Reported {
		stored, err := r.snapshot.StoredScores(r.ctx, scene.Entry)
		return scene, append([]benchmark.Score{}, stored...), err
	}
	return scene, scene.Board.Scores(scene.Entry, scene.Filter, func(figure *method.Figure) bool {
		return (metric == "" || figure.Metric.ID == metric) && (dimension == "" || figure.Dimension == dimension)
	}), nil
}

func scoresJSON(r *request) (reply, error) {
	scene, scores, err := r.scores()
	if err != nil {
		return reply{}, err
	}
	return jsonReply(scoresDocument{provenanceOf(scene.Board), entryColumnsOf(scene.Entry), scores})
}
