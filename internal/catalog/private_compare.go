package catalog

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

// Pair is a board of just two entries that were scored on the submission's version, and by its formula.
func (p *Private) Pair(a, b *board.Entry) *board.Board {
	if a.Is(b) {
		return board.New(p.Alone.Frame, p.pairRevision(a, a), []*board.Entry{a})
	}
	return board.New(p.Alone.Frame, p.pairRevision(a, b), []*board.Entry{a, b})
}

// pairRevision has an id that is made of both scorings', either way round, because the caches tell boards apart by it.
// It is below that of any entry Alone, since no site comes near 2³¹ scorings.
func (p *Private) pairRevision(a, b *board.Entry) benchmark.Revision {
	revision := p.Alone.Revision
	revision.ID = -(min(a.ScoringID, b.ScoringID)<<32 | max(a.ScoringID, b.ScoringID))
	return revision
}

// PublicRivals lists the public entries that the submission can be compared with, the best first.
func (p *Private) PublicRivals() (rivals []*board.Entry) {
	if !p.Comparable() {
		return nil
	}
	for _, row := range p.Rivals.Table(board.Query{Figure: p.Rivals.DefaultFigure("")}, board.NoIntervals).Scored() {
		if !row.Entry.Is(p.Entry) {
			rivals = append(rivals, row.Entry)
		}
	}
	return rivals
}

// RefuseUnlike says why another submission of the same benchmark cannot be compared with this one, if it cannot.
func (p *Private) RefuseUnlike(other *Private) error {
	own, theirs := p.Alone.Revision, other.Alone.Revision
	switch {
	case own.VersionID != theirs.VersionID:
		return benchmark.Errorf(benchmark.Conflict,
			"its figures are on version %s and this submission’s on version %s, so they "+
				"cannot be compared. Submit the file of the earlier one again", theirs.Version, own.Version)
	case own.Formula != theirs.Formula:
		return benchmark.Errorf(benchmark.Conflict,
			"it was scored by formula %d and this submission by formula %d, so they "+
				"cannot be compared until the site has scored both by the same one", theirs.Formula, own.Formula)
	}
	return nil
}
