package catalog

import (
	"context"
	"encoding/json"

	"cultureboard/internal/board"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/store"
)

// Validity waits for a board's validity analysis. The work goes on for a caller whose deadline passes, and a current
// revision's is stored.
func (c *Catalog) Validity(ctx context.Context, b *board.Board) (*validity.Analysis, error) {
	return c.analyses.Get(c.workingOn(ctx, b.Revision), keyOf(b.Revision), func(ctx context.Context) (*validity.Analysis, error) {
		stored, err := c.store.Analysis(ctx, b.Revision.ID, validity.Name)
		if err != nil {
			return nil, err
		}
		if stored != nil {
			analysis := &validity.Analysis{}
			return analysis, json.Unmarshal(stored, analysis)
		}
		turn, err := c.lines.analysing.Enter(ctx)
		if err != nil {
			return nil, err
		}
		defer turn.Leave()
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
		return analysis, c.storeFor(ctx, b, func(tx *store.Store) error { return tx.AddAnalysis(ctx, b.Revision.ID, validity.Name, stored) })
	})
}
