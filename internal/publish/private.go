package publish

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Within is more work for the transaction of a change. An error from it undoes the whole.
type Within func(tx *store.Store) error

// AddPrivately scores an entry on a version and stores it with no revision, so that nothing public shows it.
// Of the entry it reads ID, BenchmarkID, Details and Upload.
func (p *Publisher) AddPrivately(ctx context.Context, entry store.NewEntry, versionID int64, results *intake.Results, within Within) error {
	frame, err := p.frame(ctx, versionID)
	if err != nil {
		return err
	}
	entry.Evidence, entry.Samples, entry.Media = results.Evidence, results.Samples, results.Media
	if entry.Fingerprint, err = fingerprint(&entry, nil); err != nil {
		return err
	}
	scored, err := Score(ctx, frame, results.Samples, p.Tools)
	if err != nil {
		return err
	}
	if err := p.keepFiles(ctx, &entry, nil, results.MediaFiles); err != nil {
		return err
	}
	return p.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := within(tx); err != nil {
			return err
		}
		if err := tx.AddEntry(ctx, entry); err != nil {
			return err
		}
		_, err := tx.AddScoring(ctx, entry.ID, versionID, scored)
		return err
	})
}

// Admit puts a private entry on its benchmark's board, scoring it again first if there is a newer version.
func (p *Publisher) Admit(ctx context.Context, entryID string, supersede bool, within Within) error {
	entry, err := p.Store.Entry(ctx, entryID)
	if err != nil {
		return err
	}
	return untilFresh(func() error {
		history, err := p.Store.History(ctx, entry.BenchmarkID)
		if err != nil {
			return err
		}
		versionID := history.Head().VersionID
		frame, err := p.frame(ctx, versionID)
		if err != nil {
			return err
		}
		added := &addition{entry: store.NewEntry{Entry: entry}, supersede: supersede, outcome: &Added{}}
		if added.scoringID, err = p.scoringOn(ctx, frame, versionID, entry); err != nil {
			return err
		}
		return p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
			if err := within(tx); err != nil {
				return err
			}
			history, before, err := standing(ctx, tx, entry.BenchmarkID)
			if err != nil {
				return err
			}
			if history.Head().VersionID != versionID {
				return errStale
			}
			after, cause := place(slices.Clone(before), []*addition{added})
			if err := markSuperseded(ctx, tx, before, after); err != nil {
				return err
			}
			return tx.AddRevision(ctx, benchmark.Revision{BenchmarkID: entry.BenchmarkID, VersionID: versionID, Default: true, Cause: cause}, scoringIDs(after))
		})
	})
}

// markSuperseded tells the submitters of entries that have lost their place.
func markSuperseded(ctx context.Context, tx *store.Store, before, after []store.BoardEntry) error {
	for _, place := range before {
		if slices.ContainsFunc(after, func(kept store.BoardEntry) bool { return kept.ID == place.ID }) {
			continue
		}
		if err := endSubmission(ctx, tx, place.ID, benchmark.Superseded, benchmark.ActorSite, "superseded", "A later entry of the same model and variant took its place."); err != nil {
			return err
		}
	}
	return nil
}

// endSubmission moves the published submission behind an entry on, if there is one, and logs the act either way.
func endSubmission(ctx context.Context, tx *store.Store, entryID string, to benchmark.Status, actor, action, reason string) error {
	submission, found, err := tx.SubmissionOfEntry(ctx, entryID)
	if err != nil {
		return err
	}
	if !found {
		return tx.Audit(ctx, actor, action, entryID, reason)
	}
	submission.Status, submission.Reason = to, reason
	if _, err := tx.MoveSubmission(ctx, benchmark.Published, submission); err != nil {
		return err
	}
	return tx.Audit(ctx, actor, action, submission.ID, reason)
}

// Retract takes an entry off the board of every version, with a public reason. Cited revisions keep it.
func (p *Publisher) Retract(ctx context.Context, entryID, maintainer, reason string) error {
	entry, err := p.Store.Entry(ctx, entryID)
	if err != nil {
		return err
	}
	return p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		history, err := tx.History(ctx, entry.BenchmarkID)
		if err != nil {
			return err
		}
		stood := false
		for _, revision := range history.Versions() {
			places, err := tx.BoardEntries(ctx, revision.ID)
			if err != nil {
				return err
			}
			kept := slices.DeleteFunc(slices.Clone(places), func(place store.BoardEntry) bool { return place.ID == entryID })
			if len(kept) == len(places) {
				continue
			}
			stood, revision.Default = true, revision.VersionID == history.Head().VersionID
			revision.Cause = entry.Name() + " was retracted: " + text.Sentence(reason)
			if err := tx.AddRevision(ctx, revision, scoringIDs(kept)); err != nil {
				return err
			}
		}
		if !stood {
			return benchmark.Errorf(benchmark.Conflict, "this entry is not on the board, so there is nothing to retract")
		}
		return endSubmission(ctx, tx, entryID, benchmark.Withdrawn, maintainer, "retracted", reason)
	})
}
