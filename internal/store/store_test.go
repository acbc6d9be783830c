package store_test

import (
	"errors"
	"strconv"
	"sync"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestAFailedChangeLeavesNothing(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s, ctx := storetest.Open(t, config), t.Context()
		err := s.ChangeBoards(ctx, func(tx *store.Store) error {
			versionID, err := tx.AddVersion(ctx, madeUp, false, "")
			check(t, err)
			const absentScoring = 99
			return tx.AddRevision(ctx, benchmark.Revision{BenchmarkID: madeUp.ID, VersionID: versionID}, []int64{absentScoring})
		})
		generation, generationErr := s.Generation(ctx)
		versionID, versionErr := s.VersionID(ctx, madeUp.ID, madeUp.Version)
		if check(t, generationErr, versionErr); err == nil || generation != 0 || versionID != 0 {
			t.Errorf("generation %d and version %d after %v", generation, versionID, err)
		}
	})
}

func TestProgramsThatStartTogetherTakeTurns(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		const programs = 6
		var group sync.WaitGroup
		errs, ctx := make([]error, programs), t.Context()
		for i := range programs {
			group.Go(func() {
				s, err := store.Open(ctx, config)
				if errs[i] = err; err != nil {
					return
				}
				errs[i] = errors.Join(s.ChangeBoards(ctx, func(tx *store.Store) error {
					versionID, err := tx.AddVersion(ctx, &benchmark.Benchmark{ID: madeUp.ID, Version: strconv.Itoa(i)}, false, "")
					return errors.Join(err, tx.AddRevision(ctx, benchmark.Revision{BenchmarkID: madeUp.ID, VersionID: versionID, Default: true}, nil))
				}), s.Close())
			})
		}
		group.Wait()
		check(t, errs...)
		s := storetest.Open(t, config)
		generation, generationErr := s.Generation(ctx)
		history, err := s.History(ctx, madeUp.ID)
		if check(t, generationErr, err); generation != programs || history.Head().Number != programs {
			t.Errorf("generation %d, revisions %+v", generation, history)
		}
	})
}
