package store

import (
	"context"
	"encoding/json"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// AddStudy stores a study with its holder, unless the same request has made one already. A submission must have a
// version, so the holder starts with an empty one.
func (s *Store) AddStudy(ctx context.Context, sub benchmark.Submission,
	keyHash, requestHash string) (added bool, err error) {
	sub.VersionID, err = s.AddVersion(ctx, &benchmark.Benchmark{ID: sub.BenchmarkID}, false, "")
	if err != nil {
		return false, err
	}
	if added, err = s.AddSubmission(ctx, sub, keyHash, requestHash); added || err != nil {
		return added, err
	}
	return false, s.exec(ctx, "DELETE FROM benchmarks WHERE id = ?", sub.BenchmarkID)
}

// UpdateStudy writes a study's Title, Plan, Contact, Warnings and StoredBytes, in the transaction that has moved it.
func (s *Store) UpdateStudy(ctx context.Context, sub benchmark.Submission) error {
	warnings, err := json.Marshal(sub.Warnings)
	if err != nil {
		return err
	}
	const statement = "UPDATE submissions SET title = ?, plan = ?, contact = ?, warnings = ?, stored_bytes = ? WHERE id = ?"
	return s.exec(ctx, statement, sub.Title, sub.Plan, sub.Contact, warnings, sub.StoredBytes, sub.ID)
}

// SetStudyPlan writes a study's Plan, Contact and Status, if it is still in the state that it was read in.
func (s *Store) SetStudyPlan(ctx context.Context, from benchmark.Status,
	sub benchmark.Submission) (moved bool, err error) {
	const statement = "UPDATE submissions SET plan = ?, contact = ?, status = ? WHERE id = ? AND status = ?"
	return affected(s.with(ctx).Exec(statement, sub.Plan, sub.Contact, string(sub.Status), sub.ID, string(from)))
}

type studyFileRow struct {
	SubmissionID string
	File         benchmark.StudyFile `gorm:"embedded"`
}

// StudyFiles lists a study's files, the table first.
func (s *Store) StudyFiles(ctx context.Context, studyID string) ([]benchmark.StudyFile, error) {
	files, err := find[benchmark.StudyFile](s.table(ctx, "study_files").Where("submission_id = ?", studyID))
	slices.SortFunc(files, func(a, b benchmark.StudyFile) int {
		return slices.Index(benchmark.StudyParts(), a.Part) - slices.Index(benchmark.StudyParts(), b.Part)
	})
	return files, err
}

// SetStudyFiles gives a study files in place of all that it had.
func (s *Store) SetStudyFiles(ctx context.Context, studyID string, files []benchmark.StudyFile) error {
	if err := s.exec(ctx, "DELETE FROM study_files WHERE submission_id = ?", studyID); err != nil {
		return err
	}
	return insert(ctx, s, "study_files", files, func(file benchmark.StudyFile) (studyFileRow, error) {
		return studyFileRow{studyID, file}, nil
	})
}

// SetStudyVersion gives a study that is not published another version, and deletes the one that it had, with its
// entries.
func (s *Store) SetStudyVersion(ctx context.Context, studyID string, b *benchmark.Benchmark,
	cause string) (versionID int64, err error) {
	content, err := json.Marshal(b)
	if err != nil {
		return 0, err
	}
	holder := benchmark.HolderOf(studyID)
	// The old version must outlast the submission's reference to it, and meanwhile gives up its label.
	if err := s.exec(ctx, "UPDATE versions SET label = '' WHERE benchmark_id = ?", holder); err != nil {
		return 0, err
	}
	row := versionRow{BenchmarkID: holder, Label: b.Version, Content: content, Cause: cause}
	if err := s.table(ctx, "versions").Create(&row).Error; err != nil {
		return 0, err
	}
	return row.ID, s.execAll(ctx, map[string]any{"study": studyID, "holder": holder, "version": row.ID},
		"UPDATE submissions SET version_id = @version WHERE id = @study",
		"DELETE FROM entries WHERE benchmark_id = @holder",
		"DELETE FROM versions WHERE benchmark_id = @holder AND id <> @version")
}

// StudyEntries lists the entries of a study that is not published, each with the scoring that it was first given.
func (s *Store) StudyEntries(ctx context.Context, studyID string) ([]BoardEntry, error) {
	return readBoardEntries(s.table(ctx, "entries").
		Select("entries.*, (SELECT MIN(id) FROM scorings WHERE entry_id = entries.id) AS scoring_id").
		Where("benchmark_id = ?", benchmark.HolderOf(studyID)))
}

// IsBenchmarkIDTaken reports whether a benchmark has an id, or had it until it was purged. Links to that one must not
// come to lead to another.
func (s *Store) IsBenchmarkIDTaken(ctx context.Context, id string) (bool, error) {
	const query = "SELECT EXISTS (SELECT 1 FROM benchmarks WHERE id = @id) OR EXISTS (SELECT 1 FROM purges WHERE whole_benchmark = @id)"
	return scan[bool](s.with(ctx).Raw(query, map[string]any{"id": id}))
}

// AdoptStudy moves a study's version and entries from their holder to a new benchmark. It belongs inside ChangeBoards.
func (s *Store) AdoptStudy(ctx context.Context, studyID, benchmarkID string) error {
	return s.execAll(ctx, map[string]any{"holder": benchmark.HolderOf(studyID), "id": benchmarkID, "now": now()},
		"INSERT INTO benchmarks (id, demo, contributed, created_at) VALUES (@id, FALSE, TRUE, @now)",
		"UPDATE versions SET benchmark_id = @id WHERE benchmark_id = @holder",
		"UPDATE entries SET benchmark_id = @id WHERE benchmark_id = @holder")
}

// BenchmarkOfStudy is the id of the benchmark that a study became, or its holder's where it is not published.
func (s *Store) BenchmarkOfStudy(ctx context.Context, study benchmark.Submission) (string, error) {
	return scan[string](s.table(ctx, "versions").Select("benchmark_id").Where("id = ?", study.VersionID))
}

// StudyOfBenchmark is the id of the study that a benchmark came from, or "".
func (s *Store) StudyOfBenchmark(ctx context.Context, benchmarkID string) (string, error) {
	return scan[string](s.table(ctx, "submissions").Select("submissions.id").Joins("JOIN versions ON versions.id = version_id").
		Where("versions.benchmark_id = ? AND submissions.benchmark_id <> versions.benchmark_id", benchmarkID))
}

// StudyOfEntry is the id of the study that an entry came with, or "".
func (s *Store) StudyOfEntry(ctx context.Context, entryID string) (string, error) {
	return scan[string](s.table(ctx, "entries").Select("study_id").Where("id = ?", entryID))
}

// EntriesOf lists all entries of a benchmark or a holder, published or not.
func (s *Store) EntriesOf(ctx context.Context, benchmarkID string) ([]benchmark.Entry, error) {
	rows, err := find[entryRow](s.table(ctx, "entries").Where("benchmark_id = ?", benchmarkID).Order("created_at, id"))
	return lists.Map(rows, entryRow.public), err
}
