package web

import (
	"math"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
	"cultureboard/internal/view"
)

func (s *Server) queuePage(r *request, admin components.Admin) (_ templ.Component, err error) {
	var queue components.Queue
	if queue.Submissions, err = s.Store.Submissions(r.ctx, benchmark.InReview); err != nil {
		return nil, err
	}
	if queue.Open, err = s.Store.Corrections(r.ctx, benchmark.Open); err != nil {
		return nil, err
	}
	if queue.Accepted, err = s.Store.Corrections(r.ctx, benchmark.Accepted); err != nil {
		return nil, err
	}
	tasks, err := s.Store.Tasks(r.ctx)
	if err != nil {
		return nil, err
	}
	for _, task := range tasks {
		if task.LastError != "" {
			queue.Troubles = append(queue.Troubles, task.Task.Name+" "+task.Task.Subject+": "+task.LastError)
		}
	}
	if queue.Boards, err = r.snapshot.Boards(r.ctx); err != nil {
		return nil, err
	}
	queue.Pending = map[string][]string{}
	for _, b := range queue.Boards {
		if queue.Pending[b.Benchmark.ID], err = s.Store.PendingVersions(r.ctx, b.Benchmark.ID); err != nil {
			return nil, err
		}
	}
	return components.QueuePage(admin, queue), nil
}

func (s *Server) logPage(r *request, admin components.Admin) (templ.Component, error) {
	paging, err := view.ReadPaging(r.link, math.MaxInt32, pagedList)
	if err != nil {
		return nil, err
	}
	start, end := paging.Bounds()
	var events []benchmark.AuditEvent
	events, paging.Total, err = s.Store.AuditLog(r.ctx, start, end-start)
	return components.LogPage(admin, events, r.link, paging), err
}

func (s *Server) reviewPage(r *request, admin components.Admin) (templ.Component, error) {
	sub, err := s.Submissions.Find(r.ctx, r.params["submission"])
	if err != nil {
		return nil, err
	}
	shown, err := s.submissionView(r, sub)
	facts := components.SubmissionFacts{Submission: shown, Private: r.private}
	if err != nil || facts.View == nil {
		return components.ReviewPage(admin, facts, nil), err
	}
	others, err := s.rivalEntries(r, sub)
	if err != nil {
		return nil, err
	}
	flags, err := submission.Flags(r.ctx, r.private.Alone.Frame, r.private.Entry, others, r.snapshot.Measures)
	return components.ReviewPage(admin, facts, flags), err
}

// rivalEntries is the entries that a submission is held against: those on the board, and those that also wait for review.
func (s *Server) rivalEntries(r *request, sub benchmark.Submission) ([]*board.Entry, error) {
	others := slices.Clone(r.private.Rivals.Scored)
	waiting, err := s.Store.Submissions(r.ctx, benchmark.InReview)
	if err != nil {
		return nil, err
	}
	for _, other := range waiting {
		if other.VersionID != r.private.Rivals.Revision.VersionID {
			continue
		}
		private, err := r.snapshot.Private(r.ctx, other)
		if err != nil {
			return nil, err
		}
		others = append(others, private.Entry)
	}
	return slices.DeleteFunc(others, func(entry *board.Entry) bool { return entry.ID == sub.EntryID }), nil
}

func (s *Server) approve(r *request, _ echo.Context, given adminInput) (string, error) {
	sub, err := s.Submissions.Find(r.ctx, r.params["submission"])
	if err != nil {
		return "", err
	}
	return route.Review + route.SubmissionPath(sub.ID), s.Submissions.Approve(r.ctx, sub, given.maintainer, given.Supersede)
}

func (s *Server) reject(r *request, _ echo.Context, given adminInput) (string, error) {
	sub, err := s.Submissions.Find(r.ctx, r.params["submission"])
	if err != nil {
		return "", err
	}
	return route.Review + route.SubmissionPath(sub.ID), s.Submissions.Reject(r.ctx, sub, given.maintainer, given.Reason)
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
	return route.EntryPath(published.Entry.ID), s.Publisher.Retract(r.ctx, published.Entry.ID, given.maintainer, reason)
}
