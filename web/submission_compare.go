package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// A comparison of submissions is all in its address: the links that open them, and which two entries are chosen.
// Nothing is stored, so whoever opens one submission learns nothing of those that it was compared with.

// noReferrer keeps an address that holds other submissions' tokens out of the requests that its page leads to.
func noReferrer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderReferrerPolicy, "no-referrer")
		return next(c)
	}
}

// privateComparison is a submission's Compare page as its address asks for it.
type privateComparison struct {
	view  *view.View
	sides view.Sides
	// a and b have no Entry where there is a refusal, or nothing to compare with.
	a, b view.Side
	// refusal says what is wrong with a link or a choice. The view's address has lost that one, and kept the others.
	refusal error
}

// readComparison reads the address of a request that has opened its own submission.
func (s *Server) readComparison(r *request, c echo.Context) (p privateComparison, err error) {
	r.link = r.link.Without(route.Entry, route.Version, route.At)
	if p.sides, p.refusal, err = s.openSides(r, c); err != nil {
		return p, err
	}
	r.link = r.link.WithOtherLinks(p.sides.OtherLinks())
	if p.refusal == nil {
		p.a, p.b, p.refusal = r.chooseSides(p.sides)
	}
	if p.refusal != nil && !isRefusal(p.refusal) {
		return p, p.refusal
	}
	on := r.private.Alone
	r.link = r.link.Respell(route.A, "").Respell(route.B, "")
	if p.b.Entry != nil {
		on = r.private.Pair(p.a.Entry, p.b.Entry)
		r.link = r.link.Respell(route.A, p.a.Entry.ID).Respell(route.B, p.b.Entry.ID)
	}
	p.view, err = r.viewOn(on)
	p.view.Page = r.declared(route.Compare)
	return p, err
}

// isRefusal holds for an error that is of what was asked, and no fault of the site's.
func isRefusal(err error) bool {
	status, _ := describe(err)
	return status < http.StatusInternalServerError
}

// declared finds one of a board's pages.
func (r *request) declared(path route.BoardPage) *view.Page {
	return lists.Find(r.pages, func(page *view.Page) bool { return page.Path == path })
}

// chooseSides sets the submission itself on the first side unless the address says otherwise, and on the second the one
// whose link came last, or else the best public entry. Where there is neither, it gives no sides.
func (r *request) chooseSides(sides view.Sides) (a, b view.Side, err error) {
	private := sides.Private()
	a, found := private.Find(cmp.Or(r.link.Get(route.A), private[0].Entry.ID))
	if !found {
		return a, b, benchmark.Errorf(benchmark.Invalid,
			"unknown a %s; it must be the entry of this submission, or of one whose link is given",
			text.Quote(r.link.Get(route.A)))
	}
	if given := r.link.Get(route.B); given != "" {
		if b, found = sides.Find(given); !found {
			return a, b, r.whyNoRival(given)
		}
		return a, b, nil
	}
	slices.Reverse(private)
	for _, side := range slices.Concat(private, sides) {
		if !side.Entry.Is(a.Entry) {
			return a, side, nil
		}
	}
	return a, b, nil
}

// whyNoRival explains an entry that is not among those that a submission can be compared with.
func (r *request) whyNoRival(entryID string) error {
	published, err := r.snapshot.Entry(r.ctx, entryID, catalog.Pin{})
	if err != nil {
		return err
	}
	name, own, theirs := published.Entry.Name(), r.private.Rivals.Revision, published.Board.Revision
	switch {
	case theirs.BenchmarkID != own.BenchmarkID:
		return benchmark.Errorf(benchmark.Invalid,
			"%s is an entry of another benchmark, %s", name, published.Board.Benchmark.Title)
	case published.Entry.IsReported():
		return benchmark.Errorf(benchmark.Invalid,
			"%s has only a paper’s figures, and a paired comparison needs samples", name)
	case r.private.Rivals.Entry(entryID) != nil:
		return benchmark.Errorf(benchmark.Conflict,
			"%s was scored by formula %d and this submission by formula %d, so they cannot "+
				"be compared until the site has scored both by the same one",
			name, own.Formula, r.private.Alone.Revision.Formula)
	}
	return benchmark.Errorf(benchmark.Conflict,
		"%s is not on the board that this submission’s figures are on, which is revision %d "+
			"(version %s). It was last on revision %d (version %s)", name,
		own.Number, own.Version, theirs.Number, theirs.Version)
}

func (s *Server) showPrivateComparison(r *request, c echo.Context) error {
	facts, err := inTurn(r, func(r *request) (components.PrivateComparisonFacts, error) {
		return s.privateComparisonFacts(r, c)
	})
	if err != nil {
		return err
	}
	return show(c, cmp.Or(facts.Status, http.StatusOK), components.PrivateComparePage(facts))
}

func (s *Server) privateComparisonFacts(r *request, c echo.Context) (components.PrivateComparisonFacts, error) {
	p, err := s.readComparison(r, c)
	if err != nil {
		return components.PrivateComparisonFacts{}, err
	}
	v := p.view
	facts := components.PrivateComparisonFacts{View: v, Sides: p.sides, Private: r.private}
	if p.refusal != nil {
		facts.Status, facts.Refusal.Message = describe(p.refusal)
	}
	if p.b.Entry == nil {
		return facts, nil
	}
	facts.ComparisonFacts, err = r.comparisonFacts(v, v.Board.Compare(p.a.Entry, p.b.Entry, v.Query))
	facts.ViewA, facts.ViewB = v.OfSide(p.a, r.private.Rivals), v.OfSide(p.b, r.private.Rivals)
	facts.Downloads = v.WithLinksOf(p.a, p.b)
	return facts, err
}

func (s *Server) servePrivateComparison(r *request, c echo.Context) error {
	if strings.HasPrefix(c.Path(), route.API) && r.link.Get(route.OtherLinks) != "" {
		return benchmark.Errorf(benchmark.Invalid, "the API takes no token in an address; send the link as `%s: LINK`", route.OtherLinksHeader)
	}
	return asFile(func(r *request) (reply, error) {
		p, err := s.readComparison(r, c)
		switch {
		case err != nil || p.refusal != nil:
			return reply{}, cmp.Or(err, p.refusal)
		case p.b.Entry == nil:
			return reply{}, benchmark.Errorf(benchmark.NotFound,
				"no public entry can be compared with this submission; give the link of another submission")
		case p.a.Entry.Is(p.b.Entry):
			return reply{}, errItself
		}
		return comparisonTable(r, p.view, p.view.Board.Compare(p.a.Entry, p.b.Entry, p.view.Query))
	})(r, c)
}
