package catalog

import (
	"cmp"
	"context"
	"slices"
	"time"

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

// Notice is a change to all revisions at once, which therefore makes none of its own.
type Notice struct {
	ID, Title, Text string
	CreatedAt       time.Time
}

// Notices lists the changes that this site's revisions have had after they were made.
func (s *Snapshot) Notices(ctx context.Context) ([]Notice, error) {
	correctedAt, err := s.store.IntervalsCorrectedAt(ctx)
	if err != nil || correctedAt.IsZero() {
		return nil, err
	}
	return []Notice{{
		ID: "intervals-corrected", Title: "Intervals were corrected on all revisions", CreatedAt: correctedAt,
		Text: "The 95% intervals were too narrow where a country has few prompts, and those of facets could miss their own figure. " +
			"They were corrected on every revision, also under links that were cited, and so were the ranges of ranks and the " +
			"verdicts that rest on them. No point figure moved.",
	}, {
		ID: "distinctive-corrected", Title: "Distinctive failures count their own country on all revisions", CreatedAt: correctedAt,
		Text: "In an unfiltered list of distinctive failures, a row named one country but gave the whole board's samples and rate. " +
			"Pages now give that country's, also under links that were cited. The rows, their order and the API's figures are the same.",
	}}, nil
}
