package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

func (r *request) prompts() (scene *components.Scene, list components.PromptList, err error) {
	if scene, err = r.scene(); err != nil {
		return nil, list, err
	}
	list.Entries = scene.Entries()
	lines := scene.Board.PromptLines(list.Entries, scene.Query, r.link.Get(route.Search))
	if err := board.SortPrompts(lines, scene.Figure.Better, r.link.Get(route.Sort)); err != nil {
		return nil, list, err
	}
	if list.Paging, err = r.longList(scene.Board, len(lines)); err != nil {
		return nil, list, err
	}
	list.SomeHaveMedia = slices.ContainsFunc(lines, func(line board.PromptLine) bool { return line.HasMedia }) &&
		slices.ContainsFunc(lines, func(line board.PromptLine) bool { return !line.HasMedia })
	list.Lines = components.PageOf(list.Paging, lines)
	return scene, list, nil
}

func promptsPage(r *request) (reply, error) {
	scene, list, err := r.prompts()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.PromptsPage(scene, list))
}

type promptRow struct {
	Prompt   string   `json:"prompt"`
	Country  string   `json:"country"`
	Category string   `json:"category"`
	Text     string   `json:"text,omitempty" export:"text"`
	Value    *float64 `json:"value"`
	// Entries holds each entry's figure, by its id.
	Entries map[string]float64 `json:"entries"`
}

func promptsTable(r *request) (tabular, error) {
	scene, list, err := r.prompts()
	if err != nil {
		return nil, err
	}
	rows := make([]promptRow, len(list.Lines))
	for i, line := range list.Lines {
		rows[i] = promptRow{line.Prompt.ID, line.Prompt.Country, line.Prompt.Category, line.Prompt.Text, valueOf(line.Mean), map[string]float64{}}
		if scene.Board.Benchmark.Restricted {
			rows[i].Text = ""
		}
		for e, value := range line.Values {
			if value.Exists {
				rows[i].Entries[list.Entries[e].ID] = value.Value
			}
		}
	}
	return pagedTable(scene.Board, list.Paging, rows).of(scene.Figure), nil
}

func promptPage(r *request) (reply, error) {
	scene, index, err := r.indexedScene()
	if err != nil {
		return reply{}, err
	}
	b := scene.Board
	if id := r.params["*"]; id != route.AnyPrompt || scene.Prompt == nil {
		if scene.Prompt, err = findPrompt(b.Benchmark, id); err != nil {
			return reply{}, err
		}
	}
	at, _ := b.Benchmark.PromptIndex(scene.Prompt.ID)
	var columns []components.PromptColumn
	for _, entry := range scene.Entries() {
		columns = append(columns, components.PromptColumn{Entry: entry, Value: b.PromptValue(entry, scene.Figure, at)})
	}
	slices.SortStableFunc(columns, func(x, y components.PromptColumn) int {
		return board.CompareMerit(scene.Figure.Better, x.Value, y.Value)
	})
	paging, err := r.samplePaging(len(columns))
	if err != nil {
		return reply{}, err
	}
	columns = components.PageOf(paging, columns)
	for i := range columns {
		const maxSamples, maxFindings = 6, 8
		column := &columns[i]
		if column.Samples, column.SampleIDs, err = r.snapshot.Samples(r.ctx, b.Frame, column.Entry, scene.Prompt, catalog.SampleQuery{Limit: maxSamples}); err != nil {
			return reply{}, err
		}
		column.Findings = index.Commonest(column.Entry, at, maxFindings)
	}
	return r.page(components.PromptPage(scene, columns, paging))
}
