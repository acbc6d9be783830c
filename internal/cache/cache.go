// Package cache keeps costly values within a bound, and makes each only once however many callers wait for it.
package cache

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache drops the values that were used longest ago once their weights add up to more than its bound.
// The newest value always stays, whatever it weighs.
type Cache[K comparable, V any] struct {
	mu      sync.Mutex
	values  *simplelru.LRU[K, V]
	pending map[K]*pendingValue[V]
	weigh   func(V) int
	weight  int
	bound   int
}

type pendingValue[V any] struct {
	done  chan struct{}
	value V
	err   error
}

// New makes an empty cache. With no weigh, each value weighs 1.
func New[K comparable, V any](bound int, weigh func(V) int) *Cache[K, V] {
	if weigh == nil {
		weigh = func(V) int { return 1 }
	}
	c := &Cache[K, V]{pending: map[K]*pendingValue[V]{}, weigh: weigh, bound: bound}
	// This fails only for a size below 1.
	c.values, _ = simplelru.NewLRU(math.MaxInt, func(_ K, value V) { c.weight -= weigh(value) })
	return c
}

// Get returns the cached value, or waits for it to be made. A caller that gives up does not stop the work, since
// others may wait too. Failures are not cached.
func (c *Cache[K, V]) Get(ctx context.Context, key K, build func(context.Context) (V, error)) (V, error) {
	c.mu.Lock()
	if value, ok := c.values.Get(key); ok {
		c.mu.Unlock()
		return value, nil
	}
	m := c.pending[key]
	if m == nil {
		m = &pendingValue[V]{done: make(chan struct{})}
		c.pending[key] = m
		go c.make(context.WithoutCancel(ctx), key, m, build)
	}
	c.mu.Unlock()
	select {
	case <-m.done:
		return m.value, m.err
	case <-ctx.Done():
		var none V
		return none, ctx.Err()
	}
}

// Peek returns a value only if it is cached already. That counts as a use.
func (c *Cache[K, V]) Peek(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.values.Get(key)
}

// Clear drops every value. Those that are being made still reach whoever waits for them now, and nobody else.
func (c *Cache[K, V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values.Purge()
	clear(c.pending)
}

func (c *Cache[K, V]) make(ctx context.Context, key K, m *pendingValue[V], build func(context.Context) (V, error)) {
	defer func() {
		// No caller's recover reaches this goroutine.
		if cause := recover(); cause != nil {
			m.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		defer close(m.done)
		if c.pending[key] != m {
			return
		}
		delete(c.pending, key)
		if m.err == nil {
			c.values.Add(key, m.value)
			c.weight += c.weigh(m.value)
			for c.weight > c.bound && c.values.Len() > 1 {
				c.values.RemoveOldest()
			}
		}
	}()
	m.value, m.err = build(ctx)
}
