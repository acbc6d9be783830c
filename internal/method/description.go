package method

import (
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// Description is all that pages and tables know of a method.
type Description struct {
	// Title names the method for readers, and Origin credits the paper that it follows.
	Title  string
	Origin string
	// Steps explains, in plain paragraphs, how this benchmark's samples become figures.
	Steps []string
	// Formula rises whenever the same evidence would come to other tallies or findings.
	Formula  int
	Layout   Layout
	Metrics  []*Metric
	Headline string
	// OfCases marks a headline that is a share of cases, of which a sentence may say "82% of the time".
	OfCases bool
	// Together lists the figures that are read side by side; each sample keeps its own value of them.
	Together []Key
	// Gists are sentences with placeholders such as {align} for overall figures; the first that can be filled heads the overview.
	Gists []string
	// Mix is set by a method that compares a model's mix of the dimensions with people's.
	Mix *Mix
	// NeedsEmbedder marks a benchmark on which some evidence cannot be scored without Tools.Embedder.
	NeedsEmbedder bool
	// HasRatings marks a method whose evidence is raters' scores.
	HasRatings bool
	// ByPeople marks ratings that are people's judgement: their headline is what other metrics are held against.
	ByPeople bool
	// LikeDimensions marks dimensions that are scored alike, so that one can be called the hardest.
	LikeDimensions bool
	Kinds          []FindingKind
}

// Mix names the metrics that hold a model's share of each dimension, that share minus people's, and how much more
// evenly than people the model spreads.
type Mix struct {
	Share, Error, Flatness string
}

// Key names a figure.
type Key struct {
	Metric    string `json:"metric"`
	Dimension string `json:"dimension"`
}

// Overall is the key of a metric's figure over all dimensions.
func Overall(metric string) Key { return Key{Metric: metric, Dimension: benchmark.All} }

// Metric is one thing that a method measures.
type Metric struct {
	ID          string
	Title       string
	Explanation string
	// Caveat is said wherever the metric is shown.
	Caveat string
	Unit   Unit
	// Beside names a metric without which this one misleads.
	Beside string
	// Breakdown names the metric that shows this one by dimension, where it has only an overall figure.
	Breakdown string
	// Kinds lists the kinds of finding that explain the metric.
	Kinds   []string
	Figures []*Figure
}

// Unit says what range a metric has and how it is written.
type Unit struct {
	Low, High float64
	Percent   bool
	Decimals  int
}

// The units in use.
var (
	Share       = Unit{Low: 0, High: 1, Percent: true, Decimals: 1}
	SignedShare = Unit{Low: -1, High: 1, Percent: true, Decimals: 1}
	Coefficient = Unit{Low: -1, High: 1, Decimals: 2}
	SmallNumber = Unit{Low: 0, High: 1, Decimals: 4}
)

// Direction says which values are better.
type Direction string

// The directions. An Unordered figure describes a model and ranks nothing.
const (
	Higher    Direction = "higher"
	Lower     Direction = "lower"
	NearZero  Direction = "zero"
	Unordered Direction = "none"
)

// Merit maps a value to one that is larger when it is better. An unordered value stays as it is.
func (d Direction) Merit(value float64) float64 {
	switch d {
	case Lower:
		return -value
	case NearZero:
		return -math.Abs(value)
	}
	return value
}

// Figure is one metric in one dimension, and how to get it from a tally.
type Figure struct {
	Metric    *Metric
	Dimension string
	Better    Direction
	// Slots is what the figure reads. The first is a count: where that is 0 the figure does not exist.
	Slots []int
	// From turns a country's sums of Slots into the figure. Nil means the second slot divided by the first.
	From func(country string, sums []float64) float64
	// FromMany, which may be nil, is From for many draws at once, and far quicker. It has a list of sums for each slot.
	FromMany func(country string, sums [][]float64, into []float64)
	// SameAs names the dimension whose figure this one repeats.
	SameAs string
}

// Key names the figure.
func (f *Figure) Key() Key { return Key{Metric: f.Metric.ID, Dimension: f.Dimension} }

// IsRatio reports whether the figure is one sum over another, and so means the same in every country.
func (f *Figure) IsRatio() bool { return f.From == nil }

// Value is the figure for a country's sums of Slots, or NaN where it does not exist.
func (f *Figure) Value(country string, sums []float64) float64 {
	switch {
	case sums[0] <= 0:
		return math.NaN()
	case f.From != nil:
		return f.From(country, sums)
	}
	return sums[1] / sums[0]
}

// Values is Value for many draws. It has a list of sums for each slot.
func (f *Figure) Values(country string, sums [][]float64, into []float64) {
	if f.FromMany != nil {
		f.FromMany(country, sums, into)
		for draw, count := range sums[0] {
			if count <= 0 {
				into[draw] = math.NaN()
			}
		}
		return
	}
	ofDraw := make([]float64, len(sums))
	for draw := range into {
		for slot := range sums {
			ofDraw[slot] = sums[slot][draw]
		}
		into[draw] = f.Value(country, ofDraw)
	}
}

// ValueOf is the figure for a whole tally, or NaN where it does not exist.
func (f *Figure) ValueOf(country string, tally Tally) float64 {
	sums := make([]float64, len(f.Slots))
	for i, slot := range f.Slots {
		sums[i] = tally[slot]
	}
	return f.Value(country, sums)
}

// Add lists a metric. The order is the one in which readers see them.
func (d *Description) Add(metric Metric) *Metric {
	d.Metrics = append(d.Metrics, &metric)
	return &metric
}

// AddFigure gives the metric a figure in a dimension.
func (m *Metric) AddFigure(dimension string, better Direction, slots ...int) *Figure {
	figure := &Figure{Metric: m, Dimension: dimension, Better: better, Slots: slots}
	m.Figures = append(m.Figures, figure)
	return figure
}

// Metric finds a metric by its id, or nil.
func (d *Description) Metric(id string) *Metric {
	if at := slices.IndexFunc(d.Metrics, func(m *Metric) bool { return m.ID == id }); at >= 0 {
		return d.Metrics[at]
	}
	return nil
}

// MetricIDs lists the metrics' ids.
func (d *Description) MetricIDs() []string {
	return lists.Map(d.Metrics, func(m *Metric) string { return m.ID })
}

// Figure finds a figure by its key, or nil.
func (d *Description) Figure(key Key) *Figure {
	if metric := d.Metric(key.Metric); metric != nil {
		return metric.In(key.Dimension)
	}
	return nil
}

// In finds the metric's figure in a dimension, or nil.
func (m *Metric) In(dimension string) *Figure {
	if at := slices.IndexFunc(m.Figures, func(f *Figure) bool { return f.Dimension == dimension }); at >= 0 {
		return m.Figures[at]
	}
	return nil
}

// Dimensions lists the dimensions in which the metric has a figure.
func (m *Metric) Dimensions() []string {
	return lists.Map(m.Figures, func(f *Figure) string { return f.Dimension })
}
