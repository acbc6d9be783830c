package web

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

var errItself = benchmark.Errorf(benchmark.Invalid,
	"that is this submission itself; compare it with a public entry, or give the link of another submission")

// openSides lists all that a submission's Compare page can choose from. It tells the first refusal of a link, which
// keeps no other link from opening.
func (s *Server) openSides(r *request, c echo.Context) (sides view.Sides, refusal, err error) {
	own, err := s.Submissions.Find(r.ctx, r.params["submission"])
	if err != nil {
		return nil, nil, err
	}
	isMaintainer, err := s.isMaintainer(c)
	if err != nil {
		return nil, nil, err
	}
	sides = view.Sides{{Entry: r.private.Entry, Link: route.PrivateLink{ID: own.ID, Token: r.link.Get(route.Token)},
		FileName: own.FileName}}
	given := append(slices.Clone(c.Request().Header.Values(route.OtherLinksHeader)), r.link.Get(route.OtherLinks))
	links, refusal := route.ParsePrivateLinks(strings.Join(given, " "))
	// Whoever pastes all of their links has this one among them.
	if len(links) == 1 && links[0].ID == own.ID {
		refusal = cmp.Or(refusal, errItself)
	}
	for _, link := range links {
		if link.ID == own.ID {
			continue
		}
		side, err := s.openSide(r, link, isMaintainer)
		if known, ok := errors.AsType[*benchmark.Error](err); ok && isRefusal(err) {
			refusal = cmp.Or(refusal,
				benchmark.Errorf(known.Code, "the other submission, %s: %s", link.ID, known.Message))
		} else if err != nil {
			return nil, nil, err
		} else if _, isKnown := sides.Find(side.Entry.ID); !isKnown {
			sides = append(sides, side)
		}
	}
	for _, entry := range r.private.PublicRivals() {
		if _, isKnown := sides.Find(entry.ID); !isKnown {
			sides = append(sides, view.Side{Entry: entry})
		}
	}
	return sides.ToldApart(), refusal, nil
}

// openSide says nothing of a submission before its token has been checked, but for the public note of a purge.
func (s *Server) openSide(r *request, link route.PrivateLink, isMaintainer bool) (side view.Side, err error) {
	if err := r.snapshot.RefusePurgedSubmission(link.ID); err != nil {
		return side, err
	}
	var sub benchmark.Submission
	if isMaintainer {
		link.Token = "" // it is not needed, so no link on the page passes it on
		sub, err = s.Submissions.Find(r.ctx, link.ID)
	} else {
		sub, err = s.Submissions.Open(r.ctx, link.ID, link.Token)
	}
	switch own := r.private.Alone.Benchmark; {
	case err != nil:
		return side, err
	case sub.IsStudy():
		return side, benchmark.Errorf(benchmark.Invalid,
			"it is a study, which has a benchmark and a Compare page of its own")
	case sub.BenchmarkID != own.ID:
		return side, benchmark.Errorf(benchmark.Invalid,
			"it is for another benchmark, %s, and this one is for %s", sub.BenchmarkID, own.ID)
	case sub.Status == benchmark.Scoring:
		return side, benchmark.Errorf(benchmark.Conflict, "it is still being scored; try again in a moment")
	}
	other, err := r.snapshot.Private(r.ctx, sub)
	if err != nil {
		return side, err
	}
	return view.Side{Entry: other.Entry, Link: link, FileName: sub.FileName}, r.private.RefuseUnlike(other)
}
