package submission

import (
	"context"
	"io"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
	"cultureboard/internal/tempfile"
)

func (s *Service) score(ctx context.Context, sub benchmark.Submission) error {
	b, err := s.Store.Version(ctx, sub.VersionID)
	if err != nil {
		return err
	}
	return s.withUpload(ctx, sub, func(file intake.File) error {
		results, err := intake.ReadResults(file, b, s.Limits)
		if err != nil {
			return err
		}
		sub.EntryID = benchmark.NewID()
		entry := store.NewEntry{Upload: sub.Upload}
		entry.Entry = benchmark.Entry{ID: sub.EntryID, BenchmarkID: sub.BenchmarkID, Details: sub.Details}
		return s.Publisher.AddPrivately(ctx, entry, sub.VersionID, results, func(tx *store.Store) error {
			return move(ctx, tx, sub, benchmark.Scored, benchmark.ActorSite, "scored", "")
		})
	})
}

func (s *Service) withUpload(ctx context.Context, sub benchmark.Submission, work func(intake.File) error) (err error) {
	stored, err := s.Blobs.Open(ctx, sub.Upload)
	if err != nil {
		return err
	}
	defer func() { _ = stored.Close() }() // it was only read
	// A zip is read out of order, which is slow unless it lies on this machine.
	if local, ok := stored.(tempfile.Local); ok {
		size, err := stored.Seek(0, io.SeekEnd)
		if err != nil {
			return err
		}
		return work(intake.File{Name: sub.FileName, Content: local, Size: size})
	}
	copied, err := tempfile.Spool("", stored)
	if err != nil {
		return err
	}
	defer copied.Close()
	return work(intake.Spooled(sub.FileName, copied))
}
