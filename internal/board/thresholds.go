package board

import (
	"maps"
	"slices"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// Thresholds gives the benchmark's threshold of likeness and those that are tried, its own among them. Most methods have none.
func (b *Board) Thresholds() (own float64, tried []float64) {
	if thresholded, ok := b.Method.(method.Thresholded); ok && !b.ScoredOtherwise() {
		return thresholded.Thresholds()
	}
	return 0, nil
}

// MovedEntries holds, by an entry's id, how its tallies move with the threshold.
type MovedEntries map[string]scoring.Moved

// Sweep is a table at each of the thresholds that are tried.
type Sweep struct {
	Own        float64
	Thresholds []float64
	// Rows holds, by an entry's id, its row at each threshold. A row has a figure, a rank and a gap with its interval, and
	// nothing by dimension. Only entries that were scored here are in it.
	Rows map[string][]*Row
}

// Sweep ranks the board again at each threshold. At the benchmark's own, nothing is moved, so the figures are the leaderboard's.
func (b *Board) Sweep(query Query, moved MovedEntries) *Sweep {
	sweep := &Sweep{Rows: map[string][]*Row{}}
	sweep.Own, sweep.Thresholds = b.Thresholds()
	for _, threshold := range sweep.Thresholds {
		entries := lists.Map(b.Scored, func(entry *Entry) *Entry { return entry.with(moved[entry.ID][threshold]) })
		rows := make([]*Row, len(entries))
		for i, result := range b.Column(entries, query.Figure, query.Filter, GapInterval) {
			rows[i] = &Row{Entry: b.Scored[i], Result: result}
		}
		ranked := &Table{Board: b, Query: query}
		ranked.sortIntoSections(rows)
		for _, row := range rows {
			if row.All.Exists {
				sweep.Rows[row.Entry.ID] = append(sweep.Rows[row.Entry.ID], &Row{Entry: row.Entry, Result: row.Result, Rank: row.Rank})
			}
		}
	}
	return sweep
}

// with is the entry with some of its slots replaced.
func (e *Entry) with(slots scoring.Tallies) *Entry {
	changed := &Entry{Entry: e.Entry, Tallies: maps.Clone(e.Tallies)}
	maps.Copy(changed.Tallies, slots)
	return changed
}

// KeepsRank reports whether an entry has one and the same rank at every threshold.
func (s *Sweep) KeepsRank(entryID string) bool {
	rows := s.Rows[entryID]
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row *Row) bool { return row.Rank == 0 || row.Rank != rows[0].Rank })
}

// StaysClear reports whether the interval of an entry's gap lies on one and the same side of zero at every threshold.
func (s *Sweep) StaysClear(entryID string) bool {
	isUnclear := func(row *Row) bool { return row.Gap.Rough || row.Gap.Sign() == 0 }
	return s.KeepsSign(entryID) && !slices.ContainsFunc(s.Rows[entryID], isUnclear)
}

// KeepsSign reports whether an entry's gap is on one and the same side of zero at every threshold.
func (s *Sweep) KeepsSign(entryID string) bool {
	rows := s.Rows[entryID]
	differs := func(row *Row) bool {
		return signOf(row.Gap.Value) == 0 || signOf(row.Gap.Value) != signOf(rows[0].Gap.Value)
	}
	return len(rows) > 0 && !slices.ContainsFunc(rows, differs)
}
