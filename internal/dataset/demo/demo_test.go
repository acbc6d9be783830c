package demo_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

func TestBundlesRepeat(t *testing.T) {
	if first, second := bundles(t), bundles(t); !reflect.DeepEqual(first, second) {
		t.Error("two calls gave different data")
	}
}

func TestThereIsOneBenchmarkPerMethod(t *testing.T) {
	var got []string
	for _, b := range bundles(t) {
		got = append(got, b.Benchmark.ID+" "+b.Benchmark.Method+" "+b.Benchmark.Modality)
	}
	want := []string{"demo-activities descriptors image", "demo-videos questions video", "demo-expectations ratings image", "demo-facets facets text"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBundlesPassIntake(t *testing.T) {
	for _, b := range bundles(t) {
		checked, err := intake.CheckBenchmark(b.Benchmark, intake.DefaultLimits())
		if err != nil {
			t.Fatalf("%s: %v", b.Benchmark.ID, err)
		}
		for _, run := range b.Runs {
			results, err := intake.CheckRun(run.Details.Model, run, checked, intake.DefaultLimits())
			if err != nil {
				t.Fatalf("%s, %s: %v", b.Benchmark.ID, run.Details.Model, err)
			}
			if len(results.Warnings) > 0 {
				t.Errorf("%s, %s: warnings %v", b.Benchmark.ID, run.Details.Model, results.Warnings)
			}
		}
	}
}

func TestEverythingSaysThatItIsMadeUp(t *testing.T) {
	for _, b := range bundles(t) {
		texts := []string{b.Benchmark.Title, b.Benchmark.Summary, b.Benchmark.Caveats[0]}
		for _, run := range b.Runs {
			texts = append(texts, run.Details.Organisation, run.Details.Notes)
		}
		for _, text := range texts {
			if !strings.Contains(text, "made up") && !strings.Contains(text, "made-up") {
				t.Errorf("%s: %q does not say that it is made up", b.Benchmark.ID, text)
			}
		}
		if by := b.Benchmark.WrittenBy; !strings.Contains(by, "language model") || !strings.Contains(by, "nobody from these cultures") {
			t.Errorf("%s: written by %q", b.Benchmark.ID, by)
		}
	}
}

func TestEveryRunCanBeRankedAndGivenAGap(t *testing.T) {
	for _, b := range bundles(t) {
		prompts, groups := map[string]int{}, map[benchmark.Group]int{}
		for _, p := range b.Benchmark.Prompts {
			prompts[p.Country]++
		}
		for code, country := range b.Benchmark.Countries {
			groups[country.Group]++
			if prompts[code] < 4 {
				t.Errorf("%s: %s has %d prompts", b.Benchmark.ID, code, prompts[code])
			}
		}
		if groups[benchmark.North] < 3 || groups[benchmark.South] < 3 {
			t.Errorf("%s: groups %v", b.Benchmark.ID, groups)
		}
		for _, run := range b.Runs {
			covered := map[string]bool{}
			for _, sample := range run.Samples {
				covered[sample.Prompt] = true
			}
			if len(covered) != len(b.Benchmark.Prompts) {
				t.Errorf("%s: %s covers %d of %d prompts", b.Benchmark.ID, run.Details.Model, len(covered), len(b.Benchmark.Prompts))
			}
		}
	}
}

func BenchmarkBundles(b *testing.B) {
	for b.Loop() {
		bundles(b)
	}
}
