package components

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

var groupScopes = []string{string(benchmark.North), string(benchmark.South)}

func overallCorrelations(analysis *validity.Analysis) []validity.Correlation {
	return lists.Filter(analysis.Correlations, func(c validity.Correlation) bool { return c.Scope == benchmark.All })
}

func spearman(c validity.Correlation) board.Estimate { return c.Spearman }

func yardstickNote(b *board.Board, y validity.Yardstick) string {
	switch {
	case y.Kind == validity.External:
		return "external"
	case y.Better(b) == method.Lower:
		return "lower is better"
	}
	return ""
}

func yardstickHeading(b *board.Board, y validity.Yardstick) string {
	if y.Kind == validity.Ours {
		return shortName(b.Benchmark, b.Figure(y.Key))
	}
	return summary.YardstickName(b, y)
}

// placeValue writes an external figure to four significant digits, since its scale is unknown.
func placeValue(b *board.Board, order validity.Order, place validity.Place) string {
	if order.Kind == validity.Ours {
		return summary.Value(b.Figure(order.Key).Metric.Unit, board.Point(place.Value))
	}
	return shortNumber(place.Value)
}

// sideBySide puts people and the external metrics next to the headline, where an inversion is plainest.
func sideBySide(orders []validity.Order) []validity.Order {
	// An order in which all tie says nothing.
	rest := slices.DeleteFunc(slices.Clone(orders[1:]), func(o validity.Order) bool {
		return len(o.Places) > 1 && o.Places[len(o.Places)-1].Rank == 1
	})
	ours, others := lists.Split(rest, func(o validity.Order) bool { return o.Kind == validity.Ours })
	return slices.Concat(orders[:1], others, ours)
}

// maxEntriesInSquare is how many entries can each have a row and a column.
const maxEntriesInSquare = 12

func shownPlaces(order validity.Order, shown view.ShownEntries) []validity.Place {
	return lists.Filter(order.Places, func(place validity.Place) bool { return shown.Row(place.Entry) != nil })
}

// shownDistances is in the order of the rows.
func shownDistances(all []validity.Distance, shown []*board.Row) (distances []validity.Distance) {
	for _, row := range shown {
		distances = append(distances, lists.Filter(all, func(d validity.Distance) bool { return d.Entry == row.Entry.ID })...)
	}
	return distances
}

func rankShade(order validity.Order, place validity.Place) string {
	last := float64(max(len(order.Places)-1, 1))
	return "shade" + strconv.Itoa(int(math.Round((shades-1)*(1-float64(place.Rank-1)/last))))
}

// wholeRange shades a correlation or an agreement on the same scale wherever it stands.
var wholeRange = shading{axis{unit: method.Coefficient, low: 0, high: 1}, method.Higher}

func agreementScopes(b *board.Board, analysis *validity.Analysis) []string {
	scopes := append([]string{benchmark.All}, lists.Map(b.Countries, func(c *board.Country) string { return c.Code })...)
	return slices.DeleteFunc(scopes, func(scope string) bool {
		return !slices.ContainsFunc(analysis.Agreements, func(a validity.Agreement) bool { return a.Scope == scope })
	})
}

func correlationsChart(b *board.Board, analysis *validity.Analysis) *chart {
	all := slices.DeleteFunc(overallCorrelations(analysis), func(c validity.Correlation) bool { return !c.Spearman.Exists })
	if len(all) == 0 {
		return nil
	}
	p := &plot{rows: lists.Map(all, func(c validity.Correlation) string { return yardstickHeading(b, c.Yardstick) })}
	p.axis = axisOf(method.Coefficient, analysis.Correlations, spearman, zero)
	symbols := []string{"circle", "diamond"}
	for i, scope := range groupScopes {
		estimates := lists.Map(all, func(c validity.Correlation) board.Estimate { return analysis.Correlation(c.Yardstick, scope).Spearman })
		p.addEstimates(scope, symbols[i], estimates, func(row int) string {
			return p.rows[row] + "\n" + scopeName(scope) + " " + summary.WithInterval(method.Coefficient, estimates[row])
		})
	}
	c := p.chart("correlations", "Does it hold in both groups?", "Spearman’s rank correlation with people. Bars are 95% intervals.",
		chartKey{"north", "North"}, chartKey{"south diamond", "South"})
	c.pooled = b.Scored
	return c
}

// distanceChart plots each country's figure against its cultural distance.
func distanceChart(b *board.Board, distances []validity.Distance) *chart {
	figure, caption := b.DefaultFigure(""), "Each mark is one country."
	if len(distances) > len(seriesSymbols) {
		distances = distances[:len(seriesSymbols)]
		caption += " Only the first " + summary.Spelled(len(seriesSymbols)) + " entries are drawn."
	}
	unit, canvas := figure.Metric.Unit, charts.NewScatter()
	var keys []chartKey
	for i, distance := range distances {
		name := b.Entry(distance.Entry).Name()
		canvas.AddSeries("", lists.Map(distance.Points, func(p validity.DistancePoint) opts.ScatterData {
			return opts.ScatterData{
				Name:  text.Isolate(name) + "\n" + geo.Name(p.Country) + ": " + summary.Value(unit, board.Point(p.Value)),
				Value: [2]float64{p.Distance, summary.Scaled(unit, p.Value)}, Symbol: seriesSymbols[i], SymbolSize: 11,
			}
		}), charts.WithItemStyleOpts(opts.ItemStyle{Color: variable(seriesColour(i))}))
		keys = append(keys, seriesKey(i, name))
	}
	labels := &opts.AxisLabel{Color: variable("muted"), FontSize: 13, Show: opts.Bool(true)}
	lines := &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: variable("rule"), Type: "dashed"}}
	edge := &opts.AxisLine{Show: opts.Bool(true), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: variable("muted")}}
	canvas.SetGlobalOptions(
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithXAxisOpts(opts.XAxis{
			Type: "value", Name: "Cultural distance", NameLocation: "middle", NameGap: 30, Scale: opts.Bool(true),
			AxisLabel: labels, SplitLine: lines, AxisLine: edge,
		}),
		charts.WithYAxisOpts(opts.YAxis{Type: "value", Scale: opts.Bool(true), AxisLabel: labels, SplitLine: lines, AxisLine: edge}),
	)
	canvas.Validate()
	title := summary.FigureName(b.Benchmark, figure) + " against cultural distance"
	return &chart{Option: settings(&canvas.BaseConfiguration), id: "distance", class: "scatter", title: title, caption: caption, keys: keys}
}

// ratedSamples leads from the raters' agreement on a scale to the prompts whose samples they rated.
func ratedSamples(v *view.View, dimension, scope string) string {
	to := v.Link.To(v.BoardPath(route.Prompts)).With(route.Dimension, dimension)
	if scope != benchmark.All {
		to = to.With(route.Country, scope)
	}
	return to.String()
}
