package store_test

import (
	"context"
	"testing"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestASnapshotNeitherSeesNorHoldsUpWriters(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		reader, writer := storetest.Open(t, config), storetest.Open(t, config)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		check(t, reader.ReadOnly(ctx, func(snapshot *store.Store) error {
			_, err := snapshot.Schema(ctx)
			check(t, err, writer.ChangeBoards(ctx, func(*store.Store) error { return nil }))
			inside, insideErr := snapshot.Generation(ctx)
			outside, err := reader.Generation(ctx)
			if check(t, insideErr); inside != 0 || outside != 1 {
				t.Errorf("generation %d in the snapshot and %d outside", inside, outside)
			}
			return err
		}))
	})
}
