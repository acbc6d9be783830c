package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// prompts is the one query behind the page, the JSON and the CSV. The lines are those of all pages.
func (r *request) prompts(v *view.View) ([]board.PromptLine, view.Paging, error) {
	lines := v.Board.PromptLines(v.Entries(), v.Query, v.Link.Get(route.Search))
	err := board.SortPrompts(lines, v.Figure.Better, v.Link.Get(route.Sort))
	return lines, v.Paging(len(lines), r.longList()), err
}

func promptsPage(r *request, v *view.View) (reply, error) {
	lines, paging, err := r.prompts(v)
	if err != nil {
		return reply{}, err
	}
	return r.page(components.PromptsPage(v, components.PromptsFacts{
		Entries: v.Entries(), Lines: view.PageOf(paging, lines), Paging: paging,
		ClickedFigure: v.ClickedFigure(), BesideNote: v.BesideNote(v.Entries()...),
		SomeHaveMedia: slices.ContainsFunc(lines, func(line board.PromptLine) bool { return line.HasMedia }) &&
			slices.ContainsFunc(lines, func(line board.PromptLine) bool { return !line.HasMedia }),
	}))
}

type promptRow struct {
	Prompt   string   `json:"prompt"`
	Country  string   `json:"country"`
	Category string   `json:"category"`
	Text     string   `json:"text,omitempty" export:"text"`
	Value    *float64 `json:"value"`
	// Entries holds each entry's figure, by its id.
	Entries    map[string]float64 `json:"entries"`
	Attributes map[string]string  `json:"attributes,omitempty"`
	// Input is a map so that a CSV has its columns only where some prompt has one.
	Input map[string]string `json:"input,omitempty"`
}

// promptRowOf leaves out what a restricted benchmark may not pass on.
func promptRowOf(b *benchmark.Benchmark, line board.PromptLine) promptRow {
	prompt := line.Prompt
	row := promptRow{
		Prompt: prompt.ID, Country: prompt.Country, Category: prompt.Category, Value: valueOf(line.Mean), Entries: map[string]float64{},
	}
	if b.Restricted {
		return row
	}
	row.Text, row.Attributes = prompt.Text, prompt.Attributes
	if input := prompt.Input; input != nil {
		row.Input = map[string]string{"url": input.URL}
		if input.Credit != "" {
			row.Input["credit"] = input.Credit
		}
	}
	return row
}

func promptsTable(r *request, v *view.View) (reply, error) {
	lines, paging, err := r.prompts(v)
	if err != nil {
		return reply{}, err
	}
	lines, entries := view.PageOf(paging, lines), v.Entries()
	rows := make([]promptRow, len(lines))
	for i, line := range lines {
		rows[i] = promptRowOf(v.Board.Benchmark, line)
		for e, entry := range entries {
			if value := line.Value(e); value.Exists {
				rows[i].Entries[entry.ID] = value.Value
			}
		}
	}
	return boardTable(v.Board, paging, rows).of(v.Figure).reply(r)
}
