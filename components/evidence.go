package components

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method"
	"cultureboard/internal/route"
)

// evidence leads from a figure to what is behind it, with its filters kept: the findings that explain it, or else its
// prompts. A paper's figure leads to its source. A nil entry stands for all.
func (s *Scene) evidence(entry *board.Entry, query board.Query) string {
	if entry != nil && entry.Evidence == benchmark.Reported {
		return s.showing(s.entryLink(entry), query).String()
	}
	kinds, section := s.Board.KindsBehind(query.Figure), route.Failures
	if len(kinds) == 0 {
		section = route.Prompts
	}
	to := s.showing(s.Link.To(s.boardPath(section)), query).With(route.Metric, query.Figure.Metric.ID).Without(route.Dimension)
	if query.Figure.Dimension != benchmark.All {
		to = to.With(route.Dimension, query.Figure.Dimension)
	}
	if entry != nil {
		to = to.With(route.Entry, entry.ID)
	}
	if len(kinds) == 1 {
		to = to.With(route.Kind, kinds[0])
	}
	return to.String()
}

// meanEvidence leads from a mean over some entries to what is behind it.
func (s *Scene) meanEvidence(entries []*board.Entry, query board.Query) string {
	switch {
	case len(entries) == 1:
		return s.evidence(entries[0], query)
	case len(s.Board.Scored) == 0:
		return s.showing(s.Section(route.Leaderboard), query).String()
	}
	return s.evidence(nil, query)
}

// Entries is the entries with samples that the scene is about.
func (s *Scene) Entries() []*board.Entry {
	return slices.DeleteFunc(slices.Clone(s.Board.Scored), func(entry *board.Entry) bool { return s.Entry != nil && entry != s.Entry })
}

// Findings is the scene's filters, for the explorer.
func (s *Scene) Findings() findings.Filter {
	f := findings.Filter{Filter: s.Filter, Prompt: s.Link.Get(route.Prompt), Kind: s.Link.Get(route.Kind), Search: s.Link.Get(route.Search)}
	if s.findingsHaveDimensions() {
		f.Dimension = s.Link.Get(route.Dimension)
	}
	if s.Entry != nil {
		f.Entry = s.Entry.ID
	}
	return f
}

func (s *Scene) findingsHaveDimensions() bool {
	return slices.ContainsFunc(s.Board.Kinds, func(kind method.FindingKind) bool { return kind.PerDimension })
}

// narrowed leads to another page about the same samples.
func (s *Scene) narrowed(section route.Section) route.Link {
	to := s.Section(section)
	if s.Entry != nil {
		to = to.With(route.Entry, s.Entry.ID)
	}
	if s.Prompt != nil && section != route.Prompts {
		to = to.With(route.Prompt, s.Prompt.ID)
	}
	return to
}

func naming(to route.Link, kind, dimension, text string) route.Link {
	return to.With(route.Kind, kind).With(route.Dimension, dimension).With(route.Descriptor, text)
}

// findingLink keeps the scene's filters; wholeFinding drops them.
func (s *Scene) findingLink(f findings.Finding) route.Link {
	return naming(s.narrowed(route.Finding), f.Kind.ID, f.Dimension, f.Text)
}

func (s *Scene) wholeFinding(kind, dimension, text string) route.Link {
	return naming(s.Link.To(s.boardPath(route.Finding)), kind, dimension, text)
}

func (s *Scene) promptLink(prompt *benchmark.Prompt) route.Link {
	to := s.Link.To(s.boardPath(route.Prompts))
	if s.Link.Get(route.Metric) != "" || s.Link.Path == to.Path {
		to = s.Link.To(to.Path, route.Metric, route.Dimension)
	}
	return to.ToPrompt(prompt.ID)
}

// sampleLink leads to a sample's page, media or thumbnail. With no id it is the prompt's first sample.
func (s *Scene) sampleLink(suffix string, entry *board.Entry, prompt *benchmark.Prompt, id string) string {
	return s.Link.To(s.entryPath(entry)+suffix).With(route.Prompt, prompt.ID).With(route.Sample, id).String()
}
