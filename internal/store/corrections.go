package store

import (
	"context"

	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
)

// AddCorrection stores a correction, unless one with its id is there.
func (s *Store) AddCorrection(ctx context.Context, correction benchmark.Correction) (added bool, err error) {
	return s.addIfNew(ctx, "corrections", &correction)
}

func readCorrections(query *gorm.DB) (corrections []benchmark.Correction, err error) {
	err = query.Table("corrections").Order("created_at, id").Find(&corrections).Error
	for i := range corrections {
		corrections[i].CreatedAt = corrections[i].CreatedAt.UTC()
	}
	return corrections, err
}

// Correction finds a correction by its id.
func (s *Store) Correction(ctx context.Context, id string) (benchmark.Correction, bool, error) {
	return first(readCorrections(s.with(ctx).Where("id = ?", id)))
}

// Corrections lists those in a state, oldest first.
func (s *Store) Corrections(ctx context.Context, status benchmark.CorrectionStatus) ([]benchmark.Correction, error) {
	return readCorrections(s.with(ctx).Where("status = ?", string(status)))
}

// MoveCorrection writes a correction's Status and Version, if it is still in the state that it was read in.
func (s *Store) MoveCorrection(ctx context.Context, from benchmark.CorrectionStatus, to benchmark.Correction) (moved bool, err error) {
	const statement = "UPDATE corrections SET status = ?, version = ? WHERE id = ? AND status = ?"
	return affected(s.with(ctx).Exec(statement, string(to.Status), to.Version, to.ID, string(from)))
}

// SetHidden hides a part of a sample, or shows it again. It belongs inside ChangeBoards.
func (s *Store) SetHidden(ctx context.Context, part benchmark.HiddenPart, hidden bool) error {
	if hidden {
		_, err := s.addIfNew(ctx, "hidden", &part)
		return err
	}
	const statement = "DELETE FROM hidden WHERE entry_id = ? AND prompt = ? AND sample = ? AND part = ?"
	return s.exec(ctx, statement, part.EntryID, part.Prompt, part.Sample, part.Part)
}

// Hidden reads everything that is out of sight.
func (s *Store) Hidden(ctx context.Context) (benchmark.Hidden, error) {
	parts, err := find[benchmark.HiddenPart](s.table(ctx, "hidden"))
	hidden := benchmark.Hidden{}
	for _, part := range parts {
		hidden[part] = true
	}
	return hidden, err
}
