package web

import (
	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func byCountry(v *view.View, intervals board.Intervals) (*board.Table, []board.CountryLine, error) {
	t := v.Board.Table(v.Query, intervals)
	if v.Entry != nil {
		t.Only(v.Entry.ID)
	}
	lines := t.ByCountry()
	return t, lines, t.SortCountries(lines, v.Link.Get(route.Sort))
}

func boardCountriesPage(r *request, v *view.View) (reply, error) {
	t, lines, err := byCountry(v, board.NoIntervals)
	if err != nil {
		return reply{}, err
	}
	// Only the page's own entries have their intervals shown, and the heading is of the first that has countries.
	shown, averaged := v.ShownEntries(t), t.MeanOf()
	t.AddIntervals(append(shown.Rows(), averaged[:min(1, len(averaged))]...))
	return r.page(components.BoardCountriesPage(v, t, shown, lines))
}

// countryRow is one cell of the heat map.
type countryRow struct {
	entryColumns
	Country string `json:"country"`
	Name    string `json:"country_name"`
	Group   string `json:"group"`
	Thin    bool   `json:"thin"`
	Prompts int    `json:"prompts"`
	Raters  int    `json:"raters"`
	figureColumns
	Beside map[string]float64 `json:"beside,omitempty"`
	// Mean is what the map shows: the country's figure over the entries that stand for the table.
	Mean *float64 `json:"country_mean"`
}

func boardCountriesTable(r *request, v *view.View) (reply, error) {
	t, lines, err := byCountry(v, board.AllIntervals)
	if err != nil {
		return reply{}, err
	}
	var rows []countryRow
	for _, line := range lines {
		for i, row := range t.Rows() {
			rows = append(rows, countryRow{
				entryColumns: entryColumnsOf(row.Entry), Country: line.Code, Name: line.Name, Group: string(line.Group),
				Thin: line.Thin, Prompts: line.Prompts, Raters: line.Raters, Mean: valueOf(line.Mean),
				figureColumns: figureColumnsOf(line.Cells[i]), Beside: besideOf(t, row.Beside.Countries[line.Code]),
			})
		}
	}
	return wholeTable(v, rows).of(v.Figure).reply(r)
}
