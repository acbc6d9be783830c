package cache_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"cultureboard/internal/cache"
)

// slow is a cache whose values are made once release is closed.
type slow struct {
	*cache.Cache[int, int]
	release            chan struct{}
	started, cancelled atomic.Int32
}

func newSlow() *slow {
	return &slow{Cache: cache.New[int](cache.NewBudget(100), func(int) int { return 1 }), release: make(chan struct{})}
}

func (s *slow) get(ctx context.Context, key int) error {
	_, err := s.Get(ctx, key, func(ctx context.Context) (int, error) {
		s.started.Add(1)
		select {
		case <-s.release:
			return key, nil
		case <-ctx.Done():
			s.cancelled.Add(1)
			return 0, ctx.Err()
		}
	})
	return err
}

// ask waits in the background, until it is told to give up.
func (s *slow) ask(t *testing.T, key int, want error) (giveUp func()) {
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		if err := s.get(ctx, key); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}()
	synctest.Wait()
	return func() {
		cancel()
		synctest.Wait()
	}
}

func (s *slow) finish() []int {
	close(s.release)
	synctest.Wait()
	return slices.Sorted(slices.Values(s.Keys()))
}

func TestWaitersShareOneMakingThatOutlivesItsFirstCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlow()
		giveUp := s.ask(t, 7, context.Canceled)
		for range 5 {
			s.ask(t, 7, nil)
		}
		giveUp()
		if kept := s.finish(); s.started.Load() != 1 || len(kept) != 1 {
			t.Errorf("made %d times, and kept %v", s.started.Load(), kept)
		}
	})
}

func TestWorkEndsWithItsLastWaiterAndTheNextStartsAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlow()
		first, second := s.ask(t, 7, context.Canceled), s.ask(t, 7, context.Canceled)
		first()
		second()
		if s.cancelled.Load() != 1 {
			t.Error("the work went on")
		}
		s.ask(t, 7, nil)
		if kept := s.finish(); s.started.Load() != 2 || len(kept) != 1 {
			t.Errorf("made %d times, and kept %v", s.started.Load(), kept)
		}
	})
}

func TestWorkGoesOnPastADeadlineButForFewOldValues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlow()
		askBriefly := func(rank cache.Rank, keys ...int) {
			for _, key := range keys {
				ctx, cancel := context.WithTimeout(cache.WithRank(t.Context(), rank), time.Second)
				if err := s.get(ctx, key); !errors.Is(err, context.DeadlineExceeded) {
					t.Error(err)
				}
				cancel()
			}
		}
		askBriefly(cache.Old, 1, 1, 2, 3, 4)
		askBriefly(cache.Current, 5, 6, 7)
		if kept := s.finish(); !slices.Equal(kept, []int{1, 2, 5, 6, 7}) || s.cancelled.Load() != 2 {
			t.Errorf("kept %v, and cancelled %d", kept, s.cancelled.Load())
		}
		s.release = make(chan struct{})
		askBriefly(cache.Old, 3)
		if kept := s.finish(); !slices.Contains(kept, 3) {
			t.Error("finished work did not make way for more")
		}
	})
}

func TestWhatIsUnderWayDuringAClearIsNotKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlow()
		s.ask(t, 1, nil)
		s.finish()
		s.release = make(chan struct{})
		s.ask(t, 2, nil)
		s.Clear()
		if kept := s.finish(); len(kept) > 0 {
			t.Errorf("kept %v", kept)
		}
	})
}

func TestFailuresAndPanicsAreReportedAndNotKept(t *testing.T) {
	cache := cache.New[string](cache.NewBudget(10), func(value int) int { return value })
	for _, build := range []func(context.Context) (int, error){
		func(context.Context) (int, error) { return 0, errors.New("broken") },
		func(context.Context) (int, error) { panic("broken") },
	} {
		if _, err := cache.Get(t.Context(), "key", build); err == nil || !strings.Contains(err.Error(), "broken") {
			t.Error(err)
		}
	}
	if value, err := cache.Get(t.Context(), "key", func(context.Context) (int, error) { return 7, nil }); value != 7 || err != nil {
		t.Error(value, err)
	}
}
