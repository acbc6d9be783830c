package components

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// control is one drop-down list of a filter form.
type control struct {
	param    route.Param
	label    string
	selected string
	options  []option
}

type option struct{ value, label string }

// controls builds the lists for some parameters, leaving out those with nothing to choose.
func (s *Scene) controls(params ...route.Param) []control {
	var controls []control
	for _, param := range params {
		if c := s.control(param); len(c.options) > 1 {
			controls = append(controls, c)
		}
	}
	return controls
}

func (s *Scene) control(param route.Param) control {
	b := s.Board
	c := control{param: param, label: text.Humanise(string(param)), selected: s.Link.Get(param)}
	add := func(value, label string) { c.options = append(c.options, option{value, label}) }
	switch param {
	case route.Metric:
		c.selected = s.Figure.Metric.ID
		for _, metric := range b.Metrics {
			if metric == s.Figure.Metric || slices.ContainsFunc(metric.Figures, b.HasFigures) {
				add(metric.ID, metric.Title)
			}
		}
	case route.Dimension:
		c.selected, c.options = s.Figure.Dimension, s.dimensionOptions()
	case route.Country:
		add("", "All countries")
		for _, country := range b.Shown {
			add(country.Code, country.Name)
		}
	case route.Group:
		if add("", "North and South"); len(b.Shown) > 0 {
			add(string(benchmark.North), "North")
			add(string(benchmark.South), "South")
		}
	case "category":
		add("", "All categories")
		for _, category := range b.Categories {
			add(category, text.Humanise(category))
		}
	case route.Kind:
		add("", "All kinds")
		for _, kind := range b.Kinds {
			add(kind.ID, kind.Title)
		}
	case route.A, route.B:
		c.label, c.options = map[route.Param]string{route.A: "This model", route.B: "Against this one"}[param], entryOptions(nil, b.Scored)
	case route.Entry:
		c.label, c.options = "Model", entryOptions([]option{{"", "All models"}}, b.Listed())
	}
	return c
}

func entryOptions(options []option, entries []*board.Entry) []option {
	for _, entry := range entries {
		options = append(options, option{entry.ID, entry.Name()})
	}
	return options
}

// dimensionOptions offers the metric's own dimensions, and those in which another metric stands in for it.
func (s *Scene) dimensionOptions() []option {
	var options []option
	offered := map[string]bool{}
	for _, figure := range slices.Concat(s.Figure.Metric.Figures, s.Board.Breakdown(s.Figure.Metric)) {
		if offered[figure.Dimension] && figure != s.Figure || figure != s.Figure && !s.Board.HasFigures(figure) {
			continue
		}
		if !slices.ContainsFunc(options, func(o option) bool { return o.value == figure.Dimension }) {
			options = append(options, option{figure.Dimension, dimensionName(s.Board.Benchmark, figure)})
		}
		offered[cmp.Or(figure.SameAs, figure.Dimension)] = true
	}
	return options
}

func dimensionName(b *benchmark.Benchmark, figure *method.Figure) string {
	return b.DimensionName(cmp.Or(figure.SameAs, figure.Dimension))
}

// carried lists the parameters that a form must send along because it has no control for them.
func (s *Scene) carried(controls []control, own ...route.Param) []route.Param {
	return slices.DeleteFunc(s.Link.Set(), func(param route.Param) bool {
		// A sort by dimension can name a column that another metric lacks.
		return param == route.Page || param == route.Sort && slices.Contains(s.Board.Benchmark.DimensionIDs(), strings.TrimPrefix(s.Link.Get(param), "-")) || slices.Contains(own, param) ||
			slices.ContainsFunc(controls, func(c control) bool { return c.param == param })
	})
}

// unfiltered is the page with only what names its subject.
func (s *Scene) unfiltered() route.Link {
	if s.Link.Get(route.Descriptor) != "" {
		return s.Link.To(s.Link.Path, route.Kind, route.Dimension, route.Descriptor)
	}
	return s.Link.To(s.Link.Path, route.A, route.B)
}
