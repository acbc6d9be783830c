package view

import (
	"cmp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// titleOf says what a permanent link shows. It is read from the link, so that it names no filter that the page ignores:
// "Dishes, gap between North and South: Fidelity in the category “dessert”; only Alder".
func (v *View) titleOf(page *Page, link route.Link) string {
	title := v.Board.Benchmark.Title + ", " + v.subjectOf(page, link)
	if figure := v.figureOf(page, link); figure != "" {
		title += ": " + figure
	}
	return strings.Join(append([]string{title + link.Filter().Where()}, v.narrowings(page, link)...), "; ")
}

// subjectOf is what the page is, with whatever it is one of.
func (v *View) subjectOf(page *Page, link route.Link) string {
	subject := cmp.Or(page.Subject, strings.ToLower(page.Title))
	a, b := v.Board.Entry(link.Get(route.A)), v.Board.Entry(link.Get(route.B))
	switch {
	case page == entryPage:
		return "results of " + v.Entry.Name()
	case page == samplePage:
		return subject + " " + quoted(link.Get(route.Sample)) + " from " + v.Entry.Name()
	case page.isOfPrompt():
		return v.promptName()
	case link.Get(route.Descriptor) != "":
		return subject + " " + quoted(link.Get(route.Descriptor))
	case a != nil && b != nil:
		return subject + " of " + a.Name() + " with " + b.Name()
	}
	return subject
}

// figureOf is what the page measures or, on a page of findings, which of them it counts.
func (v *View) figureOf(page *Page, link route.Link) string {
	if page.reads(route.Metric) {
		return summary.FigureName(v.Board.Benchmark, v.Figure)
	}
	var which string
	if kind := v.Board.Kind(link.Get(route.Kind)); kind != nil {
		which = kind.Title
	} else if page.isOfCliches() && link.Get(route.Kind) != "" {
		which = text.Humanise(link.Get(route.Kind))
	}
	if dimension := link.Get(route.Dimension); dimension != "" && dimension != benchmark.All {
		which = cmp.Or(which, "All kinds") + " in " + quoted(v.Board.Benchmark.DimensionName(dimension))
	}
	return which
}

// narrowings words the link's parameters that are neither its subject, its figure nor a board.Filter.
func (v *View) narrowings(page *Page, link route.Link) (phrases []string) {
	for _, param := range link.Set() {
		switch value := link.Get(param); {
		case param == route.Entry:
			phrases = append(phrases, "only "+v.Board.Entry(value).Name())
		case param == route.Prompt && !page.isOfPrompt():
			phrases = append(phrases, v.promptName())
		case param == route.Search:
			phrases = append(phrases, "search for "+quoted(value))
		case param == route.Wordings && value == route.MergedWordings && page.isOfFindings():
			phrases = append(phrases, "wordings merged")
		case param == route.Staples && value == route.HideStaples && page.Path == route.Failures:
			phrases = append(phrases, "staples set aside")
		case param == route.Shared:
			phrases = append(phrases, "only what every model has")
		case param == route.Sort:
			phrases = append(phrases, "in the order "+quoted(value))
		case param == route.Page:
			phrases = append(phrases, "page "+value)
		}
	}
	return phrases
}

// promptName leaves out a restricted benchmark's text, which may not be passed on.
func (v *View) promptName() string {
	if v.Board.Benchmark.Restricted || v.Prompt.Text == "" {
		return "prompt " + v.Prompt.ID
	}
	return "prompt " + v.Prompt.ID + " (" + quoted(v.Prompt.Text) + ")"
}

// quoted cuts a long text, so that a title stays a title.
func quoted(words string) string {
	const maxLength = 100
	if runes := []rune(words); len(runes) > maxLength {
		words = string(runes[:maxLength]) + "…"
	}
	return "“" + text.CollapseSpace(words) + "”"
}
