package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// hideableParts lists the parts of the sample that the address names, hidden or not.
func (r *request) hideableParts() (*view.View, catalog.Sample, []components.Hideable, error) {
	v, shown, _, err := r.sample(false)
	if err != nil {
		return nil, shown, nil, err
	}
	whole, _, err := r.snapshot.Samples(r.ctx, v.Board.Frame, v.Entry, v.Prompt,
		catalog.SampleQuery{WithFindings: true, EvenHidden: true, Limit: 1, Keep: func(sample catalog.Sample) bool {
			return sample.ID == shown.ID
		}})
	if err != nil {
		return nil, shown, nil, err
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
	return v, shown, parts, nil
}

func hidingPage(r *request, admin components.Admin) (templ.Component, error) {
	v, sample, parts, err := r.hideableParts()
	return components.HidingPage(admin, v, sample, parts), err
}

func (s *Server) hide(r *request, c echo.Context, given adminInput) (string, error) {
	v, _, parts, err := r.hideableParts()
	if err != nil {
		return "", err
	}
	for _, part := range parts {
		if part.Part == c.FormValue("part") {
			return v.Link.String(), s.Corrections.SetHidden(r.ctx, part.HiddenPart, c.FormValue("hidden") == "true", given.maintainer)
		}
	}
	return "", benchmark.Errorf(benchmark.NotFound, "this sample has no such part")
}
