package publish

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// RescoreTask is the task that scores a default board's entries, and the submissions that wait to join them, by a raised formula.
const RescoreTask = "rescore"

// rescoreSubject names the formula, so that an older release cannot take the task for done.
const rescoreSubject = "%s by formula %d"

// isOutdated reports whether a revision's entries were scored by an older formula than the frame's.
func isOutdated(frame *board.Frame, revision benchmark.Revision, entries []store.BoardEntry) bool {
	return revision.Formula < frame.Formula && slices.ContainsFunc(entries, hasSamples)
}

// refuseIfNewer keeps this release's scores on a frame from joining or replacing those that a later release has made.
func refuseIfNewer(ctx context.Context, s *store.Store, frame *board.Frame, head benchmark.Revision) error {
	if head.Formula <= frame.Formula {
		return nil
	}
	// The frame may be of a new version with another method, and each method counts its own formulas.
	version, err := s.Version(ctx, head.VersionID)
	if err != nil || version.Method != frame.Benchmark.Method {
		return err
	}
	return benchmark.Errorf(benchmark.Conflict, "%s was scored by a newer release (formula %d; this one has %d); upgrade cultureboard",
		head.BenchmarkID, head.Formula, frame.Formula)
}

// QueueRescoring queues a RescoreTask for each benchmark that needs one. Boards of replaced versions keep their figures.
func (p *Publisher) QueueRescoring(ctx context.Context) error {
	revisions, err := p.Store.Revisions(ctx)
	if err != nil {
		return err
	}
	for _, history := range revisions.ByBenchmark() {
		if err := p.queueIfOutdated(ctx, history.Head()); err != nil {
			return err
		}
	}
	return nil
}

func (p *Publisher) queueIfOutdated(ctx context.Context, head benchmark.Revision) error {
	frame, err := p.frame(ctx, head.VersionID)
	if err != nil {
		return err
	}
	entries, err := p.Store.BoardEntries(ctx, head.ID)
	if err != nil {
		return err
	}
	waiting, err := p.Store.WaitingEntries(ctx, head.VersionID, frame.Formula)
	if err != nil {
		return err
	}
	if len(waiting) == 0 && !isOutdated(frame, head, entries) {
		return nil
	}
	subject := fmt.Sprintf(rescoreSubject, head.BenchmarkID, frame.Formula)
	task := store.Task{Name: RescoreTask, Subject: subject, Queue: rescoringQueue(frame.Benchmark)}
	return p.queue(ctx, task)
}

// Rescore does a RescoreTask. As in Release, each scoring is stored as it is made, and readers see the old figures until one last step.
func (p *Publisher) Rescore(ctx context.Context, subject string, _ int) error {
	var benchmarkID string
	var formula int
	if _, err := fmt.Sscanf(subject, rescoreSubject, &benchmarkID, &formula); err != nil {
		return err
	}
	return retryIfStale(func() error {
		history, entries, err := readBoard(ctx, p.Store, benchmarkID)
		if err != nil || len(history) == 0 {
			return err // with no history, its benchmark was removed
		}
		head := history.Head()
		frame, err := p.frame(ctx, head.VersionID)
		if err != nil {
			return err
		}
		if frame.Formula < formula {
			return benchmark.Errorf(benchmark.Conflict, "this release has only formula %d; upgrade cultureboard", frame.Formula)
		}
		if isOutdated(frame, head, entries) {
			if err := p.rescoreBoard(ctx, frame, head, entries); err != nil {
				return err
			}
		}
		return p.rescoreWaiting(ctx, frame, head.VersionID)
	})
}

// rescoreWaiting lets undecided submissions be ranked among the board's entries again.
func (p *Publisher) rescoreWaiting(ctx context.Context, frame *board.Frame, versionID int64) error {
	waiting, err := p.Store.WaitingEntries(ctx, versionID, frame.Formula)
	if err != nil {
		return err
	}
	for _, entry := range waiting {
		if _, err := p.scoringOn(ctx, frame, versionID, entry); err != nil {
			return err
		}
	}
	return nil
}

// catchUp comes before an entry is scored for a board. Where the board is outdated, it does the RescoreTask's work on it
// without waiting for the task, and then gives errStale, so that the caller starts again from the new revision.
func (p *Publisher) catchUp(ctx context.Context, frame *board.Frame, head benchmark.Revision, entries []store.BoardEntry) error {
	if !isOutdated(frame, head, entries) {
		return refuseIfNewer(ctx, p.Store, frame, head)
	}
	err := p.rescoreBoard(ctx, frame, head, entries)
	if code := benchmark.CodeOf(err); code != "" {
		return benchmark.Errorf(code, "nothing was added: the entries on the board must first be scored by this release's formula, but %v", err)
	}
	return cmp.Or(err, errStale)
}

func (p *Publisher) rescoreBoard(ctx context.Context, frame *board.Frame, head benchmark.Revision, entries []store.BoardEntry) error {
	scorings, err := p.scoreAllOn(ctx, frame, head.VersionID, entries)
	if err != nil {
		return err
	}
	return p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		history, entries, err := readBoard(ctx, tx, head.BenchmarkID)
		if err != nil {
			return err
		}
		next := history.Head()
		if next.VersionID != head.VersionID || !isOutdated(frame, next, entries) {
			return errStale // another program was quicker
		}
		ids, err := scorings.inPlaceOf(entries)
		if err != nil {
			return err
		}
		next.Cause = formulaCause(frame, len(lists.Filter(entries, hasSamples)))
		return tx.AddRevision(ctx, next, ids)
	})
}

func formulaCause(frame *board.Frame, entries int) string {
	return fmt.Sprintf("The formula that scores this benchmark was revised, and is now number %d. "+
		"The stored evidence of %s was scored again by it. Earlier revisions keep their figures.", frame.Formula, text.Count(entries, "entry"))
}
