package store

import (
	"context"
)

type analysisRow struct {
	RevisionID int64
	Name       string
	Content    []byte
}

// Analysis reads what was worked out for a revision under a name, and is nil where nothing was.
func (s *Store) Analysis(ctx context.Context, revisionID int64, name string) ([]byte, error) {
	var row analysisRow
	err := s.table(ctx, "analyses").Where("revision_id = ? AND name = ?", revisionID, name).Limit(1).Find(&row).Error
	return row.Content, err
}

// AddAnalysis stores an analysis, unless another replica was quicker.
func (s *Store) AddAnalysis(ctx context.Context, revisionID int64, name string, content []byte) error {
	_, err := s.addIfNew(ctx, "analyses", &analysisRow{revisionID, name, content})
	return err
}
