package synthetic_test

import (
	"flag"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

var times = flag.Int("times", 1, "the multiple of paper scale at which the vocabulary is counted")

func small(number int) synthetic.Options {
	return synthetic.Options{Number: number, SamplesPerPrompt: 1, Vocabulary: 50_000}
}

func run(t testing.TB, b *benchmark.Benchmark, options synthetic.Options) benchmark.Run {
	t.Helper()
	made, err := synthetic.Run(b, options)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func described(t *testing.T, sample benchmark.Sample) map[string][]string {
	t.Helper()
	evidence, err := benchmark.EvidenceOf[descriptors.Evidence](sample)
	if err != nil {
		t.Fatal(err)
	}
	return evidence.Descriptors
}

func TestPaperScale(t *testing.T) {
	for _, want := range []struct{ times, entries, samples, vocabulary int }{{1, 6, 19_008, 50_000}, {10, 60, 190_080, 300_000}} {
		entries, samples := synthetic.PaperScale(want.times), 0
		for i, options := range entries {
			samples += 576 * options.SamplesPerPrompt
			if options.Number != i+1 || options.Vocabulary != want.vocabulary {
				t.Errorf("times %d, entry %d: %+v", want.times, i, options)
			}
		}
		if len(entries) != want.entries || samples != want.samples {
			t.Errorf("times %d: %d entries and %d samples", want.times, len(entries), samples)
		}
	}
}

func TestRunsRepeatAndDifferByNumber(t *testing.T) {
	first, again := run(t, synthetic.Benchmark(), small(1)), run(t, synthetic.Benchmark(), small(1))
	if !reflect.DeepEqual(first, again) {
		t.Error("the same options gave different runs")
	}
	second := run(t, synthetic.Benchmark(), small(2))
	if second.Details.Model != "Synthetic 02" || reflect.DeepEqual(first.Samples, second.Samples) {
		t.Errorf("the second run is %q, or repeats the first", second.Details.Model)
	}
}

func TestRunRefusesImpossibleOptions(t *testing.T) {
	b := synthetic.Benchmark()
	for _, options := range []synthetic.Options{
		{SamplesPerPrompt: 1, Vocabulary: 50_000},
		{Number: 1, Vocabulary: 50_000},
		{Number: 1, SamplesPerPrompt: 1, Vocabulary: 5},
	} {
		if _, err := synthetic.Run(b, options); err == nil {
			t.Errorf("%+v: no error", options)
		}
	}
}

func TestRunPassesIntake(t *testing.T) {
	b, err := intake.CheckBenchmark(synthetic.Benchmark(), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	results, err := intake.CheckSamples("synthetic", run(t, b, small(1)).Samples, b, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	if len(results.Warnings) > 0 {
		t.Errorf("warnings: %v", results.Warnings)
	}
}

func TestAboutAThirdOfTheDescriptorsMatch(t *testing.T) {
	b, matcher := synthetic.Benchmark(), match.NewLexical()
	var matched, total float64
	for number := 1; number <= 6; number++ {
		for i, sample := range run(t, b, small(number)).Samples {
			for dimension, texts := range described(t, sample) {
				if len(text.Distinct(texts)) != 8 {
					t.Fatalf("%s, %s: %q", sample.Prompt, dimension, texts)
				}
				accepted := map[int]bool{}
				for at, similarity := range matcher.Compare(b.Prompts[i].References[dimension], texts) {
					if similarity >= 0.7 {
						accepted[at%len(texts)] = true
					}
				}
				matched, total = matched+float64(len(accepted)), total+float64(len(texts))
			}
		}
	}
	t.Logf("%.3f of %v descriptors match", matched/total, total)
	if share := matched / total; share < 0.3 || share > 0.38 {
		t.Errorf("%.3f of the descriptors match", share)
	}
}

func TestMostOfTheVocabularyOccursWithALongTail(t *testing.T) {
	b, entries := synthetic.Benchmark(), synthetic.PaperScale(*times)
	uses := map[string]int{}
	for _, options := range entries {
		for _, sample := range run(t, b, options).Samples {
			for _, texts := range described(t, sample) {
				for _, text := range texts {
					uses[text]++
				}
			}
		}
	}
	t.Logf("%d distinct descriptors", len(uses))
	if size := entries[0].Vocabulary; len(uses) < size*9/10 || len(uses) > size {
		t.Fatalf("%d distinct descriptors occur, of %d", len(uses), size)
	}
	for text := range uses {
		if words := len(strings.Fields(text)); words < 2 || words > 5 {
			t.Fatalf("%q has %d words", text, words)
		}
	}
	counts := slices.Sorted(maps.Values(uses))
	slices.Reverse(counts)
	if fall := float64(counts[200]) / float64(counts[2000]); fall < 6 || fall > 14 {
		t.Errorf("ten times the rank has 1/%.1f of the uses, want about a tenth", fall)
	}
}

func BenchmarkRun(b *testing.B) {
	made := synthetic.Benchmark()
	for name, options := range map[string]synthetic.Options{"paper": synthetic.PaperScale(1)[0], "ten times": synthetic.PaperScale(10)[0]} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(b, made, options)
			}
		})
	}
}
