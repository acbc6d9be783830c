package catalog

import (
	"cmp"
	"context"
	"slices"

	"cultureboard/internal/benchmark"
)

// Change is a revision, with the title that its benchmark has today.
type Change struct {
	benchmark.Revision
	Title string
}

// Changes lists every revision of every benchmark, newest first.
func (s *Snapshot) Changes(ctx context.Context) ([]Change, error) {
	var changes []Change
	for _, history := range s.histories {
		frame, err := s.frame(ctx, history.Head().VersionID)
		if err != nil {
			return nil, err
		}
		for _, revision := range history {
			changes = append(changes, Change{revision, frame.Benchmark.Title})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(b.ID, a.ID) })
	return changes, nil
}
