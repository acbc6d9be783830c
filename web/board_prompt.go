package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func promptPage(r *request, v *view.View) (reply, error) {
	index, err := r.index(v.Board)
	if err != nil {
		return reply{}, err
	}
	b := v.Board
	if id := r.params["*"]; id != route.AnyPrompt || v.Prompt == nil {
		if v.Prompt, err = v.FindPrompt(id); err != nil {
			return reply{}, err
		}
	}
	at, _ := b.Benchmark.PromptIndex(v.Prompt.ID)
	var columns []components.PromptColumn
	for _, entry := range v.Entries() {
		columns = append(columns, components.PromptColumn{Entry: entry, Value: b.PromptValue(entry, v.Figure, at)})
	}
	slices.SortStableFunc(columns, func(x, y components.PromptColumn) int {
		return board.CompareMerit(v.Figure.Better, x.Value, y.Value)
	})
	paging := v.Paging(len(columns), pictureList)
	columns = view.PageOf(paging, columns)
	var entries []*board.Entry
	for i := range columns {
		const maxSamples, maxFindings = 6, 8
		column := &columns[i]
		first := catalog.SampleQuery{Limit: maxSamples}
		column.Samples, column.SampleIDs, err = r.snapshot.Samples(r.ctx, b.Frame, column.Entry, v.Prompt, first)
		if err != nil {
			return reply{}, err
		}
		entries = append(entries, column.Entry)
		column.Findings = index.CommonestUnder(v.FindingsFilter(), column.Entry, at, maxFindings)
	}
	return r.page(components.PromptPage(v, columns, paging, v.BesideNote(entries...)))
}
