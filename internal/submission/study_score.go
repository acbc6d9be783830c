package submission

import (
	"cmp"
	"context"
	"errors"
	"io"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/jobs"
	"cultureboard/internal/lists"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/tempfile"
)

// storedStudy is a study's files, open for reading.
type storedStudy struct {
	files   map[benchmark.StudyPart]intake.File
	closers []func()
}

func (s *storedStudy) close() {
	for _, closeOne := range s.closers {
		closeOne()
	}
}

func (s *Service) openStudy(ctx context.Context, id string) (*storedStudy, error) {
	listed, err := s.Store.StudyFiles(ctx, id)
	if err != nil {
		return nil, err
	}
	stored := &storedStudy{files: map[benchmark.StudyPart]intake.File{}}
	for _, file := range listed {
		content, err := s.openLocally(ctx, file.Hash, stored)
		if err != nil {
			stored.close()
			return nil, err
		}
		stored.files[file.Part] = intake.File{
			Name: file.Name, Content: content, Size: file.Size, Encoding: file.Encoding,
		}
	}
	return stored, nil
}

// openLocally copies a file unless it lies on this machine, since a zip is read out of order.
func (s *Service) openLocally(ctx context.Context, hash string, into *storedStudy) (io.ReaderAt, error) {
	content, err := s.Blobs.Open(ctx, hash)
	if err != nil {
		return nil, err
	}
	into.closers = append(into.closers, func() { _ = content.Close() }) // it was only read
	if local, ok := content.(tempfile.Local); ok {
		return local, nil
	}
	copied, err := tempfile.Spool(s.Limits.UnpackDir, content)
	if err != nil {
		return nil, err
	}
	into.closers = append(into.closers, copied.Close)
	return copied, nil
}

// scoreStudy reads a study's files by its plan, and gives it the board that they make.
func (s *Service) scoreStudy(ctx context.Context, sub benchmark.Submission) error {
	run := &scoringRun{Service: s, sub: sub, thumbnails: media.NewThumbnails(s.Limits.UnpackDir)}
	defer run.end()
	plan, err := PlanOf(sub)
	if err != nil {
		return err
	}
	stored, err := s.openStudy(ctx, sub.ID)
	if err != nil {
		return err
	}
	defer stored.close()
	check := intake.Check{Thumbnails: run.thumbnails, OnLarge: func() error { return run.takeMemory(ctx, wholeEntry) }}
	read, err := study.Read(ctx, check, filesOf(stored.files), plan, s.Limits)
	if err != nil {
		return err
	}
	entries := lists.Map(read.Entries, func(entry study.Entry) publish.Entry {
		entry.Details.Judge = cmp.Or(entry.Details.Judge, entry.Results.Judge)
		return publish.Entry{Details: entry.Details, Results: entry.Results}
	})
	sub.Warnings = read.Warnings
	files := studyFileBytes(StudyUpload{Files: stored.files}.size(), run.thumbnails.Size(), read)
	first := func(tx *store.Store) error {
		return move(ctx, tx, sub, benchmark.Scored, benchmark.ActorSite, "scored", "")
	}
	last := func(tx *store.Store) error {
		if err := tx.UpdateStudy(ctx, sub); err != nil {
			return err
		}
		return tx.CountScored(ctx, sub.ID, "", files)
	}
	if err = s.Publisher.SetStudy(ctx, sub, read.Benchmark, entries, first, last); err == nil {
		s.dropReleased(ctx)
		return nil
	}
	if errors.Is(context.Cause(ctx), jobs.ErrUnwanted) {
		err = errMoved
	}
	return cmp.Or(s.dropMediaIfPurged(context.WithoutCancel(ctx), sub.ID, mediaOf(read)), err)
}
