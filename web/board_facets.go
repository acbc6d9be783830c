package web

import (
	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/view"
)

func facetsPage(r *request, v *view.View, t *board.Table) (reply, error) {
	shown := v.ShownEntries(t.WithRows(t.Scored()...))
	return r.page(components.FacetsPage(v, t, shown, t.MixOf(shown.Rows())))
}

// facetRow is a metricRow with the share that people give the facet.
type facetRow struct {
	metricRow
	People *float64 `json:"people"`
}

func facetsTable(r *request, v *view.View, t *board.Table) (reply, error) {
	var rows []facetRow
	mix := t.Mix()
	if mix == nil {
		return wholeTable(v, rows).reply(r)
	}
	flatness := t.Board.Figure(method.Overall(t.Board.Mix.Flatness))
	for i, row := range mix.Rows {
		entry := entryColumnsOf(row.Entry)
		rows = append(rows, facetRow{metricRow: metricRowOf(entry, t.Filter, flatness, mix.Flatness[i])})
		for _, part := range mix.Parts {
			rows = append(rows,
				facetRow{metricRowOf(entry, t.Filter, part.Share, part.Shares[i]), valueOf(part.People)},
				facetRow{metricRowOf(entry, t.Filter, part.Error, part.Errors[i]), valueOf(part.People)})
		}
	}
	for _, country := range t.Countries() {
		for _, part := range mix.Parts {
			there := t.Filter.InCountry(country.Code)
			rows = append(rows, facetRow{metricRow: metricRowOf(entryColumns{}, there, part.Error, part.Countries[country.Code])})
		}
	}
	return wholeTable(v, rows).reply(r)
}
