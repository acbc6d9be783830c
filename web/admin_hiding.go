package web

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// hidingFacts is the sample that the address names, with all its parts, hidden or not.
func (r *request) hidingFacts() (*view.View, components.HidingFacts, error) {
	v, shown, _, err := r.sample(false)
	if err != nil {
		return nil, components.HidingFacts{}, err
	}
	whole, _, err := r.snapshot.Samples(r.ctx, v.Board.Frame, v.Entry, v.Prompt,
		catalog.SampleQuery{WithFindings: true, EvenHidden: true, Limit: 1, Keep: func(sample catalog.Sample) bool {
			return sample.ID == shown.ID
		}})
	if err != nil {
		return nil, components.HidingFacts{}, err
	}
	var parts []components.Hideable
	add := func(part, comment string) {
		key := benchmark.HiddenPart{EntryID: v.Entry.ID, Prompt: text.Fold(v.Prompt.ID), Sample: shown.ID, Part: part}
		sampleHidden := comment != "" && r.snapshot.Hidden.Has(v.Entry.ID, v.Prompt.ID, shown.ID, benchmark.ContentPart)
		parts = append(parts, components.Hideable{HiddenPart: key, Comment: comment, Hidden: r.snapshot.Hidden[key], SampleHidden: sampleHidden})
	}
	add(benchmark.ContentPart, "")
	seen := map[string]bool{"": true}
	for _, finding := range whole[0].Findings {
		if !seen[finding.Comment] {
			seen[finding.Comment] = true
			add(benchmark.CommentPart(finding.Comment), finding.Comment)
		}
	}
	panels, err := whole[0].Panels(v.Board.Frame)
	return v, components.HidingFacts{Shown: shown, Parts: parts, Text: whole[0].Text, Panels: panels}, err
}

func hidingPage(r *request, admin components.Admin) (templ.Component, error) {
	v, facts, err := r.hidingFacts()
	return components.HidingPage(admin, v, facts), err
}

// hidingLink leads to a sample on the last revision that has it: a later version may have dropped its prompt.
func (r *request) hidingLink(entryID, promptID, sampleID string) (string, error) {
	link := route.Link{Path: route.Review + route.EntryPath(entryID) + route.SamplePage}.
		With(route.Prompt, promptID).With(route.Sample, sampleID)
	published, err := r.snapshot.Entry(r.ctx, entryID, catalog.Pin{})
	if err != nil {
		return "", err
	}
	tried := map[int64]bool{}
	for _, revision := range slices.Backward(published.History) {
		if tried[revision.VersionID] {
			continue
		}
		tried[revision.VersionID] = true
		on, err := r.snapshot.BoardAt(r.ctx, revision)
		if err != nil {
			return "", err
		}
		prompt, found := on.Benchmark.PromptIndex(promptID)
		if found && on.Entry(entryID).Tallies.Sum(scoring.Samples, []int{prompt}) > 0 {
			return link.With(route.At, strconv.Itoa(revision.Number)).String(), nil
		}
	}
	return link.String(), nil
}

func (s *Server) hide(r *request, c echo.Context, given adminInput) (string, error) {
	v, facts, err := r.hidingFacts()
	if err != nil {
		return "", err
	}
	for _, part := range facts.Parts {
		if part.Part == c.FormValue("part") {
			return v.Link.String(), s.Corrections.SetHidden(r.ctx, part.HiddenPart, c.FormValue("hidden") == "true", given.maintainer)
		}
	}
	return "", benchmark.Errorf(benchmark.NotFound, "this sample has no such part")
}
