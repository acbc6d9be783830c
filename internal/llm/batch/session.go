// Package batch puts many questions to chat models: in parallel, with checked replies, and through a cache on disk, so
// that a run can be stopped and started again at no cost.
//
// A caller makes a [Session] and its models, and hands [Run] a list of jobs. A job calls [Query] with a question and the
// [Shape] that the reply must have. Run goes through the jobs twice. The first pass sends nothing, and only counts the
// calls and how many of them are cached. The second makes the calls, repeats those whose reply does not fit, and caches
// each good reply as it arrives. An error marked by [Fail] ends only its job; any other stops the run, as do too many
// failed calls in a row.
package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

// Config is what all the models of a run share.
type Config struct {
	// CacheDir gets a folder named "replies".
	CacheDir string
	// Parallel limits the calls under way at once.
	Parallel int
	// MaxTokens bounds a reply at the first attempt.
	MaxTokens int
	// Timeout bounds one attempt at one call.
	Timeout time.Duration
	// DryRun counts the calls and makes none.
	DryRun bool
	// Progress gets the bar and the remarks.
	Progress *progress.Reporter
}

// Session is one run.
type Session struct {
	*progress.Reporter
	config Config
	// bar counts the calls, while Run makes them.
	bar              progress.Bar
	tokens, failures atomic.Int64
	// planned is set while jobs are gone through only to count their calls. It says whether each is cached.
	planned map[callID]bool
}

type callID struct{ model, name string }

// NewSession sends and writes nothing.
func NewSession(config Config) *Session {
	return &Session{config: config, Reporter: config.Progress}
}

// Job is work that succeeds or fails as a whole, such as judging a sample. Do runs twice: first to count its calls, when
// those that are not cached give placeholders and its result is dropped, and then to make them.
type Job[T any] struct {
	Name string
	Do   func(context.Context) (T, error)
}

// Outcome is a job's result. Where Err is set, Value means nothing.
type Outcome[T any] struct {
	Name  string
	Value T
	Err   error
}

// Plan counts a run's distinct calls, before any retries.
type Plan struct{ Calls, Cached int }

func (p Plan) String() string {
	return fmt.Sprintf("%s: %s to make, %s already in the cache",
		text.Count(p.Calls, "call"), text.Number(p.Calls-p.Cached), text.Number(p.Cached))
}

// jobError is an error that leaves the other jobs to go on.
type jobError struct{ error }

func (e jobError) Unwrap() error { return e.error }

// Fail marks an error as that of one job alone. Any other error from a job stops the run.
func Fail(cause error) error { return jobError{cause} }

func isJobError(err error) bool {
	_, alone := errors.AsType[jobError](err)
	return alone
}

// Run does the jobs and gives their outcomes in order; a dry run gives only the plan.
func Run[T any](ctx context.Context, s *Session, jobs []Job[T]) (Plan, []Outcome[T], error) {
	plan, err := count(ctx, s, jobs)
	if err != nil || s.config.DryRun {
		return plan, nil, err
	}
	if err := s.checkCache(); err != nil {
		return plan, nil, err
	}
	s.Note("%s.", plan)
	s.bar = s.Start("Calls", int64(plan.Calls-plan.Cached))
	defer s.finishBar()
	defer s.noteInterruption(ctx)()

	outcomes := make([]Outcome[T], len(jobs))
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(s.config.Parallel)
	for i, job := range jobs {
		if working.Err() != nil {
			break
		}
		group.Go(func() error {
			value, err := job.Do(working)
			outcomes[i] = Outcome[T]{Name: job.Name, Value: value, Err: err}
			switch {
			case err == nil, working.Err() != nil:
			case isJobError(err):
				s.noteFailure(job.Name, err)
			default:
				return fmt.Errorf("stopped at %s: %w", job.Name, err)
			}
			return nil
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return plan, nil, err
	}
	return plan, outcomes, nil
}

func (s *Session) countTokens(used int) {
	detail := text.Count(int(s.tokens.Add(int64(used))), "token")
	if failures := s.failures.Load(); failures > 0 {
		detail += ", " + text.Number(int(failures)) + " failed"
	}
	s.bar.SetDetail(detail)
}

// noteFailure shows the first failure at once, so that a long run that is going wrong can be stopped.
func (s *Session) noteFailure(job string, cause error) {
	const fewCalls = 20
	failures := s.failures.Add(1)
	s.countTokens(0)
	if failures == 1 && s.bar.Total()-s.bar.Current() > fewCalls {
		s.Note("%s failed: %v. Going on; all failures are listed at the end.", job, cause)
	}
}

func (s *Session) finishBar() {
	s.bar.Finish()
	if s.bar.Total() > 0 {
		s.Note("Made %s in %s, using %s.", text.Count(int(s.bar.Current()), "call"),
			time.Since(s.bar.StartTime()).Round(time.Second), text.Count(int(s.tokens.Load()), "token"))
	}
}

func (s *Session) noteInterruption(ctx context.Context) (stop func()) {
	noted := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		s.Note("Stopping when the calls under way are answered; Ctrl-C again stops now. The same command resumes.")
		close(noted)
	})
	return func() {
		if !cancel() {
			<-noted
		}
	}
}

// Failures lists the jobs that failed, a line each.
func Failures[T any](outcomes []Outcome[T]) (lines []string) {
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			lines = append(lines, fmt.Sprintf("  %s: %v", outcome.Name, outcome.Err))
		}
	}
	return lines
}

func count[T any](ctx context.Context, s *Session, jobs []Job[T]) (Plan, error) {
	s.planned = map[callID]bool{}
	defer func() { s.planned = nil }()
	for _, job := range jobs {
		if _, err := job.Do(ctx); err != nil && !isJobError(err) {
			return Plan{}, err
		}
	}
	plan := Plan{Calls: len(s.planned)}
	for _, cached := range s.planned {
		if cached {
			plan.Cached++
		}
	}
	return plan, nil
}

// checkCache finds out before anything is paid for whether replies can be cached.
func (s *Session) checkCache() error {
	if err := os.MkdirAll(s.config.CacheDir, 0o750); err != nil {
		return cannotCache(err)
	}
	trial, err := os.MkdirTemp(s.config.CacheDir, "trial-")
	if err != nil {
		return cannotCache(err)
	}
	return os.Remove(trial)
}

func cannotCache(cause error) error {
	return benchmark.Errorf(benchmark.Invalid, "replies cannot be kept (%v); set --cache-dir to a folder that can be written", cause)
}

// Spread picks a few items for a trial, evenly from first to last. A limit of 0 keeps them all.
func Spread[T any](items []T, limit int) []T {
	if limit == 0 || limit >= len(items) {
		return items
	}
	picked := make([]T, limit)
	for i := range picked {
		picked[i] = items[i*len(items)/limit]
	}
	return picked
}
