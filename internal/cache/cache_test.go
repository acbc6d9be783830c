package cache_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"cultureboard/internal/cache"
)

func TestWaitersShareOneMakingThatOutlivesItsFirstCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache, release := cache.New[string, int](1, nil), make(chan struct{})
		var made atomic.Int32
		build := func(ctx context.Context) (int, error) {
			made.Add(1)
			<-release
			return 7, ctx.Err()
		}
		impatient, giveUp := context.WithCancel(t.Context())
		giveUp()
		if _, err := cache.Get(impatient, "key", build); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
		for range 5 {
			go func() {
				if value, err := cache.Get(t.Context(), "key", build); value != 7 || err != nil {
					t.Error(value, err)
				}
			}()
		}
		synctest.Wait()
		close(release)
		if synctest.Wait(); made.Load() != 1 {
			t.Errorf("made %d times", made.Load())
		}
	})
}

func TestTheLeastRecentlyUsedGoOnceTheBoundIsPassed(t *testing.T) {
	cache := cache.New[int](10, func(value int) int { return value })
	var made []int
	for _, key := range []int{4, 5, 4, 3, 4, 5, 99, 99, 4} {
		if value, err := cache.Get(t.Context(), key, func(context.Context) (int, error) { made = append(made, key); return key, nil }); value != key || err != nil {
			t.Fatal(value, err)
		}
	}
	if want := []int{4, 5, 3, 5, 99, 4}; !slices.Equal(made, want) {
		t.Errorf("made %v, want %v", made, want)
	}
}

func TestFailuresAndPanicsAreReportedAndNotKept(t *testing.T) {
	cache := cache.New[string, int](1, nil)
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
