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

// countOn sets each revision's Removed.
func (p purges) countOn(revisions benchmark.History) {
	type place struct {
		benchmarkID string
		number      int
	}
	removed := map[place]int{}
	for _, purge := range p {
		for _, number := range purge.Revisions {
			removed[place{purge.BenchmarkID, number}]++
		}
	}
	for i, revision := range revisions {
		revisions[i].Removed = removed[place{revision.BenchmarkID, revision.Number}]
	}
}

// Removals lists the purges that took an entry from a revision.
func (s *Snapshot) Removals(revision benchmark.Revision) []benchmark.Purge {
	if revision.Removed == 0 {
		return nil
	}
	return lists.Filter(s.purges, func(purge benchmark.Purge) bool {
		return purge.BenchmarkID == revision.BenchmarkID && slices.Contains(purge.Revisions, revision.Number)
	})
}

// RefusePurged gives the public note of a purged entry, as an error, if any of some ids is one's.
func (s *Snapshot) RefusePurged(entryIDs ...string) error {
	return s.purges.refuse(func(purge benchmark.Purge) bool {
		// A study's purge has no entry, and nor has an address that names none.
		return purge.EntryID != "" && slices.Contains(entryIDs, purge.EntryID)
	})
}

// RefusePurgedSubmission is RefusePurged for the submission that an entry came from.
func (s *Snapshot) RefusePurgedSubmission(id string) error {
	return s.purges.refuse(func(purge benchmark.Purge) bool { return id != "" && purge.SubmissionID == id })
}

// RefusePurgedBenchmark is RefusePurged for a benchmark that went with its study.
func (s *Snapshot) RefusePurgedBenchmark(id string) error {
	return s.purges.refuse(func(purge benchmark.Purge) bool { return id != "" && purge.WholeBenchmark == id })
}

// refuse does not tell that an entry was purged which was never public.
func (p purges) refuse(isMeant func(benchmark.Purge) bool) error {
	for _, purge := range p {
		if !purge.WasPublic() || !isMeant(purge) {
			continue
		}
		removed := "this entry from every revision"
		if purge.WholeBenchmark != "" {
			removed = "this benchmark and all of its entries"
		}
		return benchmark.Errorf(benchmark.Gone, "a maintainer removed %s on %s. Reason: %s",
			removed, purge.CreatedAt.Format("2 January 2006"), purge.Reason)
	}
	return nil
}
