package cache_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"cultureboard/internal/cache"
)

// numbers is a cache of numbers that weigh what they are.
type numbers struct{ *cache.Cache[int, int] }

func newNumbers(budget *cache.Budget) numbers {
	return numbers{cache.New[int](budget, func(value int) int { return value })}
}

// get lists the keys whose values had to be made.
func (n numbers) get(rank cache.Rank, keys ...int) (made []int) {
	for _, key := range keys {
		_, _ = n.Get(cache.WithRank(context.Background(), rank), key, func(context.Context) (int, error) {
			made = append(made, key)
			return key, nil
		})
	}
	return made
}

func (n numbers) expect(t *testing.T, want ...int) {
	t.Helper()
	if kept := slices.Sorted(slices.Values(n.Keys())); !slices.Equal(kept, want) {
		t.Errorf("kept %v, want %v", kept, want)
	}
}

func TestTheLeastRecentlyUsedGoOnceTheBoundIsPassed(t *testing.T) {
	budget := cache.NewBudget(10)
	one, other := newNumbers(budget), newNumbers(budget)
	if made := one.get(cache.Current, 4, 5, 4, 3, 4, 5); !slices.Equal(made, []int{4, 5, 3, 5}) {
		t.Errorf("made %v", made)
	}
	other.get(cache.Current, 2)
	one.expect(t, 5)
}

func TestNoRankPushesOutAnother(t *testing.T) {
	n := newNumbers(cache.NewBudget(10, 10, 10))
	n.get(cache.Current, 1, 9)
	n.get(cache.Old, 2, 3, 4, 5)
	n.get(cache.Private, 6, 7, 8, 1)
	n.expect(t, 1, 4, 5, 8, 9)
}

func TestValuesChangeRank(t *testing.T) {
	n := newNumbers(cache.NewBudget(10, 10, 10))
	n.get(cache.Private, 3)
	n.get(cache.Current, 3, 6)
	n.get(cache.Private, 9)
	n.expect(t, 3, 6, 9)
	n.Age(func(key int) bool { return key == 6 })
	n.get(cache.Current, 7)
	n.get(cache.Old, 8)
	n.expect(t, 3, 7, 8, 9)
}

func TestWhatOneRequestNeedsIsMadeOnceHoweverSmallTheBudget(t *testing.T) {
	for _, bound := range []int{0, 10, 100} {
		budget := cache.NewBudget(bound)
		boards, indexes := newNumbers(budget), newNumbers(budget)
		var made []int
		for range 5 {
			made = slices.Concat(made, boards.get(cache.Current, 9), indexes.get(cache.Current, 99))
		}
		if len(made) != 2 {
			t.Errorf("within %d, made %v", bound, made)
		}
	}
}

func TestAValueHeavierThanItsShelfStaysBesideIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNumbers(cache.NewBudget(10, 10))
		n.get(cache.Current, 4, 98, 99, 5)
		n.get(cache.Old, 77)
		for range 3 {
			time.Sleep(50 * time.Second)
			n.Peek(77)
		}
		n.expect(t, 4, 5, 77, 99)
		time.Sleep(2 * time.Minute)
		n.expect(t, 4, 5, 99)
	})
}

func TestOneCacheStaysWithinItsBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := newNumbers(cache.NewBudget(40, 20))
		for range rapid.IntRange(1, 60).Draw(t, "steps") {
			key := rapid.IntRange(1, 20).Draw(t, "key")
			if rapid.IntRange(0, 5).Draw(t, "age") == 0 {
				n.Age(func(other int) bool { return other < key })
			}
			n.get(cache.Rank(rapid.IntRange(0, 2).Draw(t, "rank")), key)
			weight := 0
			for _, kept := range n.Keys() {
				weight += kept
			}
			if _, isKept := n.Peek(key); !isKept || weight > 60 {
				t.Fatalf("after %d, it keeps %v", key, n.Keys())
			}
		}
	})
}
