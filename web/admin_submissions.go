package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/jobs/webhook"
	"cultureboard/internal/lists"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
	"cultureboard/internal/store"
	"cultureboard/internal/submission"
	"cultureboard/internal/text"
)

func (s *Server) queuePage(r *request, admin components.Admin) (_ templ.Component, err error) {
	var queue components.Queue
	if queue.Submissions, err = s.waitingSubmissions(r); err != nil {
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
			work := []string{workOf(task.Task)}
			queue.AddTrouble(components.Trouble{Work: work, Cause: task.LastError, GivenUp: task.GivenUp, Outage: task.InOutage})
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
	queue.Storage, err = s.quotaUse(r)
	return components.QueuePage(admin, queue), err
}

// workOf says what a task does, in the desk's words. One that it does not know, as a later release's, keeps its name.
func workOf(task store.Task) string {
	switch task.Name {
	case store.ScoreTask:
		return "scoring submission " + task.Subject
	case store.ImportTask:
		return "importing " + task.Subject
	case publish.RescoreTask:
		return "rescoring " + task.Subject
	case publish.ReleaseTask:
		return "releasing a version"
	case publish.PurgeTask:
		return "deleting the files of a purge"
	case webhook.Task:
		return "calling the webhook"
	case submission.ClearTask:
		return "clearing away what has expired"
	}
	return task.Name + " " + task.Subject
}

func (s *Server) quotaUse(r *request) (components.QuotaUse, error) {
	used, err := s.Store.Unpublished(r.ctx, "")
	if err != nil {
		return components.QuotaUse{}, err
	}
	const maxListed = 10
	largest, err := s.Store.LargestUnpublished(r.ctx, maxListed)
	return components.QuotaUse{Used: used.Site, Quota: s.Submissions.Quota.Site, Largest: largest}, err
}

func (s *Server) waitingSubmissions(r *request) ([]components.Waiting, error) {
	submissions, err := s.Store.Submissions(r.ctx, benchmark.InReview)
	if err != nil {
		return nil, err
	}
	waiting := make([]components.Waiting, len(submissions))
	for i, sub := range submissions {
		waiting[i].Sent = sub.CreatedAt
		if waiting[i].Item, err = r.submissionItem(sub); err != nil {
			return nil, err
		}
	}
	return waiting, nil
}

func (s *Server) reviewPage(r *request, admin components.Admin) (templ.Component, error) {
	sub, err := s.anySubmission(r)
	if err != nil {
		return nil, err
	}
	if sub.IsStudy() {
		return s.studyReviewPage(r, admin, sub)
	}
	shown, err := s.submissionView(r, sub)
	facts := components.SubmissionFacts{Submission: shown, Private: r.private}
	if err != nil || facts.View == nil {
		return components.ReviewPage(admin, facts, nil, nil), err
	}
	flags, err := s.Submissions.Flags(r.ctx, r.private)
	twins := lists.Map(twinsOf(sub, shown.Board), func(twin *board.Entry) components.Item { return entryItem(shown.Board, twin) })
	return components.ReviewPage(admin, facts, flags, twins), err
}

// twinsOf is the entries of the same model and variant that approving a submission could supersede.
func twinsOf(sub benchmark.Submission, on *board.Board) []*board.Entry {
	return lists.Filter(on.Scored, func(entry *board.Entry) bool { return entry.ID != sub.EntryID && entry.SameRow(sub.Details) })
}

func (s *Server) approve(r *request, _ echo.Context, given adminInput) (string, error) {
	sub, err := s.Submissions.Find(r.ctx, r.params["submission"])
	if err != nil {
		return "", err
	}
	// A rejected study can come back into review with other content.
	if given.Build != 0 && given.Build != sub.VersionID {
		return "", benchmark.Errorf(benchmark.Conflict,
			"nothing was published: the study has been changed since you looked at it")
	}
	err = s.Submissions.Approve(r.ctx, sub, given.maintainer, given.Supersede)
	return route.Review + route.SubmissionPath(sub.ID), unlessDone(err, func() (bool, error) {
		now, err := s.Submissions.Find(r.ctx, sub.ID)
		if err != nil || now.Status != benchmark.Published {
			return false, err
		}
		if !given.Supersede || sub.IsStudy() {
			return true, nil
		}
		// Whoever approved it first may have left standing what was to be superseded.
		snapshot, err := s.Catalog.Snapshot(r.ctx)
		if err != nil {
			return false, err
		}
		on, err := snapshot.Board(r.ctx, sub.BenchmarkID, catalog.Pin{})
		return err == nil && len(twinsOf(sub, on)) == 0, err
	})
}

func (s *Server) reject(r *request, _ echo.Context, given adminInput) (string, error) {
	sub, err := s.Submissions.Find(r.ctx, r.params["submission"])
	if err != nil {
		return "", err
	}
	err = s.Submissions.Reject(r.ctx, sub, given.maintainer, given.Reason)
	return route.Review + route.SubmissionPath(sub.ID), unlessDone(err, func() (bool, error) {
		now, err := s.Submissions.Find(r.ctx, sub.ID)
		return now.Status == benchmark.Rejected && now.Reason == text.CollapseSpace(given.Reason), err
	})
}
