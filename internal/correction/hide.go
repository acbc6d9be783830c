package correction

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// SetHidden takes a part of a sample out of sight on every page, revision and archive, or brings it back. No figure moves.
func (s *Service) SetHidden(ctx context.Context, part benchmark.HiddenPart, hidden bool, maintainer string) error {
	action := map[bool]string{true: "hid", false: "showed again"}[hidden] + map[bool]string{true: " a sample's content", false: " a comment"}[part.Part == benchmark.ContentPart]
	return s.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		if err := tx.SetHidden(ctx, part, hidden); err != nil {
			return err
		}
		return tx.Audit(ctx, maintainer, action, part.EntryID, "prompt "+part.Prompt+", sample "+part.Sample)
	})
}
