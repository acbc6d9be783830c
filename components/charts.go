package components

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

func rowsWith(rows []*board.Row, has func(*board.Row) bool) []*board.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row *board.Row) bool { return !has(row) })
}

// rowName tells a row without a rank from the others, where a chart shows them together.
func rowName(row *board.Row) string {
	switch {
	case row.Entry.Evidence == benchmark.Reported:
		return row.Entry.Name() + " (reported)"
	case row.Unranked != "":
		return row.Entry.Name() + " (unranked)"
	}
	return row.Entry.Name()
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func overall(row *board.Row) board.Estimate { return row.All }
func north(row *board.Row) board.Estimate   { return row.North }
func south(row *board.Row) board.Estimate   { return row.South }
func gap(row *board.Row) board.Estimate     { return row.Gap }

// scoresChart shows each entry's figure with its interval.
func scoresChart(t *board.Table) *chart {
	rows := rowsWith(t.Rows(), func(row *board.Row) bool { return row.All.Exists })
	if len(rows) == 0 {
		return nil
	}
	unit := t.Figure.Metric.Unit
	p := &plot{axis: axisOf(unit, rows, overall), rows: mapped(rows, rowName)}
	p.addEstimates("data", "circle", mapped(rows, overall), func(i int) string {
		return p.rows[i] + "\n" + summary.WithInterval(unit, rows[i].All)
	})
	title, caption := "How sure the figures are", "Dots are the figures, and bars their 95% intervals. "
	if !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.All.HasInterval }) {
		title, caption = "The figures side by side", "These figures have no intervals. "
	}
	return p.chart("scores", title, caption+text.Upper(summary.Subject(t))+".")
}

// groupsChart shows North against South for each entry.
func groupsChart(t *board.Table) *chart {
	rows := rowsWith(t.Rows(), func(row *board.Row) bool { return row.Gap.Exists })
	if len(rows) == 0 {
		return nil
	}
	unit := t.Figure.Metric.Unit
	p := &plot{axis: axisOf(unit, rows, north, mapped(rows, south)...), rows: mapped(rows, rowName)}
	joins := make([]mark, len(rows))
	for i, row := range rows {
		joins[i] = mark{row: i, from: row.North.Value, to: row.South.Value}
	}
	p.addBars("muted", 1.5, joins)
	tip := func(i int) string {
		return fmt.Sprintf("%s\nNorth %s\nSouth %s", p.rows[i], summary.WithInterval(unit, rows[i].North),
			summary.WithInterval(unit, rows[i].South))
	}
	p.addEstimates("north", "circle", mapped(rows, north), tip)
	p.addEstimates("south", "diamond", mapped(rows, south), tip)
	caption := text.Upper(summary.Subject(t)) + "."
	if rows[0].Gap.HasInterval {
		caption += " Bars are 95% intervals."
	}
	return p.chart("groups", "North against South", caption, chartKey{"north", "North"}, chartKey{"south diamond", "South"})
}

// seriesSymbols tell a chart's entries apart by shape as well as colour; the style sheet has a colour for each.
var seriesSymbols = []string{"circle", "rect", "triangle", "diamond", "circle", "rect"}

// series is one entry's figures, one for each row of a chart.
type series struct {
	name      string
	estimates []board.Estimate
}

func (s series) isEmpty() bool {
	return !slices.ContainsFunc(s.estimates, func(e board.Estimate) bool { return e.Exists })
}

// seriesChart draws the first few series on shared rows, each with its own colour and shape.
func seriesChart(id, title, caption string, unit method.Unit, rows []string, all []series) *chart {
	all = slices.DeleteFunc(all, series.isEmpty)
	if len(all) == 0 || len(rows) < 2 {
		return nil
	}
	if len(all) > len(seriesSymbols) {
		all = all[:len(seriesSymbols)]
		caption += " Only the first " + summary.Spelled(len(seriesSymbols)) + " are drawn."
	}
	p := &plot{rows: rows, axis: axisOver(unit, slices.Concat(mapped(all, func(s series) []board.Estimate { return s.estimates })...)...)}
	var keys []chartKey
	for i, s := range all {
		p.addEstimates(seriesColour(i), seriesSymbols[i], s.estimates, func(row int) string {
			return s.name + "\n" + rows[row] + ": " + summary.WithInterval(unit, s.estimates[row])
		})
		keys = append(keys, seriesKey(i, s.name))
	}
	return p.chart(id, title, caption, keys...)
}

func seriesColour(i int) string { return "series" + strconv.Itoa(i) }

func seriesKey(i int, name string) chartKey {
	return chartKey{seriesColour(i) + " " + seriesSymbols[i], name}
}

// dimensionsChart shows the entries in each dimension.
func dimensionsChart(t *board.Table, title string) *chart {
	if len(t.Dimensions) == 0 {
		return nil
	}
	metric := t.Dimensions[0].Metric
	rows := mapped(t.Dimensions, func(figure *method.Figure) string {
		return dimensionName(t.Board.Benchmark, figure) + oppositeDirection(t.Figure, figure)
	})
	return seriesChart("dimensions", title, metric.Title+t.Where()+", in each dimension.", metric.Unit, rows,
		mapped(t.Rows(), func(row *board.Row) series {
			return series{rowName(row), mapped(row.Dimensions, func(r board.Result) board.Estimate { return r.All })}
		}))
}

// mapChart colours each country by its mean over the table's entries.
func mapChart(v *view.View, t *board.Table, lines []board.CountryLine, sh shading) *chart {
	c := &chart{id: "map", class: "map", Tips: map[string]string{}, Links: map[string]string{}}
	var data []opts.MapData
	for _, line := range lines {
		if !line.Mean.Exists {
			continue
		}
		c.Tips[line.Code] = line.Name + "\n" + summary.Value(v.Unit(), line.Mean)
		c.Links[line.Code] = v.PageLink(route.Leaderboard).With(route.Country, line.Code).String()
		if line.Thin {
			c.Tips[line.Code] += ", from only " + text.Count(line.Prompts, "prompt")
		} else {
			data = append(data, opts.MapData{Name: line.Code, Value: sh.step(line.Mean.Value)})
		}
	}
	if len(data) == 0 {
		return nil
	}
	colours := make([]string, shades)
	for step := range colours {
		colours[step] = variable(sh.name(step))
	}
	world := charts.NewMap()
	world.RegisterMapType("earth")
	world.SetGlobalOptions(
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithVisualMapOpts(opts.VisualMap{Show: opts.Bool(false), Max: shades - 1, InRange: &opts.VisualMapInRange{Color: colours}}),
	)
	world.AddSeries("", data, charts.WithItemStyleOpts(opts.ItemStyle{
		AreaColor: variable("land"), BorderColor: variable("border"), BorderWidth: 0.4,
	})).Validate()
	c.Option = settings(&world.BaseConfiguration)
	c.title = text.Upper(summary.Subject(t)) + " around the world"
	c.caption = summary.Averaged(mapped(t.MeanOf(), func(row *board.Row) *board.Entry { return row.Entry })) +
		". Grey countries have no figure, or too few prompts. Small ones are easier to find in the table."
	return c
}
