package catalog

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/cache"
)

// StudyBoard is the private board of a study that is not published, or nil where it has not been scored. It is on no
// revision, so whoever asks for it must have checked the reader's right.
func (c *Catalog) StudyBoard(ctx context.Context, study benchmark.Submission) (*board.Board, error) {
	b, err := c.readStudyBoard(ctx, study)
	// Scoring can replace the entries between one query and the next. The new ones are then there.
	for again := 0; again < 3 && benchmark.CodeOf(err) == benchmark.NotFound; again++ {
		b, err = c.readStudyBoard(ctx, study)
	}
	return b, err
}

func (c *Catalog) readStudyBoard(ctx context.Context, study benchmark.Submission) (*board.Board, error) {
	listed, err := c.store.StudyEntries(ctx, study.ID)
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	// Its table may have been replaced since the study was read, so the version is that of the entries.
	scored, err := c.store.ScoredOn(ctx, listed[0].ScoringID)
	if err != nil {
		return nil, err
	}
	ctx = cache.WithRank(ctx, cache.Private)
	frame, err := c.frame(ctx, scored.VersionID)
	if err != nil {
		return nil, err
	}
	// No revision has a negative id, so the caches keep the two kinds of board apart.
	revision := benchmark.Revision{
		ID: -listed[0].ScoringID, BenchmarkID: frame.Benchmark.ID,
		VersionID: scored.VersionID, Version: frame.Benchmark.Version,
		Formula: scored.Formula, Default: true, CreatedAt: listed[0].CreatedAt,
	}
	// The cached entries also serve the public board later, so they must not name the holder.
	for i := range listed {
		listed[i].BenchmarkID = frame.Benchmark.ID
	}
	return c.boards.Get(ctx, keyOf(revision), func(ctx context.Context) (*board.Board, error) {
		return c.boardOf(ctx, frame, revision, listed)
	})
}
