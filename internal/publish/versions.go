package publish

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/benchmark/diff"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// ReleaseTask is the task that scores a board's entries on a staged version, and then makes that the default.
const ReleaseTask = "release"

func hasSamples(entry store.BoardEntry) bool { return !entry.IsReported() }

func addedCause(b *benchmark.Benchmark) string { return "Version " + b.Version + " was added." }

// rescoredCause goes on from why a version was added.
func rescoredCause(entries int) string {
	switch entries {
	case 0:
		return ""
	case 1:
		return " 1 entry was scored again on it."
	}
	return " " + text.Count(entries, "entry") + " were scored again on it."
}

// storedVersion finds a version that is stored already, or is 0. It refuses one that cannot be added.
func (p *Publisher) storedVersion(ctx context.Context, head benchmark.Revision, given *benchmark.Benchmark, demo bool) (int64, error) {
	if head.ID != 0 && head.Demo != demo {
		return 0, benchmark.Errorf(benchmark.Conflict, "the id %s is taken, and made-up and real figures never share a benchmark; choose another id, or run `cultureboard demo remove`", given.ID)
	}
	id, err := p.Store.VersionID(ctx, given.ID, given.Version)
	if err != nil || id == 0 {
		return 0, err
	}
	stored, err := p.Store.Version(ctx, id)
	if err != nil {
		return 0, err
	}
	if differences := diff.Differences(stored, given); len(differences) > 0 {
		return 0, benchmark.Errorf(benchmark.Conflict,
			"version %s of %s is already stored and never changes; give this file a new version label. It differs in %s",
			text.Quote(given.Version), given.ID, text.JoinSome(differences, 10))
	}
	return id, nil
}

// Stage stores a version of a benchmark whose entries must be scored again, and queues that work. Readers see nothing
// of it until Release. It is not staged where it is released already, or where Apply can add it at once.
func (p *Publisher) Stage(ctx context.Context, b *benchmark.Benchmark, demo bool) (task store.Task, staged bool, err error) {
	history, entries, err := readBoard(ctx, p.Store, b.ID)
	if err != nil {
		return task, false, err
	}
	id, err := p.storedVersion(ctx, history.Head(), b, demo)
	if err != nil || id != 0 && (len(history) == 0 || isReleased(history, id)) {
		return task, false, err
	}
	if id != 0 {
		// It was staged before, and its task may have been given up since.
		task = releaseTask(id, b)
		err = p.queue(ctx, task)
		return task, err == nil, err
	}
	if !slices.ContainsFunc(entries, hasSamples) {
		return task, false, nil
	}
	err = p.Store.Transaction(ctx, func(tx *store.Store) error {
		task, err = StageIn(ctx, tx, b, addedCause(b))
		return err
	})
	return task, err == nil, err
}

// StageIn stores a later version of a benchmark and queues its release, in a transaction.
func StageIn(ctx context.Context, tx *store.Store, b *benchmark.Benchmark, cause string) (store.Task, error) {
	id, err := tx.AddVersion(ctx, b, false, cause)
	if err != nil {
		return store.Task{}, err
	}
	task := releaseTask(id, b)
	return task, tx.Enqueue(ctx, task)
}

func isReleased(history benchmark.History, versionID int64) bool {
	return history.First(versionID).ID != 0
}

func releaseSubject(versionID int64) string { return strconv.FormatInt(versionID, 10) }

func releaseTask(versionID int64, b *benchmark.Benchmark) store.Task {
	return store.Task{Name: ReleaseTask, Subject: releaseSubject(versionID), Queue: rescoringQueue(b)}
}

// rescoringQueue keeps a hung endpoint from holding up the one worker for large work.
func rescoringQueue(b *benchmark.Benchmark) store.Queue {
	if bound, err := registry.For(b); err == nil && bound.Describe().NeedsEmbedder {
		return store.NetworkQueue
	}
	return store.LargeQueue
}

func (p *Publisher) releaseFirst(ctx context.Context, change Change) (released bool, err error) {
	if change.Version == nil {
		return false, nil
	}
	if change.Once {
		// An import's version is committed with its entries, unless something else has staged it already.
		if id, err := p.Store.VersionID(ctx, change.BenchmarkID, change.Version.Version); err != nil || id == 0 {
			return false, err
		}
	}
	task, staged, err := p.Stage(ctx, change.Version, change.Demo)
	if !staged {
		return false, err
	}
	err = p.ReleaseNow(ctx, task)
	return err == nil, err
}

// ReleaseNow does a staged version's task in this program, and takes it out of the queue.
func (p *Publisher) ReleaseNow(ctx context.Context, task store.Task) error {
	if err := p.release(ctx, task.Subject); err != nil {
		return err
	}
	return p.Store.FinishTask(ctx, task)
}

// Release does a ReleaseTask. Each scoring is stored as it is made, so that after a crash the work goes on where it stopped;
// readers see the old version whole until one last step.
func (p *Publisher) Release(ctx context.Context, subject string, _ int) error {
	if err := p.release(ctx, subject); !errors.Is(err, ErrCancelled) {
		return err
	}
	return nil
}

func (p *Publisher) release(ctx context.Context, subject string) error {
	versionID, err := strconv.ParseInt(subject, 10, 64)
	if err != nil {
		return err
	}
	err = p.scoreAndSwitch(ctx, versionID)
	// Once the version is deleted, whichever step comes next fails, each in its own way.
	if err != nil {
		if _, gone := p.Store.Version(ctx, versionID); benchmark.CodeOf(gone) == benchmark.NotFound {
			return ErrCancelled
		}
	}
	return err
}

func (p *Publisher) scoreAndSwitch(ctx context.Context, versionID int64) error {
	frame, err := p.frame(ctx, versionID)
	if err != nil {
		return err
	}
	return retryIfStale(func() error {
		history, entries, err := readBoard(ctx, p.Store, frame.Benchmark.ID)
		if err != nil || isReleased(history, versionID) {
			return err
		}
		scorings, err := p.scoreAllOn(ctx, frame, versionID, entries)
		if err != nil {
			return err
		}
		return p.Store.ChangeBoards(ctx, func(tx *store.Store) error { return switchTo(ctx, tx, frame, versionID, scorings) })
	})
}

// newScorings holds the ids of scorings by their entries' ids.
type newScorings map[string]int64

// scoreAllOn is scoringOn for each of a board's entries that has samples.
func (p *Publisher) scoreAllOn(ctx context.Context, frame *board.Frame, versionID int64, entries []store.BoardEntry) (newScorings, error) {
	scorings := newScorings{}
	for _, entry := range lists.Filter(entries, hasSamples) {
		id, err := p.scoringOn(ctx, frame, versionID, entry.Entry)
		if err != nil {
			return nil, err
		}
		scorings[entry.ID] = id
	}
	return scorings, nil
}

// inPlaceOf lists the scorings of a board's next revision. It gives errStale where an entry has come that has no new one.
func (n newScorings) inPlaceOf(entries []store.BoardEntry) ([]int64, error) {
	ids := scoringIDs(entries)
	for i, entry := range entries {
		if !hasSamples(entry) {
			continue
		}
		if n[entry.ID] == 0 {
			return nil, errStale
		}
		ids[i] = n[entry.ID]
	}
	return ids, nil
}

func switchTo(ctx context.Context, tx *store.Store, frame *board.Frame, versionID int64, scorings newScorings) error {
	history, entries, err := readBoard(ctx, tx, frame.Benchmark.ID)
	if err != nil || isReleased(history, versionID) {
		return err
	}
	if err := refuseIfNewer(ctx, tx, frame, history.Head()); err != nil {
		return err
	}
	ids, err := scorings.inPlaceOf(entries)
	if err != nil {
		return err
	}
	cause, err := tx.VersionCause(ctx, versionID)
	if err != nil {
		return err
	}
	cause += rescoredCause(len(lists.Filter(entries, hasSamples)))
	// Should a later version have finished first, that one stays the default.
	isLatest := versionID > history.Head().VersionID
	revision := benchmark.Revision{BenchmarkID: frame.Benchmark.ID, VersionID: versionID, Default: isLatest, Cause: cause}
	return tx.AddRevision(ctx, revision, ids)
}

func (p *Publisher) frame(ctx context.Context, versionID int64) (*board.Frame, error) {
	version, err := p.Store.Version(ctx, versionID)
	if err != nil {
		return nil, err
	}
	return board.NewFrame(version)
}

// scoringOn finds an entry's scoring on a version, and makes it from the stored evidence if there is none.
func (p *Publisher) scoringOn(ctx context.Context, frame *board.Frame, versionID int64, entry benchmark.Entry) (id int64, err error) {
	if id, err := p.Store.ScoringID(ctx, entry.ID, versionID, frame.Formula); err != nil || id != 0 {
		return id, err
	}
	scored, err := p.rescoreStored(ctx, frame, entry)
	if err != nil {
		return 0, err
	}
	err = p.Store.Transaction(ctx, func(tx *store.Store) error {
		id, err = tx.AddScoring(ctx, entry.ID, versionID, scored)
		return err
	})
	if err != nil {
		// Another program may have made the same scoring meanwhile.
		if theirs, _ := p.Store.ScoringID(ctx, entry.ID, versionID, frame.Formula); theirs != 0 {
			return theirs, nil
		}
	}
	return id, err
}
