package publish

import (
	"context"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// commit stores a plan on the board as it stands now, which may be later than the one it was made against.
func (p *plan) commit(ctx context.Context, tx *store.Store) error {
	history, err := tx.History(ctx, p.BenchmarkID)
	if err != nil {
		return err
	}
	head := history.Head()
	if head.VersionID != p.head.VersionID {
		return errStale
	}
	// Whether an entry that was published before still stands was judged on the board as it was.
	if head.ID != p.head.ID && slices.ContainsFunc(p.additions, func(a *addition) bool { return a.earlier != "" }) {
		return errStale
	}
	places, err := tx.BoardEntries(ctx, head.ID)
	if err != nil {
		return err
	}
	next := benchmark.Revision{BenchmarkID: p.BenchmarkID, VersionID: head.VersionID, Default: true}
	var causes []string
	if p.newVersion {
		if slices.ContainsFunc(places, hasSamples) {
			return errStale // an entry came meanwhile, and must be scored on this version first
		}
		causes = append(causes, addedCause(p.Version))
		if next.VersionID, err = tx.AddVersion(ctx, p.Version, p.Demo, causes[0]); err != nil {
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
	before := slices.Clone(places)
	places, cause := place(places, p.additions)
	if err := markSuperseded(ctx, tx, before, places); err != nil {
		return err
	}
	for _, added := range p.additions {
		added.outcome.Twin = slices.ContainsFunc(places, added.rivals)
	}
	next.Cause = strings.TrimSpace(strings.Join(append(causes, cause), " "))
	return tx.AddRevision(ctx, next, scoringIDs(places))
}

func (a *addition) commit(ctx context.Context, tx *store.Store, versionID int64) error {
	earlier, err := tx.PublishedEntry(ctx, a.entry.BenchmarkID, a.entry.Fingerprint)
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

// rivals reports whether another entry of the same kind, model and variant holds a place.
func (a *addition) rivals(other store.BoardEntry) bool {
	return other.ID != a.entry.ID && other.SameRow(a.entry.Details) && (other.Evidence == benchmark.Reported) == (a.entry.Evidence == benchmark.Reported)
}

// carryReportedBack lists new reported figures on the earlier versions too: they depend on no version.
func (p *plan) carryReportedBack(ctx context.Context, tx *store.Store, history benchmark.History, defaultVersionID int64) error {
	reports := slices.DeleteFunc(slices.Clone(p.additions), func(a *addition) bool { return a.entry.Evidence != benchmark.Reported })
	for _, revision := range history.Versions() {
		if revision.VersionID == defaultVersionID || len(reports) == 0 {
			continue
		}
		places, err := tx.BoardEntries(ctx, revision.ID)
		if err != nil {
			return err
		}
		places, revision.Cause = place(places, reports)
		revision.Default = false
		if err := tx.AddRevision(ctx, revision, scoringIDs(places)); err != nil {
			return err
		}
	}
	return nil
}

// place puts additions on a board, and says in words what that did.
func place(places []store.BoardEntry, additions []*addition) ([]store.BoardEntry, string) {
	var scored, reported, replaced, sentences []string
	for _, added := range additions {
		if added.supersede && slices.ContainsFunc(places, added.rivals) {
			added.outcome.Replaced = true
			places, replaced = slices.DeleteFunc(places, added.rivals), append(replaced, added.entry.Name())
		}
		places = append(places, store.BoardEntry{Entry: added.entry.Entry, ScoringID: added.scoringID})
		if added.entry.Evidence == benchmark.Reported {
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
	say("They replace the earlier ones for ", replaced)
	return places, strings.Join(sentences, " ")
}

func scoringIDs(places []store.BoardEntry) []int64 {
	ids := make([]int64, len(places))
	for i, place := range places {
		ids[i] = place.ScoringID
	}
	return ids
}
