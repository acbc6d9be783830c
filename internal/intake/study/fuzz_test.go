package study_test

import (
	"errors"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/method/registry"
)

// Any files are refused with problems, or give a study that passes the checks of files again and can be scored.
func FuzzStudy(f *testing.F) {
	for _, seed := range [][2]string{
		{wideRatings}, {longRatings}, {questionsTable}, {descriptorsTable, descriptorReferences}, {longFacets, wideVectors}, {wideFacets, longVectors},
		{`{"model": "Alder", "country": "FR", "prompt": "A feast", "fit": 3, "tags": ["a", "b"]}`}, {equivalents["facets"].results},
	} {
		for kind := range uint8(8) {
			f.Add(seed[0], seed[1], kind)
		}
	}
	f.Fuzz(func(t *testing.T, content, references string, kind uint8) {
		files, plan, limits := table(content), study.Plan{ID: "trial", Title: "Trial", Model: "Alder"}, intake.DefaultLimits()
		if references != "" {
			files = withReferences(files, references)
		}
		plan.Method = registry.Names()[kind%4]
		if kind&4 != 0 {
			files = withBenchmark(files, []byte(equivalents[plan.Method].benchmark))
		}
		isRefused := func(err error) bool {
			if problems, ok := errors.AsType[*benchmark.Problems](err); err != nil && (!ok || len(problems.List) == 0) {
				t.Fatalf("the error is no list of problems: %v", err)
			}
			return err != nil
		}
		outline, err := study.Survey(t.Context(), intake.Check{}, files, plan, limits)
		if isRefused(err) {
			return
		}
		made, err := study.Read(t.Context(), intake.Check{}, files, outline.Plan, limits)
		if isRefused(err) {
			return
		}
		b, err := intake.CheckBenchmark(made.Benchmark, limits)
		if err != nil || len(made.Entries) == 0 {
			t.Fatalf("%d entries, and %v", len(made.Entries), err)
		}
		for _, entry := range made.Entries {
			if _, err := intake.CheckSamples("again", entry.Results.Samples, b, limits); err != nil {
				t.Fatal(err)
			}
			figuresOf(t, b, entry.Results.Samples)
		}
	})
}
