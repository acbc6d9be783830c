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
	// counts, which may be nil, holds how much each value would find.
	counts map[string]int
	// several makes it a list of boxes to tick. Then selected has commas between its values.
	several bool
	// sections holds the heading under which a value stands, if it has one.
	sections map[string]string
	// implied marks a choice that the address does not name, and need not until it changes.
	implied bool
}

func (c control) isSelected(o option) bool {
	return o.value == c.selected || c.several && slices.Contains(strings.Split(c.selected, ","), o.value)
}

func (c control) labelOf(o option) string {
	if c.counts == nil || o.value == "" {
		return o.label
	}
	return o.label + " (" + text.Number(c.counts[o.value]) + ")"
}

// chosen is what a closed list of boxes shows.
func (c control) chosen() string {
	ticked := lists.Filter(c.options, c.isSelected)
	if len(ticked) == 1 {
		return c.labelOf(ticked[0])
	}
	return text.Count(len(ticked), text.Lower(c.label))
}

func foldName(own []route.Param) string {
	if slices.Contains(own, route.Search) {
		return "Filter or search"
	}
	return "Filter"
}

// chosenFilters is what a folded form shows: each choice that was made or, failing any, what its first lists stand at.
func chosenFilters(v *view.View, controls []control, own []route.Param) []string {
	var made, usual []string
	if search := v.Link.Get(route.Search); search != "" && slices.Contains(own, route.Search) {
		made = append(made, "“"+search+"”")
	}
	for _, c := range controls {
		selected := lists.Filter(c.options, c.isSelected)
		labels := lists.Map(selected, func(o option) string { return o.label })
		switch {
		case c.selected != "" && !c.implied && c.selected != benchmark.All && len(labels) > 0:
			const maxNamed = 3
			made = append(made, text.JoinSome(labels, maxNamed))
		case c.param == route.Country || c.param == route.Entry:
			usual = append(usual, labels...)
		}
	}
	if len(made) == 0 {
		return usual
	}
	return made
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
	isUsualFigure := v.Link.Get(route.Metric) == "" && v.Link.Get(route.Dimension) == ""
	switch param {
	case route.Metric:
		c.selected, c.implied = v.Figure.Metric.ID, isUsualFigure
		for _, metric := range b.Metrics {
			if metric == v.Figure.Metric || slices.ContainsFunc(metric.Figures, b.HasFigures) {
				add(metric.ID, metric.Title)
			}
		}
	case route.Dimension:
		c.selected, c.options, c.implied = v.Figure.Dimension, dimensionOptions(v), isUsualFigure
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
		if figure != v.Figure && (offered[figure.Dimension] || repeats(v.Board, figure, v.Figure) || !v.Board.HasFigures(figure)) {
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
		return param == route.Page || slices.Contains(own, param) ||
			slices.ContainsFunc(controls, func(c control) bool { return c.param == param })
	})
}

// showsMeans is false on the pages that list or pool samples, where thin countries count like any other.
func showsMeans(v *view.View) bool {
	ofMeans := []route.BoardPage{route.Leaderboard, route.Countries, route.Gap, route.Metrics, route.Facets, route.Compare}
	return v.Page == nil || slices.Contains(ofMeans, v.Page.Path)
}

// resetLink is the page with only what names its subject, its order, and how it counts wordings.
func resetLink(v *view.View) route.Link {
	subject := []route.Param{route.A, route.B, route.OtherLinks}
	if v.Link.Get(route.Descriptor) != "" {
		subject = []route.Param{route.Kind, route.Dimension, route.Descriptor}
	}
	return v.Link.To(v.Link.Path, append(subject, route.Sort, route.Limit, route.Wordings, route.Staples)...)
}

// findingDimensions is a list's options where findings have dimensions. One alone leaves nothing to choose.
func findingDimensions(b *benchmark.Benchmark) []option {
	options := []option{{"", "All dimensions"}}
	if len(b.Dimensions) < 2 {
		return options
	}
	return append(options, lists.Map(b.Dimensions, dimensionOption)...)
}
