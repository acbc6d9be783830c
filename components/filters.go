package components

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// control is one drop-down list of a filter form.
type control struct {
	param    route.Param
	label    string
	selected string
	options  []option
	// several makes it a list of boxes to tick. Then selected has commas between its values.
	several bool
	// sections holds the heading under which a value stands, if it has one.
	sections map[string]string
}

func (c control) isSelected(o option) bool {
	return o.value == c.selected || c.several && slices.Contains(strings.Split(c.selected, ","), o.value)
}

// chosen is what a closed list of boxes shows.
func (c control) chosen() string {
	ticked := lists.Filter(c.options, c.isSelected)
	if len(ticked) == 1 {
		return ticked[0].label
	}
	return text.Count(len(ticked), text.Lower(c.label))
}

// optionSection is some neighbouring options under a heading, which may be "".
type optionSection struct {
	heading string
	options []option
}

func (c control) inSections() (sections []optionSection) {
	for i, o := range c.options {
		if heading := c.sections[o.value]; i == 0 || heading != sections[len(sections)-1].heading {
			sections = append(sections, optionSection{heading: heading})
		}
		last := &sections[len(sections)-1]
		last.options = append(last.options, o)
	}
	return sections
}

type option struct{ value, label string }

// filterControls builds the lists that the page declares, leaving out those with nothing to choose.
func filterControls(v *view.View) []control {
	params := route.QueryParams
	if v.Page != nil {
		params = v.Page.Controls
	}
	controls := lists.Map(params, func(param route.Param) control { return controlFor(v, param) })
	return slices.DeleteFunc(controls, func(c control) bool { return len(c.options) < 2 })
}

func controlFor(v *view.View, param route.Param) control {
	b := v.Board
	c := control{param: param, label: text.Humanise(string(param)), selected: v.Link.Get(param)}
	add := func(value, label string) { c.options = append(c.options, option{value, label}) }
	if field := param.Filter(); field.Name != "" && len(b.Shown) > 0 {
		c.several, c.sections = field.Combine != nil, map[string]string{}
		add("", field.Any)
		for _, choice := range b.Choices(field) {
			add(choice.Value, choice.Label)
			c.sections[choice.Value] = choice.Section
		}
	}
	switch param {
	case route.Metric:
		c.selected = v.Figure.Metric.ID
		for _, metric := range b.Metrics {
			if metric == v.Figure.Metric || slices.ContainsFunc(metric.Figures, b.HasFigures) {
				add(metric.ID, metric.Title)
			}
		}
	case route.Dimension:
		c.selected, c.options = v.Figure.Dimension, dimensionOptions(v)
	case route.Kind:
		add("", "All kinds")
		for _, kind := range b.Kinds {
			add(kind.ID, kind.Title)
		}
	case route.A:
		c.label, c.options = "This model", entryOptions(b.Scored)
	case route.B:
		c.label, c.options = "Against this one", entryOptions(b.Scored)
	case route.Entry:
		c.label = "Model"
		c.options = append([]option{{"", "All models"}}, entryOptions(b.Listed())...)
	}
	return c
}

func entryOptions(entries []*board.Entry) []option {
	return lists.Map(entries, func(entry *board.Entry) option { return option{entry.ID, entry.Name()} })
}

func promptOption(prompt *benchmark.Prompt) option { return option{prompt.ID, prompt.Text} }
func dimensionOption(d benchmark.Dimension) option { return option{d.ID, d.Name()} }

// dimensionOptions offers the metric's own dimensions, and those in which another metric stands in for it.
func dimensionOptions(v *view.View) []option {
	var options []option
	offered := map[string]bool{}
	for _, figure := range slices.Concat(v.Figure.Metric.Figures, v.Board.Breakdown(v.Figure.Metric)) {
		if figure != v.Figure && (offered[figure.Dimension] || !v.Board.HasFigures(figure)) {
			continue
		}
		if !slices.ContainsFunc(options, func(o option) bool { return o.value == figure.Dimension }) {
			options = append(options, option{figure.Dimension, dimensionName(v.Board.Benchmark, figure)})
		}
		offered[cmp.Or(figure.SameAs, figure.Dimension)] = true
	}
	return options
}

func dimensionName(b *benchmark.Benchmark, figure *method.Figure) string {
	return b.DimensionName(cmp.Or(figure.SameAs, figure.Dimension))
}

// hiddenParams lists the parameters that a form must send along because it has no control for them.
func hiddenParams(v *view.View, controls []control, own ...route.Param) []route.Param {
	return slices.DeleteFunc(v.Link.Set(), func(param route.Param) bool {
		// A sort by dimension can name a column that another metric lacks.
		sortsByDimension := param == route.Sort &&
			slices.Contains(v.Board.Benchmark.DimensionIDs(), strings.TrimPrefix(v.Link.Get(param), "-"))
		return param == route.Page || sortsByDimension || slices.Contains(own, param) ||
			slices.ContainsFunc(controls, func(c control) bool { return c.param == param })
	})
}

// showsMeans is false on the pages that list or pool samples, where thin countries count like any other.
func showsMeans(v *view.View) bool {
	ofMeans := []route.BoardPage{route.Leaderboard, route.Countries, route.Gap, route.Metrics, route.Facets, route.Compare}
	return v.Page == nil || slices.Contains(ofMeans, v.Page.Path)
}

// resetLink is the page with only what names its subject, and how it counts wordings.
func resetLink(v *view.View) route.Link {
	if v.Link.Get(route.Descriptor) != "" {
		return v.Link.To(v.Link.Path, route.Kind, route.Dimension, route.Descriptor, route.Wordings, route.Staples)
	}
	return v.Link.To(v.Link.Path, route.A, route.B, route.Wordings, route.Staples)
}
