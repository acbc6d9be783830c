package correction

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// SetHidden takes a part of a sample out of sight on every page, revision and archive, or brings it back. No figure moves.
func (s *Service) SetHidden(ctx context.Context, part benchmark.HiddenPart, hidden bool, maintainer string) error {
	verb, object := "showed again", "a comment"
	if hidden {
		verb = "hid"
	}
	if part.Part == benchmark.ContentPart {
		object = "a sample's content"
	}
	return s.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		if err := tx.SetHidden(ctx, part, hidden); err != nil {
			return err
		}
		return tx.Audit(ctx, maintainer, verb+" "+object, part.EntryID, "prompt "+part.Prompt+", sample "+part.Sample)
	})
}
