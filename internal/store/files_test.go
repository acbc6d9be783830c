package store_test

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// withReleasedFiles is a store with files that nothing uses or claims.
func withReleasedFiles(t *testing.T, config store.Config, count int) *store.Store {
	s := storetest.Open(t, config)
	var hashes []string
	for i := range count {
		hashes = append(hashes, strconv.Itoa(i))
	}
	check(t, s.ReleaseFiles(t.Context(), "", hashes, time.Now()))
	return s
}

func TestOthersWriteBetweenTheFilesThatASlowStoreDeletes(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s := withReleasedFiles(t, config, 200)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		turns, written := make(chan struct{}), make(chan error, 1)
		go func() {
			defer stop()
			var err error
			for range 10 {
				<-turns
				err = errors.Join(err, s.ClaimFiles(t.Context(), "", []string{"other"}))
			}
			written <- err
		}()
		err := s.RemoveReleasedFiles(ctx, func(context.Context, string) error {
			select {
			case turns <- struct{}{}:
			default:
			}
			time.Sleep(20 * time.Millisecond)
			return nil
		})
		close(turns)
		if err == nil {
			t.Error("ten writes had to wait for the last file")
		}
		check(t, <-written)
	})
}

func TestAHungFileStoreIsAskedOnceAndHoldsUpSQLiteForALimitedTime(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s, asked := withReleasedFiles(t, config, 3), 0
		err := s.RemoveReleasedFiles(t.Context(), func(ctx context.Context, _ string) error {
			asked++
			if _, limited := ctx.Deadline(); limited != (config.DatabaseURL == "") {
				t.Errorf("its time is limited: %t", limited)
			}
			return context.DeadlineExceeded
		})
		if !errors.Is(err, context.DeadlineExceeded) || asked != 1 {
			t.Errorf("it was asked %d times: %v", asked, err)
		}
	})
}

func TestConfirmedFilesCannotBeReleasedUntilTheTransactionEnds(t *testing.T) {
	ctx, hashes := t.Context(), []string{"picture"}
	s := storetest.Open(t, storetest.Postgres(t))
	check(t, s.ClaimFiles(ctx, "own", hashes))
	check(t, s.Transaction(ctx, func(tx *store.Store) error {
		check(t, tx.ConfirmClaims(ctx, hashes))
		brief, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
		defer cancel()
		if s.ReleaseFiles(brief, "own", hashes, time.Time{}) == nil {
			t.Error("the claim was ended under the transaction")
		}
		return nil
	}))
}

func TestAFileThatScoringMayStillStoreIsDeletedOnceMoreAnHourLater(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, s, hashes := t.Context(), storetest.Open(t, config), []string{"picture"}
		deletions := 0
		remove := func(context.Context, string) error {
			deletions++
			return nil
		}
		check(t, s.ClaimFiles(ctx, "purged", hashes), s.ReleaseFiles(ctx, "purged", hashes, time.Time{}), s.RemoveReleasedFiles(ctx, remove))
		for _, later := range []struct {
			wait      time.Duration
			deletions int
		}{{50 * time.Minute, 1}, {70 * time.Minute, 2}, {48 * time.Hour, 2}} {
			check(t, s.RemoveUnusedFiles(ctx, time.Now().Add(later.wait-store.ClaimLasts), remove))
			if deletions != later.deletions {
				t.Errorf("after %s it has been deleted %d times", later.wait, deletions)
			}
		}
	})
}
