package web

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
)

// purging routes the desk's page that confirms a purge, and the API's way to one.
func (r router) purging() {
	r.desk(components.PurgePath(":entry"), r.purgePage, adminForms{"": r.confirmPurge})
	for _, path := range []string{route.EntryPath(":entry"), route.SubmissionPath(":submission"), route.StudyPath(":submission")} {
		r.echo.POST(route.API+path+"/purge", r.withRequest(r.withToken(r.purge, noContent)), noStore, smallBody)
	}
}

// purgeID is the id in any of the routes. Each takes an entry's or a submission's.
func (r *request) purgeID() string {
	return r.params["entry"] + r.params["submission"]
}

func (s *Server) purgePage(r *request, admin components.Admin) (templ.Component, error) {
	id := r.purgeID()
	target, err := s.Publisher.FindPurgeable(r.ctx, id)
	if err == nil && target.Study != nil {
		return components.PurgeStudyPage(admin, target), nil
	}
	if err == nil {
		item, err := r.purgeableItem(target)
		return components.PurgePage(admin, id, target, item), err
	}
	if benchmark.CodeOf(err) != benchmark.NotFound || !benchmark.IsID(id) {
		return nil, err
	}
	purge, found, lookupErr := s.Store.PurgeOf(r.ctx, id)
	if lookupErr != nil {
		return nil, lookupErr
	}
	if !found {
		return nil, err
	}
	from := purge.BenchmarkID
	if b, err := r.benchmarkIfAny(from); err != nil {
		return nil, err
	} else if b != nil {
		from = b.Title
	} else if from == benchmark.HolderOf(purge.SubmissionID) {
		from = "the site"
	}
	unfinished, err := s.Store.UnfinishedPurges(r.ctx)
	return components.PurgedPage(admin, purge, from, !slices.Contains(unfinished, purge.ID)), err
}

// purgeableItem has the figure that readers last saw or, for what was never public, the one that its submitter sees.
func (r *request) purgeableItem(target publish.Purgeable) (item components.Item, err error) {
	published, err := r.snapshot.Entry(r.ctx, target.Entry.ID, catalog.Pin{})
	switch {
	case err == nil:
		return entryItem(published.Board, published.Entry), nil
	case benchmark.CodeOf(err) != benchmark.NotFound:
		return item, err
	case target.Submission.ID != "":
		return r.submissionItem(target.Submission)
	}
	item.Benchmark, err = r.benchmarkIfAny(target.BenchmarkID())
	return item, err
}

func (s *Server) confirmPurge(r *request, c echo.Context, given adminInput) (string, error) {
	if c.FormValue("confirmed") == "" {
		return "", benchmark.Errorf(benchmark.Invalid, "nothing was removed: tick the box to confirm that this cannot be undone")
	}
	return s.purge(r, c, given)
}

func (s *Server) purge(r *request, _ echo.Context, given adminInput) (string, error) {
	_, err := s.Publisher.Purge(r.ctx, r.purgeID(), given.maintainer, given.Reason)
	return route.Review + components.PurgePath(r.purgeID()), err
}
