// Package cache keeps costly values within a budget, and makes each only once however many callers wait for it. Work that
// nobody waits for is cancelled, and Lines bound how much of it goes on at once.
package cache

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
)

// Cache holds one kind of value.
type Cache[K comparable, V any] struct {
	budget  *Budget
	weigh   func(V) int
	values  map[K]*cached[V]
	pending map[K]*making[V]
	kept    [ranks]kept
}

type cached[V any] struct {
	item
	value V
}

// making is a value on its way.
type making[V any] struct {
	done  chan struct{}
	value V
	err   error

	cancel  context.CancelFunc
	waiters int
	// rank is that of the caller who matters most.
	rank Rank
	// unattended is the budget's count that it is in, once a caller has left who will come back.
	unattended *int
}

// maxUnattended is, by rank, how many of a budget's values may be made with nobody waiting. Today's boards are few, but
// a crawler can ask for any number of old ones.
var maxUnattended = [ranks]int{Current: 64, Old: 2, Private: 2}

// New makes an empty cache.
func New[K comparable, V any](budget *Budget, weigh func(V) int) *Cache[K, V] {
	return &Cache[K, V]{budget: budget, weigh: weigh, values: map[K]*cached[V]{}, pending: map[K]*making[V]{}}
}

// Get returns the cached value, or waits for it to be made. It is kept under the best rank that has asked for it. Failures
// are not cached.
//
// The work is cancelled when the last caller gives up. But one whose deadline has passed is taken to come back later, so
// for that caller it goes on, unless too much of its rank already does.
func (c *Cache[K, V]) Get(ctx context.Context, key K, build func(context.Context) (V, error)) (V, error) {
	rank := RankOf(ctx)
	c.budget.mu.Lock()
	if found := c.values[key]; found != nil {
		if rank < found.rank {
			c.budget.move(&found.item, rank)
		}
		c.budget.use(&found.item)
		c.budget.mu.Unlock()
		return found.value, nil
	}
	m := c.pending[key]
	if m == nil {
		detached, cancel := context.WithCancel(context.WithoutCancel(ctx))
		m = &making[V]{done: make(chan struct{}), cancel: cancel, rank: rank}
		c.pending[key] = m
		go c.make(detached, key, m, build)
	}
	m.waiters++
	m.rank = min(m.rank, rank)
	c.budget.mu.Unlock()
	select {
	case <-m.done:
		return m.value, m.err
	case <-ctx.Done():
		c.leave(key, m, errors.Is(ctx.Err(), context.DeadlineExceeded))
		var none V
		return none, ctx.Err()
	}
}

func (c *Cache[K, V]) leave(key K, m *making[V], comesBack bool) {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	m.waiters--
	isPending := c.pending[key] == m
	count := &c.budget.unattended[m.rank]
	if comesBack && isPending && m.unattended == nil && *count < maxUnattended[m.rank] {
		m.unattended = count
		*count++
	}
	if m.waiters > 0 || m.unattended != nil {
		return
	}
	m.cancel()
	// The next caller starts afresh, and is not handed this cancellation.
	if isPending {
		delete(c.pending, key)
	}
}

func (c *Cache[K, V]) make(ctx context.Context, key K, m *making[V], build func(context.Context) (V, error)) {
	weight := 0
	defer func() {
		// No caller's recover reaches this goroutine.
		if cause := recover(); cause != nil {
			m.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		c.finish(key, m, weight)
		m.cancel()
		close(m.done)
	}()
	if m.value, m.err = build(ctx); m.err == nil {
		weight = c.weigh(m.value)
	}
}

func (c *Cache[K, V]) finish(key K, m *making[V], weight int) {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	if m.unattended != nil {
		*m.unattended--
	}
	if c.pending[key] != m {
		return
	}
	delete(c.pending, key)
	if m.err != nil {
		return
	}
	forget := func() { delete(c.values, key) }
	made := &cached[V]{item{weight: weight, rank: m.rank, kept: &c.kept, forget: forget}, m.value}
	c.values[key] = made
	c.budget.put(&made.item)
}

// Peek returns a value only if it is cached already. That counts as a use.
func (c *Cache[K, V]) Peek(key K) (value V, isCached bool) {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	found := c.values[key]
	if found == nil {
		return value, false
	}
	c.budget.use(&found.item)
	return found.value, true
}

// Keys lists those of the cached values, in no set order.
func (c *Cache[K, V]) Keys() []K {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	return slices.Collect(maps.Keys(c.values))
}

// Age gives the rank Old to those Current values, made or on their way, whose keys are outdated.
func (c *Cache[K, V]) Age(isOutdated func(K) bool) {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	for key, found := range c.values {
		if found.rank == Current && isOutdated(key) {
			c.budget.move(&found.item, Old)
		}
	}
	for key, m := range c.pending {
		if m.rank == Current && isOutdated(key) {
			m.rank = Old
		}
	}
}

// Clear drops every value. Those that are being made still reach whoever waits for them now, and nobody else.
func (c *Cache[K, V]) Clear() {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	for _, found := range c.values {
		c.budget.drop(&found.item)
	}
	for _, m := range c.pending {
		if m.waiters == 0 {
			m.cancel()
		}
	}
	clear(c.pending)
}
