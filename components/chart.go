package components

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// chart is what charts.js needs to draw one chart. Colours are CSS variables, which it looks up for the theme in use.
type chart struct {
	Option json.RawMessage `json:"option"`
	// Rows is how many lines a chart has, if it has one per item.
	Rows int `json:"rows,omitempty"`
	// Tips and Links are keyed by a map's country codes.
	Tips  map[string]string `json:"tips,omitempty"`
	Links map[string]string `json:"links,omitempty"`

	id, title, caption string
	keys               []chartKey
	class              string
	// pooled is the entries behind a chart that shows none of them by itself. Its source names them.
	pooled []*board.Entry
}

func (c *chart) isMap() bool { return c.Tips != nil }

type chartKey struct{ class, label string }

// plot is a dot plot: a line per row, with dots and bars on one axis. All charts but the map are of this kind.
type plot struct {
	axis   axis
	rows   []string
	series []charts.Overlaper
	// baselineKeys names the baseline's marks, which come last in the key.
	baselineKeys []chartKey
}

// mark is one dot, or the ends of one bar.
type mark struct {
	row      int
	from, to float64
	tip      string
}

func (p *plot) point(row int, value float64) [2]float64 {
	return [2]float64{summary.Scaled(p.axis.unit, value), float64(row)}
}

func (p *plot) addDots(colour, symbol string, marks []mark) {
	data := lists.Map(marks, func(m mark) opts.ScatterData {
		return opts.ScatterData{Name: text.Isolate(m.tip), Value: p.point(m.row, m.from), Symbol: symbol, SymbolSize: 12}
	})
	p.series = append(p.series, charts.NewScatter().AddSeries("", data,
		charts.WithItemStyleOpts(opts.ItemStyle{
			Color: variable(colour), BorderColor: variable("paper"), BorderWidth: 1, Opacity: opts.Float(1),
		})))
}

// addBars draws one broken line, since a series per bar would be slow to start with many rows.
func (p *plot) addBars(colour string, width float32, marks []mark) {
	data := make([]opts.LineData, 0, 3*len(marks))
	for _, m := range marks {
		data = append(data, opts.LineData{Value: p.point(m.row, m.from)},
			opts.LineData{Value: p.point(m.row, m.to)}, opts.LineData{Value: "-"})
	}
	p.series = append(p.series, charts.NewLine().AddSeries("", data,
		charts.WithLineChartOpts(opts.LineChart{ShowSymbol: opts.Bool(false), Symbol: "none"}),
		charts.WithLineStyleOpts(opts.LineStyle{Color: variable(colour), Width: width, Opacity: opts.Float(0.35)})))
}

// addEstimates draws a dot and an interval per row.
func (p *plot) addEstimates(colour, symbol string, estimates []board.Estimate, tip func(row int) string) {
	var dots, bars []mark
	for row, e := range estimates {
		if e.Exists {
			dots = append(dots, mark{row: row, from: e.Value, tip: tip(row)})
		}
		if e.HasInterval {
			bars = append(bars, mark{row: row, from: e.Low, to: e.High})
		}
	}
	if len(bars) > 0 {
		p.addBars(colour, 7, bars)
	}
	p.addDots(colour, symbol, dots)
}

func (p *plot) chart(id, title, caption string, keys ...chartKey) *chart {
	canvas := charts.NewScatter()
	canvas.SetGlobalOptions(
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithXAxisOpts(valueAxis(p.axis)),
		charts.WithYAxisOpts(opts.YAxis{
			Type: "category", Data: lists.Map(p.rows, text.Isolate), Inverse: opts.Bool(true),
			AxisLine:  &opts.AxisLine{Show: opts.Bool(false), OnZero: opts.Bool(false)},
			AxisLabel: &opts.AxisLabel{Color: variable("ink")},
		}),
	)
	canvas.Overlap(p.series...)
	canvas.Validate()
	keys = slices.Concat(keys, p.baselineKeys)
	return &chart{Option: settings(&canvas.BaseConfiguration), Rows: len(p.rows), id: id, title: title, caption: caption, keys: keys}
}

func valueAxis(a axis) opts.XAxis {
	rounded := func(value float64) json.Number {
		return json.Number(strconv.FormatFloat(summary.Scaled(a.unit, value), 'g', 8, 64))
	}
	labels := &opts.AxisLabel{Color: variable("muted"), FontSize: 13, HideOverlap: opts.Bool(true)}
	if a.unit.Percent {
		labels.Formatter = "{value}%"
	}
	step, _ := rounded(a.step).Float64() // it was just written as a number
	return opts.XAxis{
		Type: "value", Min: rounded(a.low), Max: rounded(a.high), MinInterval: step, MaxInterval: step, AxisLabel: labels,
		SplitLine: &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: variable("rule"), Type: "dashed"}},
	}
}

func variable(name string) string { return "var(--" + name + ")" }

// settings takes the options only: go-echarts' own renderer writes them unescaped into a script and loads from a CDN.
func settings(configuration *charts.BaseConfiguration) json.RawMessage {
	encoded, _ := json.Marshal(configuration.JSON()) // estimates that exist are finite
	return encoded
}

// chartSource is the line under a chart that is saved as an image.
func chartSource(v *view.View, c *chart) string {
	const maxNamed = 12
	source := "Cultureboard · " + v.Board.Benchmark.Title + " · "
	if len(c.pooled) > 0 {
		source += text.JoinSome(lists.Map(c.pooled, (*board.Entry).Name), maxNamed) + " · "
	}
	if v.IsStudy() {
		return source + "A private study, not yet reviewed"
	}
	if !v.IsPublic() {
		return source + "A private submission, not on the board"
	}
	revision := v.Board.Revision
	return fmt.Sprintf("%sversion %s, revision %d · %s", source, revision.Version, revision.Number, v.Origin+v.PermanentLink().String())
}

// rowName tells a row without a rank from the others, where a chart shows them together.
func rowName(row *board.Row) string {
	switch {
	case row.Entry.IsReported():
		return row.Entry.Name() + " (reported)"
	case row.Unranked != "":
		return row.Entry.Name() + " (unranked)"
	}
	return row.Entry.Name()
}

func overall(row *board.Row) board.Estimate { return row.All }
func north(row *board.Row) board.Estimate   { return row.North }
func south(row *board.Row) board.Estimate   { return row.South }
func gap(row *board.Row) board.Estimate     { return row.Gap }
func hasGap(row *board.Row) bool            { return row.Gap.Exists }

// scoresChart shows each entry's figure with its interval.
func scoresChart(t *board.Table, baseline *board.BaselineRow) *chart {
	rows := lists.Filter(t.Rows(), func(row *board.Row) bool { return row.All.Exists })
	if len(rows) == 0 {
		return nil
	}
	unit := t.Figure.Metric.Unit
	var line board.Estimate
	if baseline != nil {
		line = withoutInterval(baseline.All)
	}
	p := &plot{axis: axisOf(unit, rows, overall, line), rows: lists.Map(rows, rowName)}
	p.addBaseline("muted", "Baseline", line)
	p.addEstimates("data", "circle", lists.Map(rows, overall), func(i int) string {
		return p.rows[i] + "\n" + summary.WithInterval(unit, rows[i].All)
	})
	title, caption := "How sure the figures are", "Dots are the figures, and bars their 95% intervals. "
	if !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.All.HasInterval }) {
		title, caption = "The figures side by side", "These figures have no intervals. "
	}
	caption += summary.Caption(t) + "."
	if baseline != nil {
		caption += baselineCaption(baseline.Description)
	}
	return p.chart("scores", title, caption)
}

// groupsChart shows North against South for each entry.
func groupsChart(t *board.Table, baseline *board.Baseline) *chart {
	rows := lists.Filter(t.Rows(), hasGap)
	if len(rows) == 0 {
		return nil
	}
	unit := t.Figure.Metric.Unit
	lines := groupLines(baseline)
	p := &plot{rows: lists.Map(rows, rowName)}
	p.axis = axisOf(unit, rows, north, append(lists.Map(rows, south), lines.All, lines.North, lines.South)...)
	p.addBaseline("muted", "Baseline", lines.All)
	p.addBaseline("north", "Baseline in the North", lines.North)
	p.addBaseline("south", "Baseline in the South", lines.South)
	joins := make([]mark, len(rows))
	for i, row := range rows {
		joins[i] = mark{row: i, from: row.North.Value, to: row.South.Value}
	}
	p.addBars("muted", 1.5, joins)
	tip := func(i int) string {
		return fmt.Sprintf("%s\nNorth %s\nSouth %s", p.rows[i], summary.WithInterval(unit, rows[i].North),
			summary.WithInterval(unit, rows[i].South))
	}
	p.addEstimates("north", "circle", lists.Map(rows, north), tip)
	p.addEstimates("south", "diamond", lists.Map(rows, south), tip)
	caption := summary.Caption(t) + "."
	if rows[0].Gap.HasInterval {
		caption += " Bars are 95% intervals."
	}
	if baseline != nil {
		caption += baselineCaption(baseline.Description)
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

// seriesChart draws the first few series on shared rows, each with its own colour and shape. A baseline has a figure
// for each row.
func seriesChart(id, title, caption string, unit method.Unit, rows []string, all []series, baseline ...board.Estimate) *chart {
	all = slices.DeleteFunc(all, series.isEmpty)
	if len(all) == 0 || len(rows) < 2 {
		return nil
	}
	if len(all) > len(seriesSymbols) {
		all = all[:len(seriesSymbols)]
		caption += " Only the first " + summary.Spelled(len(seriesSymbols)) + " are drawn."
	}
	estimates := slices.Concat(lists.Map(all, func(s series) []board.Estimate { return s.estimates })...)
	p := &plot{rows: rows, axis: axisOver(unit, fewSteps, append(estimates, baseline...))}
	p.addBaselineTicks(baseline)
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
func dimensionsChart(t *board.Table, baseline *board.BaselineRow, title string) *chart {
	if len(t.Dimensions) == 0 {
		return nil
	}
	metric := t.Dimensions[0].Metric
	rows := lists.Map(t.Dimensions, func(figure *method.Figure) string {
		return dimensionName(t.Board.Benchmark, figure) + oppositeDirection(t.Figure, figure)
	})
	seriesOf := func(name string, dimensions []board.Result) series {
		return series{name, lists.Map(dimensions, func(r board.Result) board.Estimate { return r.All })}
	}
	entries := lists.Map(t.Rows(), func(row *board.Row) series { return seriesOf(rowName(row), row.Dimensions) })
	caption := metric.Title + t.Where() + ", in each dimension."
	var ticks series
	if baseline != nil {
		ticks = seriesOf("Baseline", baseline.Dimensions)
	}
	if !ticks.isEmpty() {
		caption += baselineCaption(baseline.Description)
	}
	return seriesChart("dimensions", title, caption, metric.Unit, rows, entries, ticks.estimates...)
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
	place, grey := " around the world", "have no figure, or too few prompts"
	if t.IsSubset() || t.Country != "" {
		place, grey = ", on the map", "are outside the filters, or have no figure or too few prompts"
	}
	c.title = summary.Caption(t) + place
	c.keys = []chartKey{{"no-data rect", "No data"}}
	c.pooled = lists.Map(t.MeanOf(), func(row *board.Row) *board.Entry { return row.Entry })
	c.caption = summary.Averaged(c.pooled) + ". Grey countries " + grey + "."
	return c
}
