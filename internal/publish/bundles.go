package publish

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/intake"
)

// AddBundles publishes what an import or the demo made.
func (p *Publisher) AddBundles(ctx context.Context, bundles []benchmark.Bundle, demo bool) ([]Outcome, error) {
	changes, err := Check(bundles, p.Limits)
	if err != nil {
		return nil, err
	}
	for i := range changes {
		changes[i].Demo = demo
	}
	return p.Apply(ctx, changes...)
}

// Check passes bundles through the same checks as any file, and gives the change that each comes to.
func Check(bundles []benchmark.Bundle, limits intake.Limits) ([]Change, error) {
	changes := make([]Change, len(bundles))
	for i, bundle := range bundles {
		checked, err := intake.CheckBenchmark(bundle.Benchmark, limits)
		if err != nil {
			return nil, err
		}
		changes[i] = Change{BenchmarkID: checked.ID, Version: checked, Once: true}
		for _, run := range bundle.Runs {
			details, err := intake.CheckDetails(run.Details)
			if err != nil {
				return nil, err
			}
			results, err := intake.CheckRun(checked.ID+", "+details.Name(), run, checked, limits)
			if err != nil {
				return nil, err
			}
			changes[i].Entries = append(changes[i].Entries, Entry{Details: details, Results: results, CheckedOn: checked.Version})
		}
	}
	return changes, nil
}

// AddReported publishes papers' figures.
func (p *Publisher) AddReported(ctx context.Context, entries []benchmark.ReportedEntry) ([]Outcome, error) {
	return p.Apply(ctx, withReported(nil, entries)...)
}

func withReported(changes []Change, entries []benchmark.ReportedEntry) []Change {
	for _, reported := range entries {
		at := slices.IndexFunc(changes, func(c Change) bool { return c.BenchmarkID == reported.BenchmarkID })
		if at < 0 {
			at = len(changes)
			changes = append(changes, Change{BenchmarkID: reported.BenchmarkID})
		}
		changes[at].Reported = append(changes[at].Reported, reported)
	}
	return changes
}

// Seed gives a new database the published benchmarks and their figures. Any other it leaves alone.
func (p *Publisher) Seed(ctx context.Context) error {
	if generation, err := p.Store.Generation(ctx); err != nil || generation > 0 {
		return err
	}
	var changes []Change
	known := map[string]*benchmark.Benchmark{}
	for _, file := range papers.Benchmarks() {
		b, _, err := intake.ReadBenchmark(intake.Bytes(file.Name, file.Content), intake.DefaultLimits())
		if err != nil {
			return err
		}
		known[b.ID] = b
		changes = append(changes, Change{BenchmarkID: b.ID, Version: b, Once: true})
	}
	figures := papers.Figures()
	entries, _, err := intake.ReadReported(intake.Bytes(figures.Name, figures.Content), known, "", intake.DefaultLimits())
	if err != nil {
		return err
	}
	_, err = p.Apply(ctx, withReported(changes, entries)...)
	return err
}
