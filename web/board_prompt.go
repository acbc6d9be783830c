package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/method"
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
	size := pictureList
	if _, marksWords := b.Method.(method.Marked); marksWords {
		size = sampleList // each column's findings are read
	}
	paging := v.Paging(len(columns), size)
	columns = view.PageOf(paging, columns)
	var entries []*board.Entry
	samples := make([][]catalog.Sample, len(columns))
	for i := range columns {
		const maxFindings = 8
		column := &columns[i]
		if samples[i], err = r.readColumn(v, column, len(columns)); err != nil {
			return reply{}, err
		}
		entries = append(entries, column.Entry)
		column.Findings = index.CommonestUnder(v.FindingsFilter(), column.Entry, at, maxFindings)
		said := findings.Filter{Entry: column.Entry.ID, Prompt: v.Prompt.ID}
		column.HasComments = column.Entry.HasComments && len(index.Comments(said, r.snapshot.Hidden)) > 0
	}
	references, err := catalog.CountReferences(b.Frame, samples)
	if err != nil {
		return reply{}, err
	}
	return r.page(components.PromptPage(v, components.PromptFacts{
		Columns: columns, Paging: paging, References: references, BesideNote: v.BesideNote(entries...),
	}))
}

// readColumn gives one of some columns its first samples, and returns all that are not hidden, without their evidence.
func (r *request) readColumn(v *view.View, column *components.PromptColumn, columns int) (all []catalog.Sample, err error) {
	// Most marked words are links, so the page marks only so many samples in all.
	const maxSamples, maxMarked = 6, 20
	frame := v.Board.Frame
	_, marksWords := frame.Method.(method.Marked)
	first := catalog.SampleQuery{Limit: maxSamples, WithFindings: marksWords, Keep: func(sample catalog.Sample) bool {
		if !sample.ContentHidden {
			all = append(all, sample)
		}
		return true
	}}
	if column.Samples, column.SampleIDs, err = r.snapshot.Samples(r.ctx, frame, column.Entry, v.Prompt, first); err != nil {
		return nil, err
	}
	column.Visible = len(all)
	column.Marks = map[string][]method.Marks{}
	for _, sample := range column.Samples[:min(len(column.Samples), max(1, maxMarked/columns))] {
		if column.Marks[sample.ID], err = sample.Marks(frame); err != nil {
			return nil, err
		}
	}
	return all, nil
}
