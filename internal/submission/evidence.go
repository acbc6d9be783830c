package submission

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/sync/semaphore"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/jobs"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/tempfile"
)

// Large entries that are scored at once share memory, counted in hundredths of an entry at the limits. Those that wait for the
// embeddings endpoint have a room of their own, so that a hung one holds up no others.
const wholeEntry = 100

// scoringRun is one attempt to score a submission, and what it must let go of afterwards.
type scoringRun struct {
	*Service
	sub        benchmark.Submission
	thumbnails *media.Thumbnails
	// upload is the stored file, and copied its copy on this machine, if one was needed.
	upload     io.ReadSeekCloser
	uploadSize int64
	copied     *tempfile.File
	// memory is its part of the room. giveRoomBack is nil where it has none.
	room         *semaphore.Weighted
	memory       int64
	giveRoomBack func()
}

func (s *Service) score(ctx context.Context, sub benchmark.Submission) error {
	run := &scoringRun{Service: s, sub: sub, thumbnails: media.NewThumbnails(s.Limits.UnpackDir)}
	defer run.end()
	results, err := run.results(ctx)
	if err != nil {
		return err
	}
	sub.EntryID = benchmark.NewID()
	files := fileBytes(run.uploadSize, run.thumbnails.Size(), results)
	err = s.Publisher.AddPrivately(ctx, sub, results, func(tx *store.Store) error {
		if err := move(ctx, tx, sub, benchmark.Scored, benchmark.ActorSite, "scored", ""); err != nil {
			return err
		}
		return tx.CountScored(ctx, sub.ID, sub.EntryID, files)
	})
	if err == nil {
		s.dropChecked(ctx, sub.Checked)
		return nil
	}
	if errors.Is(context.Cause(ctx), jobs.ErrUnwanted) {
		err = errMoved
	}
	return cmp.Or(s.dropMediaIfPurged(context.WithoutCancel(ctx), sub.ID, results.Media), err)
}

// dropMediaIfPurged deletes the media that scoring has stored for a submission that was purged meanwhile, and then gives errMoved.
func (s *Service) dropMediaIfPurged(ctx context.Context, id string, stored []benchmark.Media) error {
	if _, found, err := s.Store.Submission(ctx, id); found || err != nil {
		return err
	}
	hashes := publish.HashesOf(stored)
	if err := s.Store.ReleaseFiles(ctx, id, hashes, store.LiveClaimsSince()); err != nil {
		return err
	}
	if err := s.Store.RemoveReleasedFiles(ctx, s.Blobs.Delete); err != nil {
		return err
	}
	return cmp.Or(s.Store.ExpectLateWrites(ctx, hashes), errMoved)
}

// dropChecked deletes checked results that no submission names. They need no grace, since no two are alike.
func (s *Service) dropChecked(ctx context.Context, hash string) {
	if err := s.Store.RemoveFileIfUnused(ctx, hash, time.Now().Add(time.Hour), s.Blobs.Delete); err != nil {
		s.Log.InfoContext(ctx, "checked results stay until unused files are next cleared away", "error", err)
	}
}

// results gives what Accept saved. An earlier release saved nothing, and then the upload is checked again.
func (r *scoringRun) results(ctx context.Context) (results *intake.Results, err error) {
	if r.upload, err = r.Blobs.Open(ctx, r.sub.Upload); err != nil {
		return nil, err
	}
	if r.uploadSize, err = r.upload.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	if r.sub.Checked == "" {
		return r.checkAgain(ctx)
	}
	if results, err = r.loadSaved(ctx); err != nil && ctx.Err() == nil {
		r.Log.InfoContext(ctx, "checked results cannot be read, so the upload is checked again", "submission", r.sub.ID, "error", err)
		return r.checkAgain(ctx)
	}
	if err != nil || len(results.Media) == 0 {
		return results, err
	}
	file, err := r.localUpload()
	if err != nil {
		return nil, err
	}
	return results, results.FindMedia(file)
}

func (r *scoringRun) loadSaved(ctx context.Context) (*intake.Results, error) {
	stored, err := r.Blobs.Open(ctx, r.sub.Checked)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stored.Close() }() // it was only read
	saved, err := intake.OpenSaved(stored)
	if err != nil {
		return nil, err
	}
	if saved.IsLarge() {
		if err := r.takeMemory(ctx, int64(saved.Share()*wholeEntry)); err != nil {
			return nil, err
		}
	}
	return saved.Results(ctx, r.thumbnails)
}

func (r *scoringRun) checkAgain(ctx context.Context) (*intake.Results, error) {
	b, err := r.Store.Version(ctx, r.sub.VersionID)
	if err != nil {
		return nil, err
	}
	file, err := r.localUpload()
	if err != nil {
		return nil, err
	}
	file.Encoding = r.sub.Encoding
	check := intake.Check{Thumbnails: r.thumbnails, OnLarge: func() error { return r.takeMemory(ctx, wholeEntry) }}
	return check.ReadResults(ctx, file, b, r.Limits)
}

// takeMemory waits for a part of the run's room, in place of any that it has.
func (r *scoringRun) takeMemory(ctx context.Context, part int64) error {
	r.releaseMemory()
	queue, err := r.Store.QueueOf(ctx, store.ScoreTaskOf(r.sub.ID))
	if err != nil {
		return err
	}
	r.room = r.scoringRoom
	if queue == store.NetworkQueue && r.Tools.AsksEndpoint() {
		r.room = r.networkRoom
	}
	part = min(part, wholeEntry)
	if err := r.room.Acquire(ctx, part); err != nil {
		return err
	}
	r.memory, r.giveRoomBack = part, r.MakeRoom()
	return nil
}

func (r *scoringRun) releaseMemory() {
	if r.giveRoomBack != nil {
		r.giveRoomBack()
		r.room.Release(r.memory)
	}
	r.memory, r.giveRoomBack = 0, nil
}

// localUpload copies the upload unless it lies on this machine, since a zip is read out of order.
func (r *scoringRun) localUpload() (file intake.File, err error) {
	if local, ok := r.upload.(tempfile.Local); ok {
		return intake.File{Name: r.sub.FileName, Content: local, Size: r.uploadSize}, nil
	}
	if _, err := r.upload.Seek(0, io.SeekStart); err != nil {
		return file, err
	}
	if r.copied, err = tempfile.Spool(r.Limits.UnpackDir, r.upload); err != nil {
		return file, err
	}
	return intake.Spooled(r.sub.FileName, r.copied), nil
}

func (r *scoringRun) end() {
	r.releaseMemory()
	r.thumbnails.Close()
	if r.upload != nil {
		_ = r.upload.Close() // it was only read
	}
	if r.copied != nil {
		r.copied.Close()
	}
}
