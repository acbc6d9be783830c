package cache

import (
	"container/list"
	"sync"
	"time"
)

// Budget is the room that some caches share. Each rank has a shelf, from which the values that were used longest ago are
// dropped once the weights there add up to more than its bound.
//
// Two things may pass the bound, so that a budget that is too small does not have every request make the same values
// again. The value of each cache that was used last on a shelf always stays. And of the values that are heavier than the
// whole shelf, each cache keeps the newest beside it, where it pushes nothing out.
type Budget struct {
	// mu also guards the caches.
	mu      sync.Mutex
	shelves []*shelf
	// unattended counts, by rank, the values that are being made for callers who will come back.
	unattended [ranks]int
}

type shelf struct {
	bound, weight int
	// items has the one that was used last in front.
	items list.List
}

// item is a cached value's place in a budget.
type item struct {
	weight int
	rank   Rank
	// kept is its cache's, by shelf, and forget takes it out of that cache.
	kept   *[ranks]kept
	forget func()
	// place is nil for a value that is too heavy for its shelf.
	place  *list.Element
	expiry *time.Timer
}

// kept is the values of one cache that stay on one shelf, whatever its bound.
type kept struct{ lastUsed, tooHeavy *item }

// idleLife is how long a value that is too heavy for its shelf stays without being used, unless it is a Current one.
const idleLife = time.Minute

// NewBudget takes the bounds of the ranks, in their order. A rank that is given none shares the shelf of the one before.
func NewBudget(current int, others ...int) *Budget {
	b := &Budget{shelves: []*shelf{{bound: current}}}
	for _, bound := range others {
		b.shelves = append(b.shelves, &shelf{bound: bound})
	}
	return b
}

func (b *Budget) shelfOf(it *item) (*shelf, *kept) {
	at := min(int(it.rank), len(b.shelves)-1)
	return b.shelves[at], &it.kept[at]
}

func (b *Budget) put(it *item) {
	s, kept := b.shelfOf(it)
	if it.weight > s.bound {
		b.putBeside(it, kept)
		return
	}
	it.place = s.items.PushFront(it)
	kept.lastUsed = it
	s.weight += it.weight
	for place := s.items.Back(); place != nil && s.weight > s.bound; {
		oldest, _ := place.Value.(*item)
		place = place.Prev()
		if _, kept := b.shelfOf(oldest); oldest != kept.lastUsed {
			b.drop(oldest)
		}
	}
}

func (b *Budget) putBeside(it *item, kept *kept) {
	if kept.tooHeavy != nil {
		b.drop(kept.tooHeavy)
	}
	kept.tooHeavy = it
	if it.rank == Current {
		return
	}
	it.expiry = time.AfterFunc(idleLife, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if kept.tooHeavy == it {
			b.drop(it)
		}
	})
}

func (b *Budget) use(it *item) {
	if it.place != nil {
		s, kept := b.shelfOf(it)
		s.items.MoveToFront(it.place)
		kept.lastUsed = it
	}
	if it.expiry != nil {
		it.expiry.Reset(idleLife)
	}
}

func (b *Budget) move(it *item, rank Rank) {
	b.takeOff(it)
	it.rank = rank
	b.put(it)
}

func (b *Budget) drop(it *item) {
	b.takeOff(it)
	it.forget()
}

func (b *Budget) takeOff(it *item) {
	s, kept := b.shelfOf(it)
	if it.place != nil {
		s.items.Remove(it.place)
		s.weight -= it.weight
	}
	if it.expiry != nil {
		it.expiry.Stop()
	}
	it.place, it.expiry = nil, nil
	if kept.lastUsed == it {
		kept.lastUsed = nil
	}
	if kept.tooHeavy == it {
		kept.tooHeavy = nil
	}
}
