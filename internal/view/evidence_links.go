package view

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/route"
)

// EvidenceLink leads from a figure to what is behind it, with its filters kept: the findings that explain it, or else its
// prompts. A paper's figure leads to its source. A nil entry stands for all.
func (v *View) EvidenceLink(entry *board.Entry, query board.Query) string {
	if entry != nil && entry.IsReported() {
		return v.QueryLink(v.EntryLink(entry), query).String()
	}
	kinds, page := v.Board.KindsBehind(query.Figure), route.Failures
	if len(kinds) == 0 {
		page = route.Prompts
	}
	to := v.QueryLink(v.Link.To(v.BoardPath(page)), query).With(route.Metric, query.Figure.Metric.ID).Without(route.Dimension)
	if query.Figure.Dimension != benchmark.All {
		to = to.With(route.Dimension, query.Figure.Dimension)
	}
	if entry != nil {
		to = to.With(route.Entry, entry.ID)
	}
	if len(kinds) == 1 {
		to = to.With(route.Kind, kinds[0])
	}
	if page == route.Failures {
		to = v.KeepingWordings(to)
	}
	return to.String()
}

// MeanEvidenceLink leads from a mean over some entries to what is behind it.
func (v *View) MeanEvidenceLink(entries []*board.Entry, query board.Query) string {
	switch {
	case len(entries) == 1:
		return v.EvidenceLink(entries[0], query)
	case len(v.Board.Scored) == 0:
		return v.QueryLink(v.PageLink(route.Leaderboard), query).String()
	}
	return v.EvidenceLink(nil, query)
}

// NarrowedLink leads to another page about the same samples.
func (v *View) NarrowedLink(page route.BoardPage) route.Link {
	to := v.PageLink(page)
	if v.Entry != nil {
		to = to.With(route.Entry, v.Entry.ID)
	}
	if v.Prompt != nil && page != route.Prompts {
		to = to.With(route.Prompt, v.Prompt.ID)
	}
	return to
}

func (v *View) namingFinding(to route.Link, kind, dimension, text string) route.Link {
	return v.SpellingOutWordings(to).With(route.Kind, kind).With(route.Dimension, dimension).With(route.Descriptor, text)
}

// FindingLink leads to a finding under the view's filters.
func (v *View) FindingLink(f findings.Finding) route.Link {
	return v.namingFinding(v.NarrowedLink(route.Finding), f.Kind.ID, f.Dimension, f.Text)
}

// WholeFindingLink leads to a finding on the whole board.
func (v *View) WholeFindingLink(kind, dimension, text string) route.Link {
	return v.namingFinding(v.Link.To(v.BoardPath(route.Finding)), kind, dimension, text)
}

// PromptLink leads to a prompt's page.
func (v *View) PromptLink(prompt *benchmark.Prompt) route.Link {
	to := v.Link.To(v.BoardPath(route.Prompts))
	if v.Link.Get(route.Metric) != "" || v.Link.Path == to.Path {
		to = v.Link.To(to.Path, route.Metric, route.Dimension)
	}
	return v.KeepingWordings(to.ToPrompt(prompt.ID))
}

// SampleLink leads to a sample's page, media or thumbnail. With no id it is the prompt's first sample.
func (v *View) SampleLink(suffix string, entry *board.Entry, prompt *benchmark.Prompt, id string) string {
	return v.Link.To(v.EntryPath(entry)+suffix).With(route.Prompt, prompt.ID).With(route.Sample, id).String()
}
