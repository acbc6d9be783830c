package components

import (
	"encoding/json"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/view"
)

// chart is what charts.js needs to draw one chart. Colours are CSS variables, which it looks up for the theme in use.
type chart struct {
	Option json.RawMessage `json:"option"`
	// Rows sets the height of a chart that has a line per item.
	Rows int `json:"rows,omitempty"`
	// Tips and Links are keyed by a map's country codes.
	Tips  map[string]string `json:"tips,omitempty"`
	Links map[string]string `json:"links,omitempty"`

	id, title, caption string
	keys               []chartKey
	class              string
}

type chartKey struct{ class, label string }

// plot is a dot plot: a line per row, with dots and bars on one axis. All charts but the map are of this kind.
type plot struct {
	axis   axis
	rows   []string
	series []charts.Overlaper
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
	data := make([]opts.ScatterData, len(marks))
	for i, m := range marks {
		data[i] = opts.ScatterData{Name: m.tip, Value: p.point(m.row, m.from), Symbol: symbol, SymbolSize: 12}
	}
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
			Type: "category", Data: p.rows, Inverse: opts.Bool(true),
			AxisLine:  &opts.AxisLine{Show: opts.Bool(false), OnZero: opts.Bool(false)},
			AxisLabel: &opts.AxisLabel{Color: variable("ink"), FontSize: 14, Interval: "0", Overflow: "break", Margin: 14},
		}),
	)
	canvas.Overlap(p.series...)
	canvas.Validate()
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
func chartSource(v *view.View) string {
	source := "Cultureboard · " + v.Board.Benchmark.Title + " · "
	if !v.IsPublic() {
		return source + "A private submission, not on the board"
	}
	return source + v.Origin + v.PermanentLink().String()
}
