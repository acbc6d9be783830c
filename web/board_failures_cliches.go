package web

import (
	"context"
	"errors"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// leadingCliches picks the rows with which a list of failures opens. A list that is narrowed in a way that clichés
// cannot be has none.
func (r *request) leadingCliches(v *view.View, failures *findings.Index) (leading components.LeadingCliches, _ error) {
	isFirstPage := v.Link.Get(route.Page) == "" || v.Link.Get(route.Page) == "1"
	if f := v.FindingsFilter(); !cliches.CanHave(v.Board) || !isFirstPage || f.Search != "" || f.Prompt != "" || f.Shared {
		return leading, nil
	}
	index, err := r.clichesIndexIfSoon(v.Board)
	if index == nil {
		return components.LeadingCliches{Pending: true}, err
	}
	const shown = 4
	list, err := index.List(r.ctx, v.ClichesFilter())
	if v.FindingsFilter().HideStaples {
		list.Rows = lists.Filter(list.Rows, func(row *cliches.Row) bool { return !failures.IsStaple(row.Dimension, row.Text) })
	}
	return components.LeadingCliches{Rows: list.Leading(shown)}, err
}

// maxAwaitedSamples is the size of board whose clichés take about a second to index.
const maxAwaitedSamples = 20_000

// clichesIndexIfSoon is nil where a large board's index is not ready. It then starts the work, and does not wait for it.
func (r *request) clichesIndexIfSoon(b *board.Board) (*cliches.Index, error) {
	if index, ready := r.snapshot.ReadyCliches(b); ready {
		return index, nil
	}
	samples := 0
	for _, entry := range b.Scored {
		samples += b.Count(entry, scoring.Samples, board.Filter{})
	}
	if samples <= maxAwaitedSamples {
		return r.clichesIndex(b)
	}
	impatient, cancel := context.WithTimeout(r.ctx, 0)
	defer cancel()
	index, err := r.snapshot.Cliches(impatient, b)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, catalog.ErrBusy) {
		return nil, nil
	}
	return index, err
}
