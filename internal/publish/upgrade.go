package publish

import (
	"context"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// isUpgrade reports whether the plan is an import that brings a new version of a benchmark which the site has.
func (p *plan) isUpgrade() bool { return p.Once && p.newVersion && p.head.ID != 0 }

// stillOn keeps those entries that are on a board.
func stillOn(board []store.BoardEntry, entries []store.PublishedEntry) []store.PublishedEntry {
	return lists.Filter(entries, func(entry store.PublishedEntry) bool { return slices.ContainsFunc(board, hasID(entry.ID)) })
}

// importedBefore lists the entries of a model and variant that earlier imports made.
func (p *plan) importedBefore(details benchmark.Details) []store.PublishedEntry {
	return lists.Filter(p.published, func(entry store.PublishedEntry) bool { return entry.Imported && entry.SameRow(details) })
}

// rescoreTheRest scores the entries that an upgrade leaves on the board on its version.
func (p *Publisher) rescoreTheRest(ctx context.Context, planned *plan) error {
	planned.rescored = map[string]*scoring.Scoring{}
	for _, entry := range lists.Filter(planned.onBoard, hasSamples) {
		if slices.ContainsFunc(planned.additions, func(a *addition) bool { return a.replaces(entry) }) {
			continue
		}
		scored, err := p.rescoreStored(ctx, planned.frame, entry.Entry)
		if err != nil {
			return err
		}
		planned.rescored[entry.ID] = scored
		obstacles := planned.frame.Obstacles(&board.Entry{Entry: entry.Entry, Tallies: scored.Tallies, Unfit: scored.Unfit})
		if len(obstacles) > 0 {
			planned.unranked = append(planned.unranked, entry.Name())
			p.progressf("%s: %s has no rank on the new version. %s", planned.BenchmarkID, entry.Name(), strings.Join(obstacles, " "))
		}
	}
	return nil
}

// commitUpgrade moves the entries that stay to the new version, and carries over what maintainers have done.
// It gives the board's entries, and sentences for the revision's cause.
func (p *plan) commitUpgrade(ctx context.Context, tx *store.Store, versionID int64) ([]store.BoardEntry, string, error) {
	entries := slices.Clone(p.onBoard)
	for i, entry := range entries {
		if scored := p.rescored[entry.ID]; scored != nil {
			scoringID, err := tx.AddScoring(ctx, entry.ID, versionID, scored)
			if err != nil {
				return nil, "", err
			}
			entries[i].ScoringID = scoringID
		}
	}
	if err := p.keepHidden(ctx, tx); err != nil {
		return nil, "", err
	}
	reopened, err := p.reopenCorrections(ctx, tx)
	if err != nil {
		return nil, "", err
	}
	p.outcome.Reopened = reopened
	cause := rescoredCause(len(p.rescored))
	if len(p.unranked) > 0 {
		cause += " It does not rank " + text.JoinSome(p.unranked, 5) + "."
	}
	if reopened > 0 {
		cause += " It does not yet include " + text.Count(reopened, "earlier correction") + " by readers."
	}
	return entries, cause, nil
}

// keepHidden hides in each new entry what is hidden in those that it replaces.
func (p *plan) keepHidden(ctx context.Context, tx *store.Store) error {
	hidden, err := tx.Hidden(ctx)
	if err != nil {
		return err
	}
	for part := range hidden {
		heir := lists.Find(p.additions, func(a *addition) bool { return slices.Contains(a.succeeds, part.EntryID) })
		if heir == nil {
			continue
		}
		part.EntryID = heir.entry.ID
		if err := tx.SetHidden(ctx, part, true); err != nil {
			return err
		}
	}
	return nil
}

// reopenCorrections makes the corrections that went into earlier versions wait for a version again, since an import is
// made from the authors' files alone. It counts them.
func (p *plan) reopenCorrections(ctx context.Context, tx *store.Store) (int, error) {
	released, err := releasedCorrections(ctx, tx, p.BenchmarkID)
	if err != nil {
		return 0, err
	}
	return len(released), reopen(ctx, tx, released, "the imported version "+p.Version.Version+" does not.")
}
