package submission

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
)

// A study is a submission that brings a benchmark and its entries. It has the same token, states, limits, quota, expiry
// and log.
// What it adds is the state of a draft, in which its files are stored and its author says what their columns are. Its
// board stays as it is until new files, or a new plan, have been scored.

// The actions in the log that make a study a draft, and the one that has it scored.
const (
	uploadedStudy  = "uploaded a study"
	ReplacedTable  = "replaced the table"
	DescribedTable = "described the table"
)

// StudyUpload is a study's files, which have arrived whole.
type StudyUpload struct {
	Files map[benchmark.StudyPart]intake.File
	// Plan, if it is given, has the study checked and scored at once. Without one it is a draft.
	Plan    *study.Plan
	Contact string
	// Key is the client's random Idempotency-Key, if it gave one.
	Key     string
	Address string
}

func (u StudyUpload) size() (bytes int64) {
	for _, file := range u.Files {
		bytes += file.Size
	}
	return bytes
}

// CanRevise reports whether a study's table and plan may be changed. What a maintainer is looking at may not.
func CanRevise(sub benchmark.Submission) bool { return requireRevisable(sub) == nil }

func requireRevisable(sub benchmark.Submission) error {
	return require(sub, "changed", benchmark.Draft, benchmark.Scored, benchmark.Failed, benchmark.Rejected)
}

// PlanOf is what a study's author has said of its table so far.
func PlanOf(sub benchmark.Submission) (plan study.Plan, err error) {
	if sub.Plan == "" {
		return plan, nil
	}
	err = json.Unmarshal([]byte(sub.Plan), &plan)
	return plan, err
}

func withPlan(sub benchmark.Submission, plan study.Plan) (benchmark.Submission, error) {
	encoded, err := json.Marshal(plan)
	sub.Plan = string(encoded)
	return sub, err
}

// AcceptStudy checks a study's files and stores them. Bad input gives a *benchmark.Problems and stores nothing.
// As with Accept, the same key with the same request makes one study.
func (s *Service) AcceptStudy(ctx context.Context, upload StudyUpload) (Receipt, error) {
	plan, err := json.Marshal(upload.Plan)
	if err != nil {
		return Receipt{}, err
	}
	identity := []string{"study", string(plan), upload.Contact}
	for _, part := range benchmark.StudyParts() {
		identity = append(identity, upload.Files[part].Digest, upload.Files[part].Encoding)
	}
	add := func(sub benchmark.Submission, hashes requestHashes) error {
		sub.BenchmarkID, sub.Status = benchmark.HolderOf(sub.ID), benchmark.Draft
		sub.Title, sub.ExpiresAt = "A study of "+upload.Files[benchmark.TablePart].Name, time.Now().Add(Retention)
		return s.takeFiles(ctx, sub, upload, uploadedStudy, func(tx *store.Store) (bool, error) {
			return tx.AddStudy(ctx, sub, hashes.key, hashes.request)
		})
	}
	return s.once(ctx, upload.Key, upload.Address, identity, add)
}

// ReplaceTable gives a study new files in place of all that it had. Bad input gives a *benchmark.Problems and changes
// nothing.
func (s *Service) ReplaceTable(ctx context.Context, sub benchmark.Submission, upload StudyUpload) error {
	if err := requireRevisable(sub); err != nil {
		return err
	}
	if err := s.takeFiles(ctx, sub, upload, ReplacedTable, func(*store.Store) (bool, error) { return true, nil }); err != nil {
		return err
	}
	s.dropReleased(context.WithoutCancel(ctx))
	return nil
}

// takeFiles checks an upload and makes it a study's. begin opens the transaction, and says whether there is anything to
// do.
func (s *Service) takeFiles(ctx context.Context, sub benchmark.Submission, upload StudyUpload, action string,
	begin func(tx *store.Store) (bool, error)) error {
	if err := s.submissionLimit().Check(ctx, s.Store, upload.Address); err != nil {
		return err
	}
	change, err := s.checkUpload(ctx, sub, upload)
	if err != nil {
		return err
	}
	// What is refused only in the transaction leaves its upload for a day, so that must be rare.
	if err := s.checkRoomOf(ctx, s.Store, sub.AddressHash, change.growth()); err != nil {
		return err
	}
	// A client that hung up from here on would leave its files stored, and counted in no quota.
	ctx = context.WithoutCancel(ctx)
	var files []benchmark.StudyFile
	var hashes []string
	for part, file := range upload.Files {
		hash, err := s.Publisher.StoreUploadFor(ctx, sub.ID, file)
		if err != nil {
			return err
		}
		files = append(files, benchmark.StudyFile{
			Part: part, Name: file.Name, Encoding: file.Encoding, Hash: hash, Size: file.Size,
		})
		hashes = append(hashes, hash)
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.LockQuota(ctx); err != nil {
			return err
		}
		if goOn, err := begin(tx); !goOn || err != nil {
			return err
		}
		if err := s.submissionLimit().Take(ctx, tx, upload.Address); err != nil {
			return err
		}
		if err := tx.Audit(ctx, benchmark.ActorSubmitter, action, sub.ID, ""); err != nil {
			return err
		}
		if err := s.commitChange(ctx, tx, change); err != nil {
			return err
		}
		if err := tx.ConfirmClaims(ctx, hashes); err != nil {
			return err
		}
		if err := publish.ReleaseStudyFiles(ctx, tx, sub); err != nil {
			return err
		}
		return tx.SetStudyFiles(ctx, sub.ID, files)
	})
}

// BuildStudy checks a study's files against a plan, and queues the scoring of its board. Bad input gives a
// *benchmark.Problems.
func (s *Service) BuildStudy(ctx context.Context, sub benchmark.Submission, plan study.Plan,
	contact, address string) error {
	if err := requireRevisable(sub); err != nil {
		return err
	}
	events, err := s.Store.AuditLogOf(ctx, sub.ID)
	if err != nil {
		return err
	}
	// The first board of an upload was counted when its files came.
	limit, isCounted := s.submissionLimit(), false
	for _, event := range events {
		isCounted = event.Action == uploadedStudy || event.Action == ReplacedTable
	}
	if !isCounted {
		if err := limit.Check(ctx, s.Store, address); err != nil {
			return err
		}
	}
	stored, err := s.openStudy(ctx, sub.ID)
	if err != nil {
		return err
	}
	defer stored.close()
	change, err := s.checkUpload(ctx, sub,
		StudyUpload{Files: stored.files, Plan: &plan, Contact: contact, Address: address})
	if err != nil {
		return err
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.LockQuota(ctx); err != nil {
			return err
		}
		if !isCounted {
			if err := limit.Take(ctx, tx, address); err != nil {
				return err
			}
		}
		return s.commitChange(ctx, tx, change)
	})
}

// KeepPlan stores what an author has typed, unchecked, so that it outlasts a refusal and a new table. It changes no
// board, so a scored study becomes a draft: a review of that board would leave the changes out.
func (s *Service) KeepPlan(ctx context.Context, sub benchmark.Submission, plan study.Plan, contact string) error {
	if err := requireRevisable(sub); err != nil {
		return err
	}
	kept, err := withPlan(sub, plan)
	if err != nil {
		return err
	}
	if checked, err := intake.CheckContact(contact); err == nil {
		kept.Contact = checked
	}
	if sub.Status == benchmark.Scored && kept.Plan != sub.Plan {
		kept.Status = benchmark.Draft
	}
	if moved, err := s.Store.SetStudyPlan(ctx, sub.Status, kept); err != nil || !moved {
		return cmp.Or(err, errMoved)
	}
	return nil
}

// HasPlan reports whether a study now has just this plan, as after the first click of two.
func (s *Service) HasPlan(ctx context.Context, id string, plan study.Plan) (bool, error) {
	sub, err := s.Find(ctx, id)
	if err != nil {
		return false, err
	}
	with, err := withPlan(sub, plan)
	return with.Plan == sub.Plan, err
}

// MayRead counts one reading of a study's stored files towards the far higher limit on uploads that were turned down.
func (s *Service) MayRead(ctx context.Context, address string) error {
	return s.triesLimit().Take(ctx, s.Store, address)
}

// studyChange is a study as it was read, and as it is to be.
type studyChange struct {
	before, after benchmark.Submission
	earlierFiles  []benchmark.StudyFile
	// queue is where it will wait to be scored, or "" for a draft.
	queue store.Queue
}

func (c studyChange) growth() int64 { return c.after.StoredBytes - c.before.StoredBytes }

// commitChange belongs in a transaction that holds the quota's lock.
func (s *Service) commitChange(ctx context.Context, tx *store.Store, change studyChange) error {
	if err := s.checkRoomOf(ctx, tx, change.before.AddressHash, change.growth()); err != nil {
		return err
	}
	sub := change.after
	sub.Status, sub.Reason, sub.ExpiresAt = benchmark.Draft, "", time.Now().Add(Retention)
	if change.queue != "" {
		sub.Status = benchmark.Scoring
	}
	if moved, err := tx.MoveSubmission(ctx, change.before.Status, sub); err != nil || !moved {
		return cmp.Or(err, errMoved)
	}
	// A draft that gets another table is still a draft, so its state does not tell of that.
	if files, err := tx.StudyFiles(ctx, sub.ID); err != nil {
		return err
	} else if !slices.Equal(files, change.earlierFiles) {
		return errMoved
	}
	if err := tx.UpdateStudy(ctx, sub); err != nil || sub.Status == benchmark.Draft {
		return err
	}
	if err := tx.Audit(ctx, benchmark.ActorSubmitter, DescribedTable, sub.ID, ""); err != nil {
		return err
	}
	// The task of its last scoring may not have ended yet, and the queue would take this one for the same.
	if err := tx.FinishTask(ctx, store.ScoreTaskOf(sub.ID)); err != nil {
		return err
	}
	return tx.Enqueue(ctx, store.Task{Name: store.ScoreTask, Subject: sub.ID, Queue: change.queue})
}

// dropReleased deletes the files that a study has just let go of.
func (s *Service) dropReleased(ctx context.Context) {
	if err := s.Store.RemoveReleasedFiles(ctx, s.Blobs.Delete); err != nil {
		s.Log.InfoContext(ctx, "replaced files stay until unused files are next cleared away", "error", err)
	}
}
