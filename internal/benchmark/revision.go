package benchmark

import (
	"slices"
	"time"
)

// Revision is one state of a benchmark's board. Revisions are only ever added, and all public reads go through one.
type Revision struct {
	ID          int64
	BenchmarkID string
	// Number counts the benchmark's revisions from 1.
	Number    int
	VersionID int64
	Version   string
	// Formula is the formula number that all of its entries were scored by. It is 0 where none has samples.
	Formula int
	// Default is false for a change to the board of a version that has been replaced.
	Default bool
	Demo    bool
	// Contributed marks a benchmark that came as a study.
	Contributed bool
	Cause       string
	CreatedAt   time.Time
	// Removed counts the entries that have since been purged from it. Only a snapshot's revisions have it.
	Removed int
}

// RetractionOf is how the Cause of an entry's retraction starts. Stored causes are known by it, so it must not change.
func RetractionOf(entry Details) string { return entry.Name() + " was retracted: " }

// History is some revisions, oldest first.
type History []Revision

// Latest is the last revision that passes a test.
func (h History) Latest(passes func(Revision) bool) (Revision, bool) {
	for _, revision := range slices.Backward(h) {
		if passes(revision) {
			return revision, true
		}
	}
	return Revision{}, false
}

// Head is the revision that a benchmark's pages show by default, or the zero Revision for a new benchmark.
func (h History) Head() Revision {
	head, _ := h.Latest(func(r Revision) bool { return r.Default })
	return head
}

// HasVersion reports whether any of one benchmark's revisions is of the version with a label.
func (h History) HasVersion(label string) bool {
	return slices.ContainsFunc(h, func(r Revision) bool { return r.Version == label })
}

// Versions is the latest revision of each version, in the order in which the versions came.
func (h History) Versions() History {
	var latest History
	for _, revision := range h {
		if at := slices.IndexFunc(latest, func(r Revision) bool { return r.VersionID == revision.VersionID }); at >= 0 {
			latest[at] = revision
		} else {
			latest = append(latest, revision)
		}
	}
	return latest
}

// ByBenchmark splits the revisions of several benchmarks.
func (h History) ByBenchmark() map[string]History {
	histories := map[string]History{}
	for _, revision := range h {
		histories[revision.BenchmarkID] = append(histories[revision.BenchmarkID], revision)
	}
	return histories
}

// First is the revision that released a version, or the zero Revision.
func (h History) First(versionID int64) Revision {
	if at := slices.IndexFunc(h, func(r Revision) bool { return r.VersionID == versionID }); at >= 0 {
		return h[at]
	}
	return Revision{}
}
