package publish

import (
	"context"

	"cultureboard/internal/benchmark"
)

// AddedVersion is the action in the log for a benchmark file that a maintainer added. Its subject is the benchmark's
// id.
const AddedVersion = "added a version"

// AddVersion adds a benchmark file for a maintainer, and logs that. Where entries must be scored on it first, a task
// does so.
// Adding the same file again changes nothing.
func (p *Publisher) AddVersion(ctx context.Context, b *benchmark.Benchmark, maintainer string) error {
	earlier, err := p.Store.VersionID(ctx, b.ID, b.Version)
	if err != nil {
		return err
	}
	_, isStaged, err := p.Stage(ctx, b, false)
	if err == nil && !isStaged {
		_, err = p.Apply(ctx, Change{BenchmarkID: b.ID, Version: b})
	}
	if err != nil || earlier != 0 {
		return err
	}
	return p.Store.Audit(ctx, maintainer, AddedVersion, b.ID, b.Version)
}
