package preview

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"cultureboard/internal/store"
)

// Sweeper gives work to be run again and again on each replica: it deletes from a folder the previews of purged entries.
// One that another entry shares is fetched again when a reader next asks for it.
func Sweeper(dir string, db *store.Store) func(context.Context) error {
	// A fetch that began before a purge can end after it, so a recent purge is swept more than once.
	const longestFetch = 2 * time.Minute
	previews, swept := &folder{dir: dir}, int64(0)
	return func(ctx context.Context) error {
		purges, err := db.PurgesAfter(ctx, swept)
		if err != nil {
			return err
		}
		for _, purge := range purges {
			keys, err := db.PurgedPreviews(ctx, purge.ID)
			if err != nil {
				return err
			}
			for _, key := range keys {
				if err := os.Remove(previews.pathOfKey(key)); err != nil && !errors.Is(err, fs.ErrNotExist) {
					return err
				}
			}
			if time.Since(purge.CreatedAt) > longestFetch {
				swept = purge.ID
			}
		}
		return nil
	}
}
