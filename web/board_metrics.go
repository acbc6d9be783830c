package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method"
	"cultureboard/internal/view"
)

func metricsPage(r *request, v *view.View, t *board.Table) (reply, error) {
	overview := t.Overview()
	return r.page(components.MetricsPage(v, t, overview, summary.OverviewHeading(t, overview)))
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

func metricsTable(r *request, v *view.View, t *board.Table) (reply, error) {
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
	document := wholeTable(v, rows)
	for _, figure := range o.Figures {
		document.addCaveat(figure.Metric.Caveat)
	}
	return document.reply(r)
}
