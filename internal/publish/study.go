package publish

import (
	"context"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

const contributedCause = "The benchmark was contributed as a study, and a maintainer approved it."

// SetStudy scores a study's entries, and stores them and their version with no revision, in place of any that it had.
// first runs at the start of the same transaction, and last at its end. Either can undo it.
func (p *Publisher) SetStudy(ctx context.Context, sub benchmark.Submission, b *benchmark.Benchmark, entries []Entry,
	first, last func(tx *store.Store) error) error {
	frame, err := board.NewFrame(b)
	if err != nil {
		return err
	}
	stored, scorings := make([]store.NewEntry, len(entries)), make([]*scoring.Scoring, len(entries))
	var claimed []string
	for i, given := range entries {
		entry, results := &stored[i], given.Results
		entry.Entry = benchmark.Entry{
			ID: benchmark.NewID(), BenchmarkID: sub.BenchmarkID, Details: given.Details, Evidence: results.Evidence,
		}
		entry.StudyID, entry.Samples, entry.Media = sub.ID, results.Samples, results.Media
		entry.Fingerprint, err = fingerprint(entry, nil)
		if err != nil {
			return err
		}
		scorings[i], err = p.score(ctx, frame, results.Samples)
		if err != nil {
			return err
		}
		hashes, err := p.storeFiles(ctx, sub.ID, entry, nil, results.MediaFiles)
		if err != nil {
			return err
		}
		claimed = append(claimed, hashes...)
	}
	return p.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := first(tx); err != nil {
			return err
		}
		if err := tx.ConfirmClaims(ctx, claimed); err != nil {
			return err
		}
		if err := ReleaseStudyFiles(ctx, tx, sub); err != nil {
			return err
		}
		versionID, err := tx.SetStudyVersion(ctx, sub.ID, b, contributedCause)
		if err != nil {
			return err
		}
		for i, entry := range stored {
			if err := tx.AddEntry(ctx, entry); err != nil {
				return err
			}
			if _, err := tx.AddScoring(ctx, entry.ID, versionID, scorings[i]); err != nil {
				return err
			}
		}
		return last(tx)
	})
}

// ReleaseStudyFiles ends a study's claims on its files, in the transaction that replaces some of them. Those that are
// then unused can be deleted at once, so that replacing a table is no way round the quota.
func ReleaseStudyFiles(ctx context.Context, tx *store.Store, sub benchmark.Submission) error {
	files, err := tx.FilesOfStudy(ctx, sub.ID, sub.BenchmarkID)
	if err != nil {
		return err
	}
	return tx.ReleaseFiles(ctx, sub.ID, files, time.Now().Add(-time.Hour))
}

// AdmitStudy makes a study's benchmark public with all of its entries, in one revision. They are scored again first if
// there is a newer formula. alsoDo runs in the same transaction, and can undo it.
func (p *Publisher) AdmitStudy(ctx context.Context, sub benchmark.Submission,
	alsoDo func(tx *store.Store) error) error {
	frame, err := p.frame(ctx, sub.VersionID)
	if err != nil {
		return err
	}
	entries, err := p.Store.StudyEntries(ctx, sub.ID)
	if err != nil {
		return err
	}
	additions := make([]*addition, len(entries))
	for i, entry := range entries {
		additions[i] = &addition{entry: store.NewEntry{Entry: entry.Entry}, outcome: &Added{}}
		additions[i].scoringID, err = p.scoringOn(ctx, frame, sub.VersionID, entry.Entry)
		if err != nil {
			return err
		}
	}
	onBoard, added := withAdditions(nil, additions)
	id := frame.Benchmark.ID
	return p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		if err := alsoDo(tx); err != nil {
			return err
		}
		if taken, err := tx.IsBenchmarkIDTaken(ctx, id); err != nil {
			return err
		} else if taken {
			return benchmark.Errorf(benchmark.Conflict,
				"another benchmark has taken the id %s since this study was sent; reject it, and ask its author for another id", id)
		}
		if err := tx.AdoptStudy(ctx, sub.ID, id); err != nil {
			return err
		}
		first := benchmark.Revision{
			BenchmarkID: id, VersionID: sub.VersionID, Default: true, Cause: contributedCause + " " + added,
		}
		return tx.AddRevision(ctx, first, scoringIDs(onBoard))
	})
}
