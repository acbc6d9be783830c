package web

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/jobs"
	"cultureboard/internal/jobs/webhook"
	"cultureboard/internal/publish"
	"cultureboard/internal/submission"
)

// Run does the site's background work until ctx ends: its tasks, clearing away what has expired, and preparing what
// readers are about to ask for.
func (s *Server) Run(ctx context.Context) error {
	context.AfterFunc(ctx, func() { s.stopping.Store(true) })
	runner := &jobs.Runner{Store: s.Store, Log: s.Log, Observe: s.metrics.observeTask, Handlers: map[string]jobs.Handler{
		submission.ScoreTask: s.submissions.Score,
		publish.ReleaseTask:  s.publisher.Release,
		webhook.Task:         s.webhook.Send,
	}}
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error { return runner.Run(ctx) })
	work.Go(func() error {
		return s.every(ctx, 10*time.Minute, "clear away what has expired", func() error { return s.submissions.DeleteExpired(ctx, time.Now()) })
	})
	for what, prepare := range map[string]func(context.Context, *catalog.Snapshot, *board.Board) error{"index the findings": prepareIndex, "work out validity": prepareValidity} {
		prepared := int64(-1)
		work.Go(func() error {
			return s.every(ctx, time.Second, what, func() error { return s.prepare(ctx, &prepared, prepare) })
		})
	}
	return work.Wait()
}

// every does some work now and then again and again, until ctx ends.
func (s *Server) every(ctx context.Context, period time.Duration, what string, work func() error) error {
	tick := time.NewTicker(period)
	defer tick.Stop()
	for {
		if err := work(); err != nil && ctx.Err() == nil {
			s.Log.WarnContext(ctx, "cannot "+what+"; trying again", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-tick.C:
		}
	}
}

// prepare goes through the boards if they have changed since the generation that was last prepared.
func (s *Server) prepare(ctx context.Context, prepared *int64, each func(context.Context, *catalog.Snapshot, *board.Board) error) error {
	snapshot, err := s.catalog.Snapshot(ctx)
	if err != nil || snapshot.Generation == *prepared {
		return err
	}
	boards, err := snapshot.Boards(ctx)
	if err != nil {
		return err
	}
	for _, b := range boards {
		if err := each(ctx, snapshot, b); err != nil {
			return err
		}
	}
	*prepared = snapshot.Generation
	return nil
}

func prepareIndex(ctx context.Context, snapshot *catalog.Snapshot, b *board.Board) error {
	_, err := snapshot.Index(ctx, b)
	return err
}

// prepareValidity lets the index go first, since more readers wait for that.
func prepareValidity(ctx context.Context, snapshot *catalog.Snapshot, b *board.Board) error {
	if err := prepareIndex(ctx, snapshot, b); err != nil {
		return err
	}
	_, err := snapshot.Validity(ctx, b)
	return err
}
