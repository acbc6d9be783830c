// Package submission takes results from anyone, scores them in private, and leads them through review to the board.
// The form, the API and the command line all come through it. It also holds the flags that a maintainer sees in review.
package submission

import (
	"cmp"
	"context"
	"crypto/subtle"
	"log/slog"
	"time"

	"golang.org/x/sync/semaphore"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/tempfile"
)

// Retention is how long a submission is kept that is neither under review nor published.
const Retention = 30 * 24 * time.Hour

// Config is what a Service works with.
type Config struct {
	Store     *store.Store
	Blobs     blob.Store
	Publisher *publish.Publisher
	Tools     method.Tools
	Limits    intake.Limits
	Log       *slog.Logger
	// PerHour is how many submissions one address may make.
	PerHour int
	// Quota bounds unpublished data. Its zero value is the default.
	Quota Quota
	// MakeRoom, which may be nil, is called as the checking or scoring of a large file begins, and done as it ends.
	// The garbage collector would otherwise spend half of the processors on an aim that it cannot reach.
	MakeRoom func() (done func())
	// Notify tells maintainers, in a transaction, that a submission waits. It may be nil.
	Notify func(ctx context.Context, tx *store.Store, id string) error
}

// Service runs submissions.
type Service struct {
	Config
	checking                 lanes
	arrivals                 arrivals
	scoringRoom, networkRoom *semaphore.Weighted
}

// New makes a Service, and clears away the unpacked files that a kill left.
func New(config Config) *Service {
	if config.Limits.UnpackDir != "" {
		tempfile.Sweep(config.Limits.UnpackDir)
	}
	if config.MakeRoom == nil {
		config.MakeRoom = func() func() { return func() {} }
	}
	config.Quota = cmp.Or(config.Quota, DefaultQuota())
	scoringRoom := semaphore.NewWeighted(wholeEntry)
	return &Service{
		Config: config, checking: newLanes(scoringRoom, config.MakeRoom), arrivals: arrivals{byAddress: map[string]int64{}},
		scoringRoom: scoringRoom, networkRoom: semaphore.NewWeighted(wholeEntry),
	}
}

var errUnknown = benchmark.Errorf(benchmark.NotFound,
	"there is no such submission, or the token is not its own. Use the whole private link. If you did, a maintainer may have "+
		"removed the submission, or it has expired: one that is neither under review nor published is deleted after 30 days")

// Find is for maintainers, who may see any submission.
func (s *Service) Find(ctx context.Context, id string) (benchmark.Submission, error) {
	if !benchmark.IsID(id) {
		return benchmark.Submission{}, errUnknown
	}
	sub, found, err := s.Store.Submission(ctx, id)
	if err == nil && !found {
		err = errUnknown
	}
	return sub, err
}

// Open is for whoever has the token. A wrong one is told the same as a wrong id.
func (s *Service) Open(ctx context.Context, id, token string) (benchmark.Submission, error) {
	sub, err := s.Find(ctx, id)
	if err == nil && subtle.ConstantTimeCompare([]byte(sub.TokenHash), []byte(auth.Hash(token))) != 1 {
		return benchmark.Submission{}, errUnknown
	}
	return sub, err
}

// ClearTask is the periodic task that runs DeleteExpired.
const ClearTask = "clear"

// DeleteExpired deletes what has expired by a given time, and then the files that nothing else uses.
func (s *Service) DeleteExpired(ctx context.Context, now time.Time) error {
	if err := s.Store.DeleteExpiredSubmissions(ctx, now); err != nil {
		return err
	}
	if err := s.Store.ForgetExpired(ctx, now); err != nil {
		return err
	}
	return s.Store.RemoveUnusedFiles(ctx, now.Add(-store.ClaimLasts), s.Blobs.Delete)
}
