package store

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/compressed"
	"cultureboard/internal/text"
)

type entryRow struct {
	ID          string
	BenchmarkID string
	Details     benchmark.Details `gorm:"embedded"`
	Evidence    string
	Fingerprint string
	Upload      string
	StudyID     string
	CreatedAt   time.Time
}

// public leaves the contact out.
func (r entryRow) public() benchmark.Entry {
	r.Details.Contact = ""
	return benchmark.Entry{ID: r.ID, BenchmarkID: r.BenchmarkID, Details: r.Details,
		Evidence: benchmark.EvidenceKind(r.Evidence), CreatedAt: r.CreatedAt.UTC()}
}

// Entry reads an entry, published or not.
func (s *Store) Entry(ctx context.Context, id string) (benchmark.Entry, error) {
	row, err := take[entryRow](s.table(ctx, "entries").Where("id = ?", id), "entry")
	return row.public(), err
}

type sampleRow struct {
	EntryID string
	// Prompt is folded, since a later version may spell the id in another case.
	Prompt string
	Sample string
	// Common is the fields that every method's records have, and Evidence the method's own. Each is JSON, compressed where that pays.
	Common   []byte
	Evidence []byte
}

// storedSample marshals without the evidence, which has its own column.
type storedSample benchmark.Sample

// NewEntry is an entry with its evidence.
type NewEntry struct {
	benchmark.Entry
	// Fingerprint is the same for the same entry sent again.
	Fingerprint string
	// Upload is the hash of the file as it was sent, if there was one.
	Upload string
	// StudyID is set where it comes with a study, which keeps the files.
	StudyID string
	Samples []benchmark.Sample
	Media   []benchmark.Media
}

// AddEntry stores an entry and its samples. Nothing shows until a revision names one of its scorings.
func (s *Store) AddEntry(ctx context.Context, entry NewEntry) error {
	err := s.table(ctx, "entries").Create(&entryRow{
		ID: entry.ID, BenchmarkID: entry.BenchmarkID, Details: entry.Details,
		Evidence: string(entry.Evidence), Fingerprint: entry.Fingerprint, Upload: entry.Upload, StudyID: entry.StudyID,
	}).Error
	if err != nil {
		return err
	}
	toMediaRow := func(media benchmark.Media) (mediaRow, error) { return mediaRow{entry.ID, media}, nil }
	if err := insert(ctx, s, "media", entry.Media, toMediaRow); err != nil {
		return err
	}
	// Compressing rows takes about as long as inserting them, so the next batch is made meanwhile.
	batches := make(chan []sampleRow, 1)
	work, working := errgroup.WithContext(ctx)
	work.Go(func() error {
		defer close(batches)
		for samples := range batchesOf(entry.Samples, s.batchSize()) {
			rows, err := sampleRows(entry.ID, samples)
			if err != nil {
				return err
			}
			select {
			case batches <- rows:
			case <-working.Done():
				return working.Err()
			}
		}
		return nil
	})
	work.Go(func() error {
		for rows := range batches {
			if err := s.table(ctx, "samples").Create(rows).Error; err != nil {
				return err
			}
		}
		return nil
	})
	return work.Wait()
}

// batchesOf ends a batch early where its samples are long, since a statement is copied several times on its way.
func batchesOf(samples []benchmark.Sample, maxRows int) iter.Seq[[]benchmark.Sample] {
	const maxBytes = 4 << 20
	return func(yield func([]benchmark.Sample) bool) {
		start, size := 0, 0
		for i, sample := range samples {
			size += len(sample.Text) + len(sample.Evidence)
			if end := i + 1; end-start == maxRows || size > maxBytes || end == len(samples) {
				if !yield(samples[start:end]) {
					return
				}
				start, size = end, 0
			}
		}
	}
}

func sampleRows(entryID string, samples []benchmark.Sample) ([]sampleRow, error) {
	rows := make([]sampleRow, len(samples))
	for i, sample := range samples {
		common, err := json.Marshal(storedSample(sample))
		if err != nil {
			return nil, err
		}
		rows[i] = sampleRow{EntryID: entryID, Prompt: text.Fold(sample.Prompt), Sample: sample.ID}
		rows[i].Common, rows[i].Evidence = compressed.Pack(common), compressed.Pack(sample.Evidence)
		if len(sample.Evidence) == 0 {
			rows[i].Evidence = []byte("{}") // an empty value would be written as NULL
		}
	}
	return rows, nil
}

// LastPublished finds the entry with a fingerprint that has been on the benchmark's board, and is "" where there is none.
func (s *Store) LastPublished(ctx context.Context, benchmarkID, fingerprint string) (string, error) {
	return scan[string](s.table(ctx, "entries").Select("entries.id").
		Joins("JOIN scorings ON scorings.entry_id = entries.id JOIN revision_scorings ON revision_scorings.scoring_id = scorings.id").
		Where("benchmark_id = ? AND fingerprint = ?", benchmarkID, fingerprint).Order("revision_id DESC").Limit(1))
}

// Samples reads all of an entry's samples, in order.
func (s *Store) Samples(ctx context.Context, entryID string) ([]benchmark.Sample, error) {
	return readSamples(s.with(ctx).Where("entry_id = ?", entryID))
}

// PromptSamples reads an entry's samples of one prompt: those with the given ids, or all where none is given.
func (s *Store) PromptSamples(ctx context.Context, entryID, prompt string, ids ...string) ([]benchmark.Sample, error) {
	query := s.with(ctx).Where("entry_id = ? AND prompt = ?", entryID, text.Fold(prompt))
	if len(ids) > 0 {
		query = query.Where("sample IN ?", ids)
	}
	return readSamples(query)
}

func readSamples(query *gorm.DB) ([]benchmark.Sample, error) {
	var rows []sampleRow
	if err := query.Table("samples").Find(&rows).Error; err != nil {
		return nil, err
	}
	samples := make([]benchmark.Sample, len(rows))
	for i, row := range rows {
		common, commonErr := compressed.Unpack(row.Common)
		evidence, evidenceErr := compressed.Unpack(row.Evidence)
		if err := errors.Join(commonErr, evidenceErr); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(common, (*storedSample)(&samples[i])); err != nil {
			return nil, err
		}
		samples[i].Evidence = evidence
		rows[i] = sampleRow{} // so that a large entry is not held twice
	}
	slices.SortFunc(samples, benchmark.CompareSamples)
	return samples, nil
}

type mediaRow struct {
	EntryID string
	Media   benchmark.Media `gorm:"embedded"`
}

// Media finds the files that some of an entry's samples name, by path.
func (s *Store) Media(ctx context.Context, entryID string, samples []benchmark.Sample) (map[string]benchmark.Media, error) {
	var paths []string
	for _, sample := range samples {
		if sample.Media != "" && !sample.IsRemote() {
			paths = append(paths, sample.Media)
		}
	}
	found := map[string]benchmark.Media{}
	if len(paths) == 0 {
		return found, nil
	}
	query := s.table(ctx, "media").Where("entry_id = ?", entryID)
	// A statement can hold only so many parameters; past that, all of the entry's files are read.
	const maxNamed = 1000
	if len(paths) <= maxNamed {
		query = query.Where("path IN ?", paths)
	}
	rows, err := find[mediaRow](query)
	for _, row := range rows {
		found[row.Media.Path] = row.Media
	}
	return found, err
}
