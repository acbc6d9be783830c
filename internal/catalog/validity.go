package catalog

import (
	"context"
	"encoding/json"

	"cultureboard/internal/board"
	"cultureboard/internal/board/validity"
)

// Validity waits for a board's validity analysis. It is worked out once per revision, goes on when the caller gives up,
// and is stored for other replicas and later starts.
func (c *Catalog) Validity(ctx context.Context, b *board.Board) (*validity.Analysis, error) {
	return c.analyses.Get(ctx, b.Revision.ID, func(ctx context.Context) (*validity.Analysis, error) {
		stored, err := c.store.Analysis(ctx, b.Revision.ID, validity.Name)
		if err != nil {
			return nil, err
		}
		if stored != nil {
			analysis := &validity.Analysis{}
			return analysis, json.Unmarshal(stored, analysis)
		}
		// One at a time, so that readers keep a processor.
		c.analysing.Lock()
		defer c.analysing.Unlock()
		analysis, err := validity.Analyse(ctx, b, c.Measures)
		if err != nil {
			return nil, err
		}
		if analysis.OneSided, err = validity.FindOneSided(ctx, b, c.store.Samples); err != nil {
			return nil, err
		}
		if stored, err = json.Marshal(analysis); err != nil {
			return nil, err
		}
		return analysis, c.store.AddAnalysis(ctx, b.Revision.ID, validity.Name, stored)
	})
}
