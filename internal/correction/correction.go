// Package correction lets readers correct a benchmark and report samples, and maintainers gather what they accept into a new version.
package correction

import (
	"context"

	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/store"
)

// Service runs corrections.
type Service struct {
	Store  *store.Store
	Tools  method.Tools
	Limits intake.Limits
	// PerHour is how many corrections one address may send.
	PerHour int
	// Notify tells maintainers, in a transaction, that a correction waits. It may be nil.
	Notify func(ctx context.Context, tx *store.Store, id string) error
}
