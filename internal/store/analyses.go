package store

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"cultureboard/internal/lists"
)

// AnalysisKey names something that was worked out for a revision. All of that can be worked out again.
type AnalysisKey struct {
	RevisionID int64
	Name       string
}

// A long analysis is stored in parts, since a statement is copied several times on its way. Each part's name is the
// analysis's, then partMark and its number.
const (
	partBytes = 1 << 20
	partMark  = "#"
)

// takeTurn waits for whoever is changing the boards, and keeps them as they are until the transaction ends.
func (s *Store) takeTurn(ctx context.Context) error {
	return s.exec(ctx, "UPDATE site SET generation = generation")
}

// IfRevisionHas runs work in a transaction, but only if the revision still has so many entries. It loses some only to a
// purge, and what was worked out before that must not be stored after it.
func (s *Store) IfRevisionHas(ctx context.Context, revisionID int64, entries int, work func(tx *Store) error) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.takeTurn(ctx); err != nil {
			return err
		}
		counts, err := find[int](tx.table(ctx, "revisions").Where("id = ?", revisionID).
			Select("(SELECT COUNT(*) FROM revision_scorings WHERE revision_id = revisions.id)"))
		if err != nil || !slices.Contains(counts, entries) {
			return err
		}
		return work(tx)
	})
}

// SetLongAnalysis stores an analysis of any length, in place of any that has its key. It belongs inside IfRevisionHas.
func (s *Store) SetLongAnalysis(ctx context.Context, key AnalysisKey, content []byte) error {
	if err := s.DeleteAnalysis(ctx, key); err != nil {
		return err
	}
	for number, part := range slices.Collect(slices.Chunk(content, partBytes)) {
		if err := s.AddAnalysis(ctx, key.RevisionID, fmt.Sprintf("%s%s%06d", key.Name, partMark, number), part); err != nil {
			return err
		}
	}
	return nil
}

// LongAnalysis reads what SetLongAnalysis stored, and is nil where there is nothing.
func (s *Store) LongAnalysis(ctx context.Context, key AnalysisKey) (io.Reader, error) {
	type part struct {
		Name    string
		Content []byte
	}
	parts, err := find[part](s.table(ctx, "analyses").Where("revision_id = ? AND name LIKE ?", key.RevisionID, key.Name+partMark+"%"))
	if err != nil || len(parts) == 0 {
		return nil, err
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.Name, b.Name) })
	return io.MultiReader(lists.Map(parts, func(p part) io.Reader { return bytes.NewReader(p.Content) })...), nil
}

// AnalysesOn lists the analyses of a version's revisions whose names start in some way, the latest revision's first.
func (s *Store) AnalysesOn(ctx context.Context, versionID int64, prefix string) ([]AnalysisKey, error) {
	rows, err := find[AnalysisKey](s.table(ctx, "analyses").Select("revision_id", "name").
		Where("revision_id IN (SELECT id FROM revisions WHERE version_id = ?) AND name LIKE ?", versionID, prefix+"%").
		Order("revision_id DESC, name"))
	return wholeAnalyses(rows), err
}

// wholeAnalyses has one key for the parts of a long analysis that follow one another.
func wholeAnalyses(rows []AnalysisKey) []AnalysisKey {
	for i := range rows {
		rows[i].Name, _, _ = strings.Cut(rows[i].Name, partMark)
	}
	return slices.Compact(rows)
}

// DeleteAnalysis deletes an analysis, long or not.
func (s *Store) DeleteAnalysis(ctx context.Context, key AnalysisKey) error {
	return s.exec(ctx, "DELETE FROM analyses WHERE revision_id = ? AND (name = ? OR name LIKE ?)",
		key.RevisionID, key.Name, key.Name+partMark+"%")
}

// KeepAnalyses deletes all but those that are needed at a generation. It does nothing once that has passed, since others
// may then be needed.
func (s *Store) KeepAnalyses(ctx context.Context, generation int64, isNeeded func(AnalysisKey) bool) error {
	rows, err := find[AnalysisKey](s.table(ctx, "analyses").Select("revision_id", "name").Order("revision_id, name"))
	unneeded := slices.DeleteFunc(wholeAnalyses(rows), isNeeded)
	if err != nil || len(unneeded) == 0 {
		return err
	}
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.takeTurn(ctx); err != nil {
			return err
		}
		if now, err := tx.Generation(ctx); err != nil || now != generation {
			return err
		}
		for _, key := range unneeded {
			if err := tx.DeleteAnalysis(ctx, key); err != nil {
				return err
			}
		}
		return nil
	})
}
