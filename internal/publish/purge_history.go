package publish

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// rewriteHistory takes an erased entry's name out of the causes of revisions, and adds a revision that tells of the purge.
func (p Purgeable) rewriteHistory(ctx context.Context, tx *store.Store, purge benchmark.Purge) error {
	history, entries, err := readBoard(ctx, tx, purge.BenchmarkID)
	if err != nil {
		return err
	}
	// stoodBefore says, by version, whether the entry was on its latest revision so far.
	stoodBefore := map[int64]bool{}
	for _, revision := range history {
		stands, stood := slices.Contains(purge.Revisions, revision.Number), stoodBefore[revision.VersionID]
		stoodBefore[revision.VersionID] = stands
		// Other causes with the same name are about another entry.
		cause := revision.Cause
		if stands && !stood {
			cause = withoutName(cause, p.Name())
		} else if stood && !stands && strings.HasPrefix(cause, benchmark.RetractionOf(p.Entry.Details)) {
			cause = "An entry was retracted, and later removed."
		}
		if cause == revision.Cause {
			continue
		}
		if err := tx.RewriteCause(ctx, revision.ID, cause); err != nil {
			return err
		}
	}
	next := history.Head()
	next.Cause = purgeCause(purge)
	return tx.AddRevision(ctx, next, scoringIDs(entries))
}

// withoutName replaces a name where it is a whole item in a cause's list of entries, and so not where it is part of another's.
func withoutName(cause, name string) string {
	const removed = "an entry that was later removed"
	item := regexp.MustCompile(`( for |It does not rank |, | and )` + regexp.QuoteMeta(name) + `(, | and |\. |\.$)`)
	// Neighbours share the words between them, so a list that has the name twice takes a second pass.
	for range 2 {
		cause = item.ReplaceAllString(cause, "${1}"+removed+"${2}")
	}
	// The entries that it replaced were not removed. Their name is its own, so that cannot stay either.
	if added, replaced, found := strings.Cut(cause, replacementOpening); found {
		return added + replacementOpening + strings.ReplaceAll(replaced, removed, "the removed entry’s model")
	}
	return cause
}

func purgeCause(purge benchmark.Purge) string {
	first, last := purge.Revisions[0], purge.Revisions[len(purge.Revisions)-1]
	if first == last {
		return fmt.Sprintf("An entry was removed from revision %d: %s", first, purge.Reason)
	}
	return fmt.Sprintf("An entry was removed from revisions %d to %d: %s", first, last, purge.Reason)
}
