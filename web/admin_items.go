package web

import (
	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
)

// entryItem names an entry, with its headline figure on a board, or else the first that it has.
func entryItem(on *board.Board, entry *board.Entry) components.Item {
	item := components.Item{ID: entry.ID, Name: entry.Name(), Link: route.Review + route.EntryPath(entry.ID), Benchmark: on.Benchmark}
	figures := []*method.Figure{on.DefaultQuery().Figure}
	for _, metric := range on.Metrics {
		figures = append(figures, metric.Figures...)
	}
	for _, figure := range figures {
		if value := on.Column([]*board.Entry{entry}, figure, board.Filter{}, board.NoIntervals)[0].All; value.Exists {
			item.Figure, item.Value = figure, value
			break
		}
	}
	return item
}

// submissionItem names a submission, with its headline figure if it has one.
func (r *request) submissionItem(sub benchmark.Submission) (item components.Item, err error) {
	if sub.IsStudy() {
		return components.Item{
			ID: sub.ID, Name: sub.Name(), Link: route.Review + route.SubmissionPath(sub.ID), IsStudy: true,
		}, nil
	}
	private, err := r.snapshot.Private(r.ctx, sub)
	if err == nil {
		item = entryItem(private.Rivals, private.Entry)
	} else if benchmark.CodeOf(err) == benchmark.NotFound {
		item.Benchmark, err = r.benchmarkIfAny(sub.BenchmarkID)
	}
	item.ID, item.Name, item.Link = sub.ID, sub.Name(), route.Review+route.SubmissionPath(sub.ID)
	return item, err
}

// benchmarkIfAny is a benchmark's default version, or nil for one that has been removed.
func (r *request) benchmarkIfAny(id string) (*benchmark.Benchmark, error) {
	history := r.snapshot.History(id)
	if len(history) == 0 {
		return nil, nil
	}
	on, err := r.snapshot.BoardAt(r.ctx, history.Head())
	if err != nil {
		return nil, err
	}
	return on.Benchmark, nil
}
