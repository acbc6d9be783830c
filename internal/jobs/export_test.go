package jobs

import (
	"context"

	"cultureboard/internal/store"
)

// HandBackSilent does at once what a runner does after some heartbeats.
func HandBackSilent(ctx context.Context, s *store.Store) error {
	return (&Runner{Store: s}).handBackSilent(ctx, "this program", true)
}
