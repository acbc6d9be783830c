package correction

import (
	"context"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

const hid, showedAgain = "hid ", "showed again "

// IsHiding reports whether SetHidden logged an event. Its subject is then an entry, and its note a sample's place.
func IsHiding(event benchmark.AuditEvent) bool {
	return strings.HasPrefix(event.Action, hid) || strings.HasPrefix(event.Action, showedAgain)
}

// SetHidden takes a part of a sample out of sight on every page, revision and archive, or brings it back. No figure moves.
// Asking again changes nothing, and is not logged.
func (s *Service) SetHidden(ctx context.Context, part benchmark.HiddenPart, hidden bool, maintainer string) error {
	verb, object := showedAgain, "a comment"
	if hidden {
		verb = hid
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
		return tx.Audit(ctx, maintainer, verb+object, part.EntryID, part.Place())
	})
}
