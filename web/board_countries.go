package web

import (
	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
)

func (r *request) heatMap() (*components.Scene, *board.Table, []board.CountryLine, error) {
	scene, err := r.scene()
	if err != nil {
		return nil, nil, nil, err
	}
	t := scene.Board.Table(scene.Query, board.AllIntervals)
	if scene.Entry != nil {
		t.Only(scene.Entry.ID)
	}
	lines := t.ByCountry()
	return scene, t, lines, t.SortCountries(lines, r.link.Get(route.Sort))
}

func heatMapPage(r *request) (reply, error) {
	scene, t, lines, err := r.heatMap()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.HeatMapPage(scene, t, lines))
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

func countriesTable(r *request) (tabular, error) {
	scene, t, lines, err := r.heatMap()
	if err != nil {
		return nil, err
	}
	var rows []countryRow
	for _, line := range lines {
		for i, row := range t.Rows() {
			rows = append(rows, countryRow{
				entryColumns: entryColumnsOf(row.Entry), Country: line.Code, Name: line.Name, Group: string(line.Group), Thin: line.Thin, Prompts: line.Prompts, Raters: line.Raters,
				figureColumns: figureColumnsOf(line.Cells[i]), Beside: besideOf(t, row.Beside.Countries[line.Code]), Mean: valueOf(line.Mean),
			})
		}
	}
	return figureTable(r, scene, rows)
}
