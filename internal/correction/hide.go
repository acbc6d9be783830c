package correction

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// SetHidden takes a part of a sample out of sight on every page, revision and archive, or brings it back. No figure moves.
// Asking again changes nothing, and is not logged.
func (s *Service) SetHidden(ctx context.Context, part benchmark.HiddenPart, hidden bool, maintainer string) error {
	verb, object := "showed again", "a comment"
	if hidden {
		verb = "hid"
	}
	if part.Part == benchmark.ContentPart {
		object = "a sample's content"
	}
	return s.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		before, err := tx.Hidden(ctx)
		if err != nil || before[part] == hidden {
			return err
		}
		if err := tx.SetHidden(ctx, part, hidden); err != nil {
			return err
		}
		return tx.Audit(ctx, maintainer, verb+" "+object, part.EntryID, "prompt "+part.Prompt+", sample "+part.Sample)
	})
}
