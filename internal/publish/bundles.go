package publish

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/text"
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
	outcomes, err := p.Apply(ctx, changes...)
	if err != nil {
		return nil, err
	}
	for _, outcome := range outcomes {
		p.tellOfUpgrade(outcome)
	}
	return outcomes, nil
}

// tellOfUpgrade says what became of the site's earlier entries and corrections.
func (p *Publisher) tellOfUpgrade(outcome Outcome) {
	for _, added := range outcome.Entries {
		if added.Replaced {
			p.progressf("%s: %s replaces the entry that was imported before", outcome.BenchmarkID, added.Details.Name())
		}
		if added.KeptOff && outcome.NewVersion {
			p.progressf("%s: %s was taken off the board, and stays off", outcome.BenchmarkID, added.Details.Name())
		}
	}
	if outcome.Reopened > 0 {
		p.progressf("%s: the new version lacks %s by readers, now waiting at /admin to be released again",
			outcome.BenchmarkID, text.Count(outcome.Reopened, "earlier correction"))
	}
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
	var changes []Change
	for _, reported := range entries {
		at := slices.IndexFunc(changes, func(c Change) bool { return c.BenchmarkID == reported.BenchmarkID })
		if at < 0 {
			at = len(changes)
			changes = append(changes, Change{BenchmarkID: reported.BenchmarkID})
		}
		changes[at].Reported = append(changes[at].Reported, reported)
	}
	return p.Apply(ctx, changes...)
}
