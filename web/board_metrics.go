package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
)

func overviewPage(r *request) (reply, error) {
	scene, t, err := r.table(board.NoIntervals)
	if err != nil {
		return reply{}, err
	}
	return r.page(components.OverviewPage(scene, t, t.Overview()))
}

func mixPage(r *request) (reply, error) {
	scene, t, err := r.table(board.NoIntervals)
	if err != nil {
		return reply{}, err
	}
	return r.page(components.MixPage(scene, t, t.Mix()))
}

// metricRow is one cell of the overview. Without an entry, it is the mean of those that stand for the table.
type metricRow struct {
	entryColumns
	Scope     string `json:"scope"`
	Category  string `json:"category"`
	Metric    string `json:"metric"`
	Dimension string `json:"dimension"`
	Better    string `json:"better"`
	figureColumns
}

func metricRowOf(entry entryColumns, filter board.Filter, figure *method.Figure, e board.Estimate) metricRow {
	return metricRow{entry, filter.Scope(), filter.Category, figure.Metric.ID, figure.Dimension, string(figure.Better), figureColumnsOf(e)}
}

func metricsTable(r *request) (tabular, error) {
	scene, t, err := r.table(board.NoIntervals)
	if err != nil {
		return nil, err
	}
	var rows []metricRow
	o := t.Overview()
	for _, line := range slices.Concat(o.Entries, []board.OverviewLine{o.Overall}, o.Categories, o.Groups, o.Countries) {
		var entry entryColumns
		if line.Row != nil {
			entry = entryColumnsOf(line.Row.Entry)
		}
		for i, figure := range o.Figures {
			rows = append(rows, metricRowOf(entry, line.Filter, figure, line.Values[i]))
		}
	}
	document, err := wholeTable(r, scene.Board, rows)
	if err != nil {
		return nil, err
	}
	for _, figure := range o.Figures {
		if caveat := figure.Metric.Caveat; caveat != "" && !slices.Contains(document.Caveats, caveat) {
			document.Caveats = append(document.Caveats, caveat)
		}
	}
	return document, nil
}

// facetRow is a metricRow with the share that people give the facet.
type facetRow struct {
	metricRow
	People *float64 `json:"people"`
}

func facetsTable(r *request) (tabular, error) {
	scene, t, err := r.table(board.NoIntervals)
	if err != nil {
		return nil, err
	}
	var rows []facetRow
	if mix := t.Mix(); mix != nil {
		rows = facetRows(t, mix)
	}
	return wholeTable(r, scene.Board, rows)
}

func facetRows(t *board.Table, mix *board.Mix) (rows []facetRow) {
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
	return rows
}
