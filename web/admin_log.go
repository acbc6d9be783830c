package web

import (
	"math"
	"slices"

	"github.com/a-h/templ"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func hasEvent(events []benchmark.AuditEvent, action, note string) bool {
	return slices.ContainsFunc(events, func(event benchmark.AuditEvent) bool { return event.Action == action && event.Note == note })
}

func (s *Server) logPage(r *request, admin components.Admin) (templ.Component, error) {
	paging, err := view.ReadPaging(r.link, math.MaxInt32, pagedList)
	if err != nil {
		return nil, err
	}
	start, end := paging.Bounds()
	events, total, err := s.Store.AuditLog(r.ctx, start, end-start)
	if err != nil {
		return nil, err
	}
	paging.Total = total
	lines := make([]components.LogLine, len(events))
	for i, event := range events {
		lines[i].AuditEvent = event
		if lines[i].Item, err = s.subjectOf(r, event); err != nil {
			return nil, err
		}
		prompt, sample, namesSample := benchmark.ReadPlace(event.Note)
		// The log outlives the entries of a benchmark that was removed.
		if namesSample && lines[i].Item.Link != "" && correction.IsHiding(event) {
			if lines[i].SampleLink, err = r.hidingLink(event.Subject, prompt, sample); err != nil {
				return nil, err
			}
		}
	}
	return components.LogPage(admin, lines, r.link, paging), nil
}

// subjectOf finds what an event was about. The log holds only ids, so that what is deleted leaves no name behind in it.
// For a submission that has expired, and for a maintainer, the item is empty.
func (s *Server) subjectOf(r *request, event benchmark.AuditEvent) (item components.Item, err error) {
	id := event.Subject
	if event.Action == publish.CancelledVersion || event.Action == publish.AddedVersion {
		b, err := r.benchmarkIfAny(id)
		if b != nil {
			item = components.Item{Name: b.Title, Link: route.Review + route.BoardPath(id, "")}
		}
		return item, err
	}
	if !benchmark.IsID(id) {
		return item, nil
	}
	if sub, found, err := s.Store.Submission(r.ctx, id); err != nil {
		return item, err
	} else if found {
		return r.submissionItem(sub)
	}
	if c, found, err := s.Store.Correction(r.ctx, id); err != nil {
		return item, err
	} else if found {
		b, err := r.benchmarkIfAny(c.BenchmarkID)
		return components.CorrectionItem(b, c), err
	}
	published, err := r.snapshot.Entry(r.ctx, id, catalog.Pin{})
	if code := benchmark.CodeOf(err); code == benchmark.NotFound || code == benchmark.Gone {
		return s.purgedItem(r, id)
	} else if err != nil {
		return item, err
	}
	return entryItem(published.Board, published.Entry), nil
}

// purgedItem leads to the record of a purge, and is empty where there was none.
func (s *Server) purgedItem(r *request, id string) (components.Item, error) {
	purge, found, err := s.Store.PurgeOf(r.ctx, id)
	if !found {
		return components.Item{}, err
	}
	b, err := r.benchmarkIfAny(purge.BenchmarkID)
	return components.Item{ID: id, Name: "What was purged", Link: route.Review + components.PurgePath(id), Benchmark: b}, err
}
