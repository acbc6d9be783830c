package catalog

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// purges is all that were ever made, oldest first.
type purges []benchmark.Purge

func (p purges) last() (id int64) {
	if len(p) == 0 {
		return 0
	}
	return p[len(p)-1].ID
}

func (p purges) from(revision benchmark.Revision) []benchmark.Purge {
	return lists.Filter(p, func(purge benchmark.Purge) bool {
		return purge.BenchmarkID == revision.BenchmarkID && slices.Contains(purge.Revisions, revision.Number)
	})
}

// countOn sets each revision's Removed.
func (p purges) countOn(revisions benchmark.History) {
	for i, revision := range revisions {
		revisions[i].Removed = len(p.from(revision))
	}
}

// Removals lists the purges that took an entry from a revision.
func (s *Snapshot) Removals(revision benchmark.Revision) []benchmark.Purge {
	if revision.Removed == 0 {
		return nil
	}
	return s.purges.from(revision)
}

// RefusePurged gives the public note of a purged entry, as an error, if any of some ids is one's.
// That an entry was purged which was never public is not told.
func (s *Snapshot) RefusePurged(entryIDs ...string) error {
	for _, purge := range s.purges {
		if purge.WasPublic() && slices.Contains(entryIDs, purge.EntryID) {
			return goneBy(purge)
		}
	}
	return nil
}

// RefusePurgedSubmission is RefusePurged for the submission that an entry came from.
func (s *Snapshot) RefusePurgedSubmission(id string) error {
	for _, purge := range s.purges {
		if purge.WasPublic() && id != "" && purge.SubmissionID == id {
			return goneBy(purge)
		}
	}
	return nil
}

func goneBy(purge benchmark.Purge) error {
	return benchmark.Errorf(benchmark.Gone, "a maintainer removed this entry from every revision on %s. Reason: %s",
		purge.CreatedAt.Format("2 January 2006"), purge.Reason)
}
