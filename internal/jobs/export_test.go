package jobs

import (
	"context"
	"time"

	"cultureboard/internal/store"
)

// HandBackSilent does at once what a runner does after some heartbeats.
func HandBackSilent(ctx context.Context, s *store.Store) error {
	return (&Runner{Store: s}).handBackSilent(ctx, "this program", true)
}

// SetHeadStart says how long a task's last chance may keep another's waiting.
func (r *Runner) SetHeadStart(d time.Duration) { r.headStart = d }
