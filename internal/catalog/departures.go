package catalog

import (
	"context"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

// Fate is how an entry left a board.
type Fate string

// An entry leaves in one of two ways.
const (
	Retracted Fate = "retracted"
	Replaced  Fate = "replaced"
)

// Departure is an entry of an earlier revision that today's board no longer has.
type Departure struct {
	Entry *board.Entry
	Fate  Fate
	// By is the revision that took it off. Its cause is public.
	By benchmark.Revision
}

// Reason is why the entry left, in the maintainer's words or in those of the change that replaced it.
func (d Departure) Reason() string {
	return strings.TrimPrefix(d.By.Cause, benchmark.RetractionOf(d.Entry.Details))
}

// departuresKey names a revision and its benchmark's last one, after which nothing can have left.
type departuresKey struct {
	revisionKey
	lastID int64
}

// Departures lists the entries of a public board that today's lacks, in the order in which they left.
func (s *Snapshot) Departures(ctx context.Context, b *board.Board) ([]Departure, error) {
	history := s.histories[b.Revision.BenchmarkID]
	if b.Revision.ID == history.Head().ID {
		return nil, nil
	}
	key := departuresKey{keyOf(b.Revision), history[len(history)-1].ID}
	return s.departures.Get(s.workingOn(ctx, b.Revision), key, func(ctx context.Context) ([]Departure, error) {
		today, err := s.BoardAt(ctx, history.Head())
		if err != nil {
			return nil, err
		}
		var departures []Departure
		for _, entry := range b.Entries() {
			if today.Entry(entry.ID) != nil {
				continue
			}
			stood, err := s.store.EntryHistory(ctx, entry.ID)
			if err != nil {
				return nil, err
			}
			if departure, found := departureOf(entry, stood, history); found {
				departures = append(departures, departure)
			}
		}
		slices.SortStableFunc(departures, func(a, b Departure) int { return a.By.Number - b.By.Number })
		return departures, nil
	})
}

// departureOf reads an entry's fate from the revisions on which it stood. A retraction outweighs a replacement: an entry
// that was replaced on today's version still stands on earlier ones, and can be retracted from those.
func departureOf(entry *board.Entry, stood, history benchmark.History) (Departure, bool) {
	for _, last := range slices.Backward(stood.Versions()) {
		next, found := after(history, last, func(r benchmark.Revision) bool { return r.VersionID == last.VersionID })
		// A revision's cause is all that is stored of why it was made, and it never changes.
		if found && strings.HasPrefix(next.Cause, benchmark.RetractionOf(entry.Details)) {
			return Departure{entry, Retracted, next}, true
		}
	}
	next, found := after(history, stood.Head(), func(r benchmark.Revision) bool { return r.Default })
	return Departure{entry, Replaced, next}, found
}

// after is the first revision that follows another and passes a test.
func after(history benchmark.History, earlier benchmark.Revision, passes func(benchmark.Revision) bool) (benchmark.Revision, bool) {
	for _, revision := range history {
		if revision.Number > earlier.Number && passes(revision) {
			return revision, true
		}
	}
	return benchmark.Revision{}, false
}
