package catalog

import (
	"context"

	"cultureboard/internal/cache"
)

// HoldIndexing stands for an index of the context's rank that is being built.
func (c *Catalog) HoldIndexing(ctx context.Context) (*cache.Turn, error) {
	return c.lines.indexing.Enter(ctx)
}
