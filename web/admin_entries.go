package web

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/route"
)

func (s *Server) adminEntryPage(r *request, admin components.Admin) (templ.Component, error) {
	published, err := r.snapshot.Entry(r.ctx, r.params["entry"], catalog.Pin{})
	if err != nil {
		return nil, err
	}
	facts := components.AdminEntry{Item: entryItem(published.Board, published.Entry), Entry: published.Entry, Board: published.Board}
	history := r.snapshot.History(published.Entry.BenchmarkID)
	facts.IsOnToday = published.Board.Revision.ID == history.Head().ID
	for _, latest := range history.Versions() {
		if slices.ContainsFunc(published.History, func(stood benchmark.Revision) bool { return stood.ID == latest.ID }) {
			facts.Versions = append(facts.Versions, latest.Version)
		}
	}
	if facts.Submission, facts.Events, err = s.entryEvents(r, published.Entry.ID); err != nil {
		return nil, err
	}
	return components.AdminEntryPage(admin, facts), nil
}

// entryEvents lists what was done to an entry and to the submission that it came from, if it did, oldest first.
func (s *Server) entryEvents(r *request, entryID string) (submissionID string, events []benchmark.AuditEvent, err error) {
	if events, err = s.Store.AuditLogOf(r.ctx, entryID); err != nil {
		return "", nil, err
	}
	sub, found, err := s.Store.SubmissionOfEntry(r.ctx, entryID)
	if !found {
		return "", events, err
	}
	ofSubmission, err := s.Store.AuditLogOf(r.ctx, sub.ID)
	events = append(ofSubmission, events...)
	slices.SortStableFunc(events, func(a, b benchmark.AuditEvent) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return sub.ID, events, err
}

func (s *Server) retract(r *request, _ echo.Context, given adminInput) (string, error) {
	published, err := r.snapshot.Entry(r.ctx, r.params["entry"], catalog.Pin{})
	if err != nil {
		return "", err
	}
	reason, err := intake.CheckReason(given.Reason)
	if err != nil {
		return "", err
	}
	id := published.Entry.ID
	return route.Review + route.EntryPath(id), unlessDone(s.Publisher.Retract(r.ctx, id, given.maintainer, reason), func() (bool, error) {
		_, events, err := s.entryEvents(r, id)
		return hasEvent(events, "retracted", reason), err
	})
}
