// Package components is the site's pages and their parts. It shows what it is given, and knows no method by name.
package components

import (
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// Scene is a board as one address asks for it.
type Scene struct {
	Board *board.Board
	board.Query
	// Entry is the entry that the page is about or is narrowed to, or nil.
	Entry *board.Entry
	// Prompt is the prompt that it is about or is narrowed to, or nil.
	Prompt  *benchmark.Prompt
	Link    route.Link
	History benchmark.History
	// Private is the path of the submission whose pages these are, and "" on the public site.
	Private string
	// Origin is the site's scheme and host.
	Origin string
	// Notice says where the page could not show quite what was asked for.
	Notice string
}

// sceneOf is a table's default scene, for pages that span benchmarks.
func sceneOf(t *board.Table) *Scene {
	return &Scene{Board: t.Board, Query: t.Query, Link: route.Link{}.With(route.Country, t.Country)}
}

var viewParams = []route.Param{route.Metric, route.Dimension, route.Country, route.Group, "category"}

func (s *Scene) isPublic() bool { return s.Private == "" }

func (s *Scene) boardPath(section route.Section) string {
	if !s.isPublic() {
		return s.Private + string(section)
	}
	return route.BoardPath(s.Board.Benchmark.ID, section)
}

func (s *Scene) entryPath(entry *board.Entry) string {
	if !s.isPublic() {
		return s.Private + route.PrivateEntry
	}
	return route.EntryPath(entry.ID)
}

func (s *Scene) hintsLink(entry *board.Entry) string {
	if !s.isPublic() {
		return s.Link.To(s.entryPath(entry) + route.EntryHints).String()
	}
	return s.Link.To(route.API + s.entryPath(entry) + route.EntryHints).String()
}

// Section leads to another of the board's pages, with the filters that mean something there.
func (s *Scene) Section(section route.Section) route.Link {
	to := s.Link.To(s.boardPath(section), viewParams...)
	switch section {
	case route.Method, route.Validity, route.Versions:
		return to.Without(viewParams...)
	case route.Failures, route.Finding:
		if !s.findingsHaveDimensions() {
			to = to.Without(route.Dimension)
		}
		return to.Without(route.Metric)
	case route.Metrics, route.Facets:
		return to.Without(route.Metric, route.Dimension)
	case route.Gap, route.Countries:
		return to.Without(route.Country, route.Group)
	}
	return to
}

func (s *Scene) entryLink(entry *board.Entry) route.Link {
	return s.Link.To(s.entryPath(entry), viewParams...)
}

// showing puts a view into a link.
func (s *Scene) showing(to route.Link, query board.Query) route.Link {
	if query.Figure != s.Figure {
		to = to.With(route.Metric, query.Figure.Metric.ID).With(route.Dimension, query.Figure.Dimension)
	}
	return to.With(route.Country, query.Country).With(route.Group, string(query.Group)).With("category", query.Category)
}

func (s *Scene) withFigure(figure *method.Figure) board.Query {
	return board.Query{Figure: figure, Filter: s.Filter}
}

func (s *Scene) inCountry(code string) board.Query {
	return board.Query{Figure: s.Figure, Filter: board.Filter{Country: code, Category: s.Category}}
}

func (s *Scene) inGroup(group benchmark.Group) board.Query {
	return board.Query{Figure: s.Figure, Filter: board.Filter{Group: group, Category: s.Category}}
}

func (s *Scene) unit() method.Unit { return s.Figure.Metric.Unit }

// data leads to the API's form of the page's table; the suffix is "" for JSON.
func (s *Scene) data(section route.Section, suffix string) string {
	to := s.Link
	// A file holds the whole table, and a finding's pages are those of its samples.
	if suffix != "" || section == route.Finding {
		to = to.Without(route.Page, route.Limit)
	}
	to.Path = route.TablePath(s.Board.Benchmark.ID, section) + suffix
	return to.String()
}

// isLatest reports whether the scene shows the board as it stands today.
func (s *Scene) isLatest() bool { return s.Board.Revision.ID == s.History.Head().ID }

func (s *Scene) latest() string {
	return route.BoardPath(s.Board.Benchmark.ID, route.Leaderboard)
}

func (s *Scene) version(revision benchmark.Revision) string {
	return route.Link{Path: s.latest()}.With(route.Version, revision.Version).String()
}

func (s *Scene) revision(revision benchmark.Revision) string {
	return route.Link{Path: s.latest()}.With(route.At, strconv.Itoa(revision.Number)).String()
}

// facts is the short description that stands under a benchmark's title.
func facts(b *board.Board) []string {
	parts := []string{map[string]string{"image": "Image models", "video": "Video models", "text": "Language models"}[b.Benchmark.Modality], b.Title}
	if len(b.Countries) > 0 {
		parts = append(parts, text.Count(len(b.Countries), "country"))
	}
	if prompts := len(b.Benchmark.Prompts); prompts > 0 {
		parts = append(parts, text.Count(prompts, "prompt"))
	}
	return parts
}

// Showing is a benchmark's part of a page about one model or one country.
type Showing struct {
	Table *board.Table
	Rows  []*board.Row
	// Everywhere is the same figure over all countries, on a country's page.
	Everywhere *board.Table
}

func splitMadeUp[T any](all []T, boardOf func(T) *board.Board) (real, madeUp []T) {
	for _, item := range all {
		if boardOf(item).Demo() {
			madeUp = append(madeUp, item)
		} else {
			real = append(real, item)
		}
	}
	return real, madeUp
}

func (s Showing) board() *board.Board { return s.Table.Board }

func (s *Scene) permanent() route.Link {
	return s.Link.Pinned(s.Board.Revision).With(route.Page, s.Link.Get(route.Page))
}

// besideFigures gives, for some entries, the figure without which the scene's own would mislead. It is "" where there is none.
func (s *Scene) besideFigures(entries []*board.Entry) string {
	beside := s.Board.BesideOf(s.Figure)
	if beside == nil || len(entries) == 0 {
		return ""
	}
	figures := make([]string, len(entries))
	for i, result := range s.Board.Column(entries, beside, s.Filter, board.NoIntervals) {
		if s.Prompt != nil {
			at, _ := s.Board.Benchmark.PromptIndex(s.Prompt.ID)
			result.All = s.Board.PromptValue(entries[i], beside, at)
		}
		figures[i] = entries[i].Name() + " " + summary.Value(beside.Metric.Unit, result.All)
	}
	return "A model that shows nothing does best on this, so read it beside " + text.Lower(beside.Metric.Title) + ": " + text.Join(figures) + "."
}
