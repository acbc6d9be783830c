package store

import (
	"cmp"
	"context"

	"cultureboard/internal/benchmark"
)

// FilesOfStudy lists the hashes of the files that a study uses or has claimed, and all those of a benchmark: its
// holder, or the one that it became.
func (s *Store) FilesOfStudy(ctx context.Context, studyID, benchmarkID string) ([]string, error) {
	return scan[[]string](s.with(ctx).Raw(`SELECT hash FROM (
		SELECT hash FROM study_files WHERE submission_id = @study
		UNION SELECT hash FROM media WHERE entry_id IN (SELECT id FROM entries WHERE benchmark_id = @benchmark)
		UNION SELECT thumbnail FROM media WHERE entry_id IN (SELECT id FROM entries WHERE benchmark_id = @benchmark)
		UNION SELECT upload FROM entries WHERE benchmark_id = @benchmark
		UNION SELECT upload FROM submissions WHERE benchmark_id = @benchmark
		UNION SELECT checked FROM submissions WHERE benchmark_id = @benchmark
		UNION SELECT hash FROM files WHERE claimed_for IN (SELECT id FROM submissions WHERE benchmark_id = @benchmark OR id = @study)
	) AS used WHERE hash <> ''`, map[string]any{"study": studyID, "benchmark": benchmarkID}))
}

// EraseStudy deletes a purge's study, and the benchmark that it became with all that was added to that since. Only the
// empty holder stays, for the notes of purges. It belongs inside ChangeBoards.
func (s *Store) EraseStudy(ctx context.Context, purge benchmark.Purge) error {
	holder := benchmark.HolderOf(purge.SubmissionID)
	ids := map[string]any{
		"study": purge.SubmissionID, "holder": holder, "benchmark": cmp.Or(purge.WholeBenchmark, holder),
	}
	err := s.execAll(ctx, ids,
		`DELETE FROM acts WHERE subject = @study OR subject = @benchmark
			OR subject IN (SELECT id FROM submissions WHERE benchmark_id = @benchmark)
			OR subject IN (SELECT id FROM entries WHERE benchmark_id = @benchmark)
			OR subject IN (SELECT id FROM corrections WHERE benchmark_id = @benchmark)`,
		"UPDATE purges SET benchmark_id = @holder WHERE benchmark_id = @benchmark",
		"DELETE FROM submissions WHERE id = @study",
		"DELETE FROM entries WHERE benchmark_id = @benchmark",
		"DELETE FROM versions WHERE benchmark_id = @benchmark",
		"DELETE FROM benchmarks WHERE id = @benchmark AND id <> @holder")
	if err != nil {
		return err
	}
	return s.FinishTask(ctx, ScoreTaskOf(purge.SubmissionID))
}

// ForgetStudyTable deletes a published study's files and what was said of them, since they hold all of its entries'
// words.
// It gives the files' hashes.
func (s *Store) ForgetStudyTable(ctx context.Context, studyID string) ([]string, error) {
	if err := s.exec(ctx, "UPDATE submissions SET plan = '', warnings = ? WHERE id = ?", []byte("null"), studyID); err != nil {
		return nil, err
	}
	return scan[[]string](s.with(ctx).Raw("DELETE FROM study_files WHERE submission_id = ? RETURNING hash", studyID))
}
