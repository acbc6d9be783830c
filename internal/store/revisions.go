package store

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
)

type revisionScoringRow struct {
	RevisionID int64
	ScoringID  int64
}

// AddRevision publishes a board: a version and the scorings on it. It belongs inside ChangeBoards.
// Of the revision, it reads BenchmarkID, VersionID, Default and Cause.
func (s *Store) AddRevision(ctx context.Context, r benchmark.Revision, scoringIDs []int64) error {
	const statement = `INSERT INTO revisions (benchmark_id, version_id, is_default, cause, created_at, number)
		VALUES (?, ?, ?, ?, ?, (SELECT COALESCE(MAX(number), 0) + 1 FROM revisions WHERE benchmark_id = ?)) RETURNING id`
	revisionID, err := scan[int64](s.with(ctx).Raw(statement, r.BenchmarkID, r.VersionID, r.Default, r.Cause, now(), r.BenchmarkID))
	if err != nil {
		return err
	}
	toRow := func(id int64) (revisionScoringRow, error) { return revisionScoringRow{revisionID, id}, nil }
	if err := insert(ctx, s, "revision_scorings", scoringIDs, toRow); err != nil {
		return err
	}
	return s.checkOneFormula(ctx, revisionID)
}

// checkOneFormula keeps scores that cannot be compared from being ranked together, whoever adds the revision.
func (s *Store) checkOneFormula(ctx context.Context, revisionID int64) error {
	formulas, err := find[int](s.table(ctx, "revision_scorings").Distinct("formula").
		Joins("JOIN scorings ON scorings.id = scoring_id JOIN entries ON entries.id = entry_id").
		Where("revision_id = ? AND evidence <> ?", revisionID, string(benchmark.Reported)))
	if len(formulas) > 1 {
		return fmt.Errorf("a revision cannot hold scorings by the formulas %v at once", formulas)
	}
	return err
}

// Revisions lists every revision of every benchmark, oldest first.
func (s *Store) Revisions(ctx context.Context) (benchmark.History, error) {
	return readRevisions(s.with(ctx))
}

// History lists a benchmark's revisions, oldest first.
func (s *Store) History(ctx context.Context, benchmarkID string) (benchmark.History, error) {
	return readRevisions(s.with(ctx).Where("revisions.benchmark_id = ?", benchmarkID))
}

// EntryHistory lists the revisions on which an entry stands, oldest first. A private entry has none.
func (s *Store) EntryHistory(ctx context.Context, entryID string) (benchmark.History, error) {
	return readRevisions(s.with(ctx).Where(`revisions.id IN (
		SELECT revision_id FROM revision_scorings JOIN scorings ON scorings.id = scoring_id WHERE entry_id = ?)`, entryID))
}

func readRevisions(query *gorm.DB) (benchmark.History, error) {
	revisions, err := find[benchmark.Revision](query.Table("revisions").
		Select(`revisions.id, revisions.benchmark_id, number, version_id, label AS version,
			is_default AS "default", demo, contributed, revisions.cause, revisions.created_at,
			COALESCE((SELECT formula FROM revision_scorings JOIN scorings ON scorings.id = scoring_id
				WHERE revision_id = revisions.id AND formula > 0 LIMIT 1), 0) AS formula`).
		Joins("JOIN versions ON versions.id = version_id JOIN benchmarks ON benchmarks.id = revisions.benchmark_id").
		Order("revisions.id"))
	for i := range revisions {
		revisions[i].CreatedAt = revisions[i].CreatedAt.UTC()
	}
	return revisions, err
}

// BoardEntry is an entry with the scoring that a revision shows of it.
type BoardEntry struct {
	benchmark.Entry
	ScoringID int64
}

// BoardEntries lists the entries of a revision, in the order in which they were scored.
func (s *Store) BoardEntries(ctx context.Context, revisionID int64) ([]BoardEntry, error) {
	return readBoardEntries(s.table(ctx, "revision_scorings").Select("entries.*, scoring_id").
		Joins("JOIN scorings ON scorings.id = scoring_id JOIN entries ON entries.id = entry_id").
		Where("revision_id = ?", revisionID))
}

func readBoardEntries(query *gorm.DB) ([]BoardEntry, error) {
	var rows []struct {
		Entry     entryRow `gorm:"embedded"`
		ScoringID int64
	}
	err := query.Order("scoring_id").Find(&rows).Error
	entries := make([]BoardEntry, len(rows))
	for i, row := range rows {
		entries[i] = BoardEntry{Entry: row.Entry.public(), ScoringID: row.ScoringID}
	}
	return entries, err
}

// AddAnalysis stores an analysis, unless another replica was quicker.
func (s *Store) AddAnalysis(ctx context.Context, revisionID int64, name string, content []byte) error {
	_, err := s.addIfNew(ctx, "analyses", map[string]any{"revision_id": revisionID, "name": name, "content": content})
	return err
}

// Analysis reads what was worked out for a revision under a name, and is nil where nothing was.
func (s *Store) Analysis(ctx context.Context, revisionID int64, name string) ([]byte, error) {
	row, err := scan[struct{ Content []byte }](s.table(ctx, "analyses").Where("revision_id = ? AND name = ?", revisionID, name))
	return row.Content, err
}

// IntervalsCorrectedAt is when the revisions of earlier releases got the corrected intervals, or the zero time on a site that had none.
func (s *Store) IntervalsCorrectedAt(ctx context.Context) (time.Time, error) {
	site, err := scan[struct{ IntervalsCorrectedAt time.Time }](s.table(ctx, "site").Select("intervals_corrected_at"))
	return site.IntervalsCorrectedAt.UTC(), err
}
