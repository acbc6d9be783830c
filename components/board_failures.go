package components

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// Failures is one page of the explorer.
type Failures struct {
	Order    findings.Order
	Rows     []findings.Row
	Paging   Paging
	Counts   findings.Counts
	Comments []findings.Comment
}

func (s *Scene) among() string { return summary.Among(s.Entry, s.Prompt, s.Filter) }

func (f Failures) heading(s *Scene) string {
	switch {
	case len(f.Rows) == 0 && len(f.Comments) > 0:
		return "Raters’ comments that mention " + summary.Quoted(s.Link.Get(route.Search))
	case len(f.Rows) == 0:
		return summary.Failures(nil, f.Order, s.among())
	case s.Link.Get(route.Search) != "":
		return "Failures that mention " + summary.Quoted(s.Link.Get(route.Search)) + s.among()
	case f.Paging.Page > 1:
		return "More failures" + s.among()
	}
	return summary.Failures(&f.Rows[0], f.Order, s.among())
}

func (f Failures) noRows(s *Scene) string {
	switch {
	case len(s.Board.Scored) == 0:
		return "There are no samples on this board, so there is nothing to look into. A maintainer can add results with `cultureboard entry add` or `cultureboard import`."
	case len(s.Board.Kinds) == 0:
		return "This method finds no fault in single samples: only a country's samples together can be off. The Facets and Prompts pages show how."
	case f.Paging.Total > 0:
		return "This page lies past the end of the list."
	}
	return "No finding passes all of these filters. The number beside each choice shows what it would find."
}

// maxPromptsOffered keeps the list of prompts short enough to choose from; a country's always fit.
const maxPromptsOffered = 120

// controls gives each choice its count, and leaves out those that would find nothing.
func (f Failures) controls(s *Scene) []control {
	dimensions := control{param: route.Dimension, label: "Dimension", selected: s.Findings().Dimension, options: []option{{"", "All dimensions"}}}
	for _, dimension := range s.Board.Benchmark.Dimensions {
		if s.findingsHaveDimensions() {
			dimensions.options = append(dimensions.options, option{dimension.ID, dimension.Name()})
		}
	}
	entries := s.control(route.Entry)
	entries.options = entryOptions(entries.options[:1], s.Board.Scored)
	var controls []control
	for _, counted := range []struct {
		control
		counts map[string]int
	}{
		{s.control(route.Kind), f.Counts.Kind}, {entries, f.Counts.Entry}, {s.control(route.Country), f.Counts.Filters["country"]}, {s.control(route.Group), f.Counts.Filters["group"]},
		{dimensions, f.Counts.Dimension}, {s.control("category"), f.Counts.Filters["category"]}, {s.promptControl(), f.Counts.Prompt},
	} {
		if len(counted.options) < 2 {
			continue
		}
		counted.options = slices.DeleteFunc(counted.options, func(o option) bool {
			return counted.counts[o.value] == 0 && o.value != "" && o.value != counted.selected
		})
		for i, o := range counted.options {
			if o.value != "" {
				counted.options[i].label += " (" + text.Number(counted.counts[o.value]) + ")"
			}
		}
		controls = append(controls, counted.control)
	}
	return controls
}

func (s *Scene) promptControl() control {
	c := control{param: route.Prompt, label: "Prompt", selected: s.Link.Get(route.Prompt), options: []option{{"", "All prompts"}}}
	prompts := s.Board.Prompts(s.Filter)
	if len(prompts) > maxPromptsOffered && s.Country == "" {
		prompts = nil
	}
	for _, at := range prompts {
		c.options = append(c.options, option{s.Board.Benchmark.Prompts[at].ID, s.Board.Benchmark.Prompts[at].Text})
	}
	if s.Prompt != nil && !slices.ContainsFunc(c.options, func(o option) bool { return o.value == s.Prompt.ID }) {
		c.options = append(c.options, option{s.Prompt.ID, s.Prompt.Text})
	}
	return c
}

// explained is the figure from which a reader came, where the address names one.
func (s *Scene) explained() board.Estimate {
	if s.Entry == nil || s.Link.Get(route.Metric) == "" || s.Prompt != nil {
		return board.Estimate{}
	}
	return s.Board.Column([]*board.Entry{s.Entry}, s.Figure, s.Filter, board.WideIntervals)[0].All
}

// rowLink leads to a finding under the list's filters or, in a list of what sets countries apart, in its country.
func (s *Scene) rowLink(row findings.Row) string {
	to := s.findingLink(row.Finding)
	if row.Contrast != nil && row.Contrast.Country != nil {
		to = to.With(route.Country, row.Contrast.Country.Code)
	}
	return to.String()
}

func (s *Scene) whereFound(f findings.Finding) string {
	if f.Dimension == benchmark.All {
		return ""
	}
	return s.Board.Benchmark.DimensionName(f.Dimension)
}

// kindClass gives each of a method's kinds a mark of its own.
func (s *Scene) kindClass(id string) string {
	return "kind" + text.Number(slices.Index(s.Board.KindIDs(), id)%3)
}

// wholeShare draws a share on the same scale wherever it stands.
var wholeShare = axis{low: 0, high: 1}
