package publish

import (
	"context"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// commit stores a plan on the board as it stands now, which may be later than the one it was made against.
func (p *plan) commit(ctx context.Context, tx *store.Store) error {
	history, before, err := readBoard(ctx, tx, p.BenchmarkID)
	if err != nil {
		return err
	}
	head := history.Head()
	if head.VersionID != p.head.VersionID {
		return errStale
	}
	// Whether an entry that was published before still stands, and what an import replaces, was judged on the board as it was.
	dependsOnEntries := p.Once || slices.ContainsFunc(p.additions, func(a *addition) bool { return a.earlier != "" })
	if head.ID != p.head.ID && dependsOnEntries {
		return errStale
	}
	if err := p.checkFormula(ctx, tx, head, before); err != nil {
		return err
	}
	next := benchmark.Revision{BenchmarkID: p.BenchmarkID, VersionID: head.VersionID, Default: true}
	if p.newVersion {
		if !p.isUpgrade() && slices.ContainsFunc(before, hasSamples) {
			return errStale // an entry came meanwhile, and must be scored on this version first
		}
		next.Cause = addedCause(p.Version)
		if next.VersionID, err = tx.AddVersion(ctx, p.Version, p.Demo, next.Cause); err != nil {
			return err
		}
	}
	for _, added := range p.additions {
		if err := added.commit(ctx, tx, next.VersionID); err != nil {
			return err
		}
	}
	if err := p.carryReportedBack(ctx, tx, history, next.VersionID); err != nil {
		return err
	}
	after := slices.Clone(before)
	if p.isUpgrade() {
		var upgraded string
		if after, upgraded, err = p.commitUpgrade(ctx, tx, next.VersionID); err != nil {
			return err
		}
		next.Cause += upgraded
	}
	after, cause := withAdditions(after, p.additions)
	if err := markSuperseded(ctx, tx, before, after); err != nil {
		return err
	}
	for _, added := range p.additions {
		added.outcome.Twin = slices.ContainsFunc(after, added.rivals)
	}
	next.Cause = strings.TrimSpace(next.Cause + " " + cause)
	return tx.AddRevision(ctx, next, scoringIDs(after))
}

// checkFormula fails where the board, as it stands now, was scored by another formula than the plan's entries.
func (p *plan) checkFormula(ctx context.Context, tx *store.Store, head benchmark.Revision, entries []store.BoardEntry) error {
	if !p.newVersion && !slices.ContainsFunc(p.additions, func(a *addition) bool { return !a.entry.IsReported() }) {
		return nil // papers' figures depend on no formula
	}
	if !p.newVersion && isOutdated(p.frame, head, entries) {
		return errStale
	}
	return refuseIfNewer(ctx, tx, p.frame, head)
}

func (a *addition) commit(ctx context.Context, tx *store.Store, versionID int64) error {
	if a.scoringID != 0 {
		return nil // a private entry is stored already
	}
	earlier, err := lastPublished(ctx, tx, a.entry.BenchmarkID, &a.entry)
	if err != nil {
		return err
	}
	if earlier != a.earlier {
		return errStale
	}
	if err := tx.AddEntry(ctx, a.entry); err != nil {
		return err
	}
	a.scoringID, err = tx.AddScoring(ctx, a.entry.ID, versionID, a.scoring)
	return err
}

// rivals reports whether an entry is another one of the same kind, model and variant.
func (a *addition) rivals(other store.BoardEntry) bool {
	sameKind := other.IsReported() == a.entry.IsReported()
	return sameKind && other.ID != a.entry.ID && other.SameRow(a.entry.Details)
}

// replaces reports whether an entry leaves the board when this one comes.
func (a *addition) replaces(other store.BoardEntry) bool {
	return a.supersede && a.rivals(other) || slices.Contains(a.succeeds, other.ID)
}

// carryReportedBack lists new reported figures on the earlier versions too: they depend on no version.
func (p *plan) carryReportedBack(ctx context.Context, tx *store.Store, history benchmark.History, defaultVersionID int64) error {
	reported := lists.Filter(p.additions, func(a *addition) bool { return a.entry.IsReported() })
	for _, revision := range history.Versions() {
		if revision.VersionID == defaultVersionID || len(reported) == 0 {
			continue
		}
		entries, err := tx.BoardEntries(ctx, revision.ID)
		if err != nil {
			return err
		}
		entries, revision.Cause = withAdditions(entries, reported)
		revision.Default = false
		if err := tx.AddRevision(ctx, revision, scoringIDs(entries)); err != nil {
			return err
		}
	}
	return nil
}

// replacementOpening begins the last sentence of a cause, where entries took the place of others.
const replacementOpening = "They replace the earlier ones for "

// withAdditions puts additions on a board, and says in words what that did.
func withAdditions(entries []store.BoardEntry, additions []*addition) ([]store.BoardEntry, string) {
	var scored, reported, replaced, sentences []string
	for _, added := range additions {
		if slices.ContainsFunc(entries, added.replaces) {
			added.outcome.Replaced = true
			entries = slices.DeleteFunc(entries, added.replaces)
			replaced = append(replaced, added.entry.Name())
		}
		entries = append(entries, store.BoardEntry{Entry: added.entry.Entry, ScoringID: added.scoringID})
		if added.entry.IsReported() {
			reported = append(reported, added.entry.Name())
		} else {
			scored = append(scored, added.entry.Name())
		}
	}
	say := func(opening string, names []string) {
		const maxNamed = 8
		if len(names) > 0 {
			sentences = append(sentences, opening+text.JoinSome(names, maxNamed)+".")
		}
	}
	say("Results were added for ", scored)
	say("Reported figures were added for ", reported)
	say(replacementOpening, replaced)
	return entries, strings.Join(sentences, " ")
}

func scoringIDs(entries []store.BoardEntry) []int64 {
	return lists.Map(entries, func(entry store.BoardEntry) int64 { return entry.ScoringID })
}

// readBoard reads a benchmark's history and the entries on its default board.
func readBoard(ctx context.Context, s *store.Store, benchmarkID string) (benchmark.History, []store.BoardEntry, error) {
	history, err := s.History(ctx, benchmarkID)
	if err != nil {
		return nil, nil, err
	}
	entries, err := s.BoardEntries(ctx, history.Head().ID)
	return history, entries, err
}

func hasID(id string) func(store.BoardEntry) bool {
	return func(entry store.BoardEntry) bool { return entry.ID == id }
}
