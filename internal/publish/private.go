package publish

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// AddPrivately scores a submission and stores its entry, under its EntryID, with no revision, so that nothing public shows it.
// alsoDo runs afterwards in the same transaction, and can undo it.
func (p *Publisher) AddPrivately(ctx context.Context, sub benchmark.Submission, results *intake.Results, alsoDo func(tx *store.Store) error) error {
	frame, err := p.frame(ctx, sub.VersionID)
	if err != nil {
		return err
	}
	entry := store.NewEntry{Upload: sub.Upload}
	entry.Entry = benchmark.Entry{ID: sub.EntryID, BenchmarkID: sub.BenchmarkID, Details: sub.Details}
	entry.Evidence, entry.Samples, entry.Media = results.Evidence, results.Samples, results.Media
	if entry.Fingerprint, err = fingerprint(&entry, nil); err != nil {
		return err
	}
	scored, err := p.score(ctx, frame, results.Samples)
	if err != nil {
		return err
	}
	claimed, err := p.storeFiles(ctx, sub.ID, &entry, nil, results.MediaFiles)
	if err != nil {
		return err
	}
	return p.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.AddEntry(ctx, entry); err != nil {
			return err
		}
		if _, err := tx.AddScoring(ctx, entry.ID, sub.VersionID, scored); err != nil {
			return err
		}
		if err := alsoDo(tx); err != nil {
			return err
		}
		return tx.ConfirmClaims(ctx, claimed)
	})
}

// Admit puts a private entry on its benchmark's board, scoring it again first if there is a newer version or formula.
// alsoDo runs in the same transaction, and can undo it.
func (p *Publisher) Admit(ctx context.Context, entryID string, supersede bool, alsoDo func(tx *store.Store) error) error {
	entry, err := p.Store.Entry(ctx, entryID)
	if err != nil {
		return err
	}
	return retryIfStale(func() error {
		history, onBoard, err := readBoard(ctx, p.Store, entry.BenchmarkID)
		if err != nil {
			return err
		}
		head := history.Head()
		frame, err := p.frame(ctx, head.VersionID)
		if err != nil {
			return err
		}
		if err := p.catchUp(ctx, frame, head, onBoard); err != nil {
			return err
		}
		added := &addition{entry: store.NewEntry{Entry: entry}, supersede: supersede, outcome: &Added{}}
		if added.scoringID, err = p.scoringOn(ctx, frame, head.VersionID, entry); err != nil {
			return err
		}
		planned := &plan{Change: Change{BenchmarkID: entry.BenchmarkID}, head: head, frame: frame, additions: []*addition{added}}
		return p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
			if err := alsoDo(tx); err != nil {
				return err
			}
			return planned.commit(ctx, tx)
		})
	})
}

// markSuperseded tells the submitters of entries that have been replaced.
func markSuperseded(ctx context.Context, tx *store.Store, before, after []store.BoardEntry) error {
	const reason = "A later entry of the same model and variant took its place."
	for _, entry := range before {
		if slices.ContainsFunc(after, hasID(entry.ID)) {
			continue
		}
		if err := endSubmission(ctx, tx, entry.ID, benchmark.Superseded, benchmark.ActorSite, "superseded", reason); err != nil {
			return err
		}
	}
	return nil
}

// endSubmission moves the published submission behind an entry on, if there is one, and logs that either way.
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
		wasListed := false
		for _, revision := range history.Versions() {
			entries, err := tx.BoardEntries(ctx, revision.ID)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(entries, hasID(entryID)) {
				continue
			}
			wasListed = true
			revision.Default = revision.VersionID == history.Head().VersionID
			revision.Cause = benchmark.RetractionOf(entry.Details) + text.Sentence(reason)
			if err := tx.AddRevision(ctx, revision, scoringIDs(slices.DeleteFunc(entries, hasID(entryID)))); err != nil {
				return err
			}
		}
		if !wasListed {
			return benchmark.Errorf(benchmark.Conflict, "this entry is not on the board, so there is nothing to retract")
		}
		return endSubmission(ctx, tx, entryID, benchmark.Withdrawn, maintainer, "retracted", reason)
	})
}
