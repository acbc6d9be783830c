package catalog

import (
	"context"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// hasComments reads an entry's findings only where it was scored before tallies counted the comments.
func (c *Catalog) hasComments(ctx context.Context, frame *board.Frame, entry *board.Entry) (bool, error) {
	if _, mayHave := frame.Method.(method.Commented); !mayHave || entry.Unfit != "" {
		return false, nil
	}
	if counts, counted := entry.Tallies[scoring.WithComments]; counted {
		return slices.ContainsFunc(counts, func(count float64) bool { return count > 0 }), nil
	}
	terms, blocks, err := c.Findings(ctx, entry)
	found := false
	for i := 0; i < len(blocks) && !found && err == nil; i++ {
		err = blocks[i].EachSample(terms, func(_ string, findings []scoring.PackedFinding) {
			found = found || slices.ContainsFunc(findings, func(f scoring.PackedFinding) bool { return f.Comment != 0 })
		})
	}
	return found, err
}
