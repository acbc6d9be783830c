package publish

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// PurgeTask is the task that deletes what a purge's transaction cannot: its files, and the traces of its rows.
const PurgeTask = "purge"

// Purgeable is an entry, a submission, an entry with the submission that it came from, or a study.
type Purgeable struct {
	// Entry has no ID where the submission was never scored, and Submission none where the entry came from none.
	Entry      benchmark.Entry
	Submission benchmark.Submission
	// CameWith is the id of the study that the entry came with, if any.
	CameWith string
	// Study is set where the submission is one.
	Study *PurgeableStudy
	// Stood is the revisions that have the entry, or all of the study's benchmark.
	Stood benchmark.History
	// Replaced is the entries whose place it took. A purge does not bring them back.
	Replaced []benchmark.Entry
}

// Name is the model with its variant, or a study's title.
func (p Purgeable) Name() string { return cmp.Or(p.Entry.Name(), p.Submission.Name()) }

// BenchmarkID is the benchmark that it was made for.
func (p Purgeable) BenchmarkID() string { return cmp.Or(p.Entry.BenchmarkID, p.Submission.BenchmarkID) }

// entries is all that go.
func (p Purgeable) entries() []benchmark.Entry {
	if p.Study != nil {
		return p.Study.Entries
	}
	return []benchmark.Entry{p.Entry}
}

// FindPurgeable says what Purge would remove, given an entry's id or a submission's.
func (p *Publisher) FindPurgeable(ctx context.Context, id string) (Purgeable, error) {
	target, err := findPurgeable(ctx, p.Store, id)
	if err == nil && len(target.Stood) > 0 && target.Study == nil {
		target.Replaced, err = p.replacedBy(ctx, target.Entry, target.Stood[0])
	}
	return target, err
}

// replacedBy lists the entries of the same kind, model and variant that left the board with the revision that added an entry.
func (p *Publisher) replacedBy(ctx context.Context, entry benchmark.Entry, added benchmark.Revision) ([]benchmark.Entry, error) {
	history, err := p.Store.History(ctx, entry.BenchmarkID)
	if err != nil {
		return nil, err
	}
	previous, _ := history.Latest(func(r benchmark.Revision) bool { return r.Default && r.Number < added.Number })
	before, err := p.Store.BoardEntries(ctx, previous.ID)
	if err != nil {
		return nil, err
	}
	after, err := p.Store.BoardEntries(ctx, added.ID)
	var replaced []benchmark.Entry
	for _, earlier := range before {
		if rowKey(earlier.Entry) == rowKey(entry) && !slices.ContainsFunc(after, hasID(earlier.ID)) {
			replaced = append(replaced, earlier.Entry)
		}
	}
	return replaced, err
}

func findPurgeable(ctx context.Context, s *store.Store, id string) (target Purgeable, err error) {
	unknown := benchmark.Errorf(benchmark.NotFound, "there is no entry or submission %s; its id is in the address of its page", text.Quote(id))
	if !benchmark.IsID(id) {
		return target, unknown
	}
	submission, isSubmission, err := s.Submission(ctx, id)
	if err != nil {
		return target, err
	}
	if isSubmission && submission.IsStudy() {
		return findPurgeableStudy(ctx, s, submission)
	}
	entryID := submission.EntryID
	if !isSubmission {
		entryID = id
		if submission, _, err = s.SubmissionOfEntry(ctx, id); err != nil {
			return target, err
		}
	}
	target.Submission = submission
	if entryID == "" {
		return target, nil
	}
	if target.Entry, err = s.Entry(ctx, entryID); benchmark.CodeOf(err) == benchmark.NotFound {
		return target, unknown
	} else if err != nil {
		return target, err
	}
	if target.CameWith, err = s.StudyOfEntry(ctx, entryID); err != nil {
		return target, err
	}
	target.Stood, err = s.EntryHistory(ctx, entryID)
	if err == nil && target.CameWith != "" && len(target.Stood) == 0 {
		err = benchmark.Errorf(benchmark.Conflict,
			"entry %s is part of study %s, which is not published; purge the study", id, target.CameWith)
	}
	return target, err
}

// errPurgedBefore undoes a transaction that has found nothing to do.
var errPurgedBefore = errors.New("it was purged before")

// Purge removes an entry and its submission, given the id of either, from every revision and from the database, all at once.
// It queues the PurgeTask that deletes the rest. Purging again gives the first purge, and changes nothing.
func (p *Publisher) Purge(ctx context.Context, id, actor, reason string) (purge benchmark.Purge, err error) {
	if reason, err = intake.CheckReason(reason); err != nil {
		return purge, err
	}
	previews, err := p.previewsOf(ctx, id)
	if err != nil {
		return purge, err
	}
	err = p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		earlier, found, err := tx.PurgeOf(ctx, id)
		if found || err != nil {
			purge = earlier
			return cmp.Or(err, errPurgedBefore)
		}
		// Scoring that ends now either has added its entry by the time of the lock, or finds the submission gone.
		if err := tx.LockSubmission(ctx, id); err != nil {
			return err
		}
		target, err := findPurgeable(ctx, tx, id)
		if err != nil {
			return err
		}
		if target.Study != nil {
			purge, err = target.eraseStudy(ctx, tx, actor, text.Sentence(reason), previews)
			return err
		}
		if purge, err = target.note(ctx, tx, text.Sentence(reason), previews); err != nil {
			return err
		}
		return target.erase(ctx, tx, purge, actor)
	})
	if errors.Is(err, errPurgedBefore) {
		return purge, nil
	}
	return purge, err
}

// previewsOf reads a whole entry, and so comes before the transaction. Only a published entry has previews.
func (p *Publisher) previewsOf(ctx context.Context, id string) (keys []string, err error) {
	target, err := findPurgeable(ctx, p.Store, id)
	if benchmark.CodeOf(err) == benchmark.NotFound {
		return nil, nil // it may have been purged before
	}
	if err != nil || len(target.Stood) == 0 {
		return nil, err
	}
	if target.Study != nil {
		if keys, err = p.inputPreviews(ctx, target.Stood); err != nil {
			return nil, err
		}
	}
	for _, entry := range target.entries() {
		samples, err := p.Store.Samples(ctx, entry.ID)
		if err != nil {
			return nil, err
		}
		for _, sample := range lists.Filter(samples, benchmark.Sample.IsRemote) {
			keys = append(keys, benchmark.PreviewKey(sample.Media))
		}
	}
	return keys, nil
}

// note stores what is to be left.
func (p Purgeable) note(ctx context.Context, tx *store.Store, reason string, previews []string) (benchmark.Purge, error) {
	purge := benchmark.Purge{
		BenchmarkID: p.BenchmarkID(), EntryID: p.Entry.ID, SubmissionID: p.Submission.ID, Reason: reason,
		Revisions: lists.Map(p.Stood, func(revision benchmark.Revision) int { return revision.Number }),
	}
	published, err := tx.PublishedEntries(ctx, purge.BenchmarkID)
	if err != nil {
		return purge, err
	}
	var recognisable store.PurgedEntry
	for _, entry := range published {
		if entry.ID != p.Entry.ID {
			continue
		}
		recognisable.Fingerprint = entry.Fingerprint
		if entry.Imported || entry.IsReported() {
			recognisable.RowKey = rowKey(entry.Entry)
		}
	}
	return tx.AddPurge(ctx, purge, recognisable, previews)
}

func (p Purgeable) erase(ctx context.Context, tx *store.Store, purge benchmark.Purge, actor string) error {
	files, err := tx.FilesOf(ctx, purge.EntryID, purge.SubmissionID)
	if err != nil {
		return err
	}
	// Its own claims came before its rows. One that is later, and recent, may be for other work that has not committed yet.
	claimedUpTo := slices.MaxFunc([]time.Time{p.Entry.CreatedAt, p.Submission.CreatedAt, time.Now().Add(-time.Hour)}, time.Time.Compare)
	if err := tx.ReleaseFiles(ctx, purge.SubmissionID, files, claimedUpTo); err != nil {
		return err
	}
	if err := forgetStudyTable(ctx, tx, p.CameWith); err != nil {
		return err
	}
	if err := tx.Erase(ctx, purge); err != nil {
		return err
	}
	action, subject := "purged a submission", purge.SubmissionID
	if purge.WasPublic() {
		action, subject = "purged an entry", purge.EntryID
		if err := p.rewriteHistory(ctx, tx, purge); err != nil {
			return err
		}
	}
	if err := tx.Audit(ctx, actor, action, subject, purge.Reason); err != nil {
		return err
	}
	return tx.Enqueue(ctx, purgeTask(purge.ID))
}

func purgeTask(purgeID int64) store.Task {
	return store.Task{Name: PurgeTask, Subject: strconv.FormatInt(purgeID, 10), Queue: store.UpkeepQueue}
}

// QueueUnfinishedPurges queues again any PurgeTask that was given up.
func (p *Publisher) QueueUnfinishedPurges(ctx context.Context) error {
	unfinished, err := p.Store.UnfinishedPurges(ctx)
	if err != nil {
		return err
	}
	for _, id := range unfinished {
		if err := p.queue(ctx, purgeTask(id)); err != nil {
			return err
		}
	}
	return nil
}

// finishing has purges finished one at a time: writing the database anew would look to another attempt like a long read.
var finishing sync.Mutex

// FinishPurge does a PurgeTask. It finishes all purges that are unfinished, so that many in a row write the database anew only once.
func (p *Publisher) FinishPurge(ctx context.Context, _ string, _ int) error {
	finishing.Lock()
	defer finishing.Unlock()
	unfinished, err := p.Store.UnfinishedPurges(ctx)
	if err != nil || len(unfinished) == 0 {
		return err
	}
	if err := p.Store.RemoveReleasedFiles(ctx, p.Blobs.Delete); err != nil {
		return err
	}
	if err := p.Store.WipeDeletedRows(ctx); err != nil {
		return err
	}
	return p.Store.FinishPurges(ctx, unfinished)
}

// rowKey is the same for entries of one kind, model and variant, and does not spell them out.
func rowKey(entry benchmark.Entry) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%t %q %q", entry.IsReported(), text.NameKey(entry.Model), text.NameKey(entry.Variant)))
	return hex.EncodeToString(digest[:])
}

// wasPurged reports whether an import's entry is one that was purged, or another edition of one that has no successor on the board.
func (p *plan) wasPurged(added *addition) bool {
	key, hasSuccessor := rowKey(added.entry.Entry), slices.ContainsFunc(p.onBoard, added.rivals)
	return slices.ContainsFunc(p.purged, func(purged store.PurgedEntry) bool {
		return purged.Fingerprint == added.entry.Fingerprint || purged.RowKey == key && !hasSuccessor
	})
}
