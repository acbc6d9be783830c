package publish

import (
	"cmp"
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// ErrCancelled means that a version was cancelled, or its benchmark removed, while entries were being scored on it.
var ErrCancelled = benchmark.Errorf(benchmark.Conflict, "the version was cancelled while entries were being scored on it")

// CancelledVersion is the one action in the log whose subject is a benchmark. Its note is the version's label.
const CancelledVersion = "cancelled a version"

// PendingVersion is a version that is staged, and not released yet.
type PendingVersion struct {
	Label string
	// Trouble is why the last attempt to score entries on it failed, or "".
	Trouble string
}

// Pending lists a benchmark's versions that can be cancelled, oldest first.
func (p *Publisher) Pending(ctx context.Context, benchmarkID string) ([]PendingVersion, error) {
	labels, err := p.Store.PendingVersions(ctx, benchmarkID)
	if err != nil || len(labels) == 0 {
		return nil, err
	}
	tasks, err := p.Store.Tasks(ctx)
	if err != nil {
		return nil, err
	}
	troubles := map[string]string{}
	for _, state := range tasks {
		if state.Task.Name == ReleaseTask {
			troubles[state.Task.Subject] = state.LastError
		}
	}
	pending := make([]PendingVersion, len(labels))
	for i, label := range labels {
		id, err := p.Store.VersionID(ctx, benchmarkID, label)
		if err != nil {
			return nil, err
		}
		pending[i] = PendingVersion{Label: label, Trouble: troubles[releaseSubject(id)]}
	}
	return pending, nil
}

// Cancel deletes a version that is not released yet, with its task, which frees its label. The corrections that went into it
// wait for a version again, and it counts them. It takes turns with the release, so only one of the two happens.
func (p *Publisher) Cancel(ctx context.Context, benchmarkID, label, actor string) (reopened int, err error) {
	err = p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		id, err := tx.VersionID(ctx, benchmarkID, label)
		if err != nil {
			return err
		}
		if id == 0 {
			return unknownVersion(ctx, tx, benchmarkID, label)
		}
		deleted, err := tx.DeleteVersion(ctx, id)
		if err != nil {
			return err
		}
		if !deleted {
			return benchmark.Errorf(benchmark.Conflict, "version %s of %s is released, and can only be followed by another",
				text.Quote(label), benchmarkID)
		}
		if err := tx.FinishTask(ctx, store.Task{Name: ReleaseTask, Subject: releaseSubject(id)}); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor, CancelledVersion, benchmarkID, label); err != nil {
			return err
		}
		released, err := releasedCorrections(ctx, tx, benchmarkID)
		if err != nil {
			return err
		}
		released = lists.Filter(released, func(c benchmark.Correction) bool { return c.Version == label })
		reopened = len(released)
		return reopen(ctx, tx, released, "it was cancelled.")
	})
	return reopened, err
}

func unknownVersion(ctx context.Context, tx *store.Store, benchmarkID, label string) error {
	history, err := tx.History(ctx, benchmarkID)
	if err != nil {
		return err
	}
	if len(history) == 0 {
		return benchmark.Errorf(benchmark.NotFound, "unknown benchmark %s", text.Quote(benchmarkID))
	}
	pending, err := tx.PendingVersions(ctx, benchmarkID)
	if err != nil {
		return err
	}
	return benchmark.Errorf(benchmark.NotFound, "%s has no version %s (waiting to be released: %s)",
		benchmarkID, text.Quote(label), cmp.Or(text.Join(pending), "none"))
}

func releasedCorrections(ctx context.Context, tx *store.Store, benchmarkID string) ([]benchmark.Correction, error) {
	released, err := tx.Corrections(ctx, benchmark.Released)
	return lists.Filter(released, func(c benchmark.Correction) bool { return c.BenchmarkID == benchmarkID }), err
}

// reopen makes released corrections wait for a version again. In the log, why follows "Version 2 had it, and".
func reopen(ctx context.Context, tx *store.Store, released []benchmark.Correction, why string) error {
	for _, c := range released {
		note := "Version " + c.Version + " had it, and " + why
		c.Status, c.Version = benchmark.Accepted, ""
		if _, err := tx.MoveCorrection(ctx, benchmark.Released, c); err != nil {
			return err
		}
		if err := tx.Audit(ctx, benchmark.ActorSite, "put a correction back among the accepted", c.ID, note); err != nil {
			return err
		}
	}
	return nil
}
