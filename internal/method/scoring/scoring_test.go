package scoring_test

import (
	"context"
	"errors"
	"hash/crc32"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/method/scoring"
)

func example(t *testing.T, name string) (*benchmark.Benchmark, method.Method, []benchmark.Sample) {
	t.Helper()
	b, _, err := intake.ReadBenchmark(intake.Bytes(name, examples.For(name).Benchmark), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	results, resultsErr := intake.ReadResults(intake.Bytes(name, examples.For(name).Results), b, intake.DefaultLimits())
	bound, methodErr := registry.For(b)
	if err := errors.Join(resultsErr, methodErr); err != nil {
		t.Fatal(err)
	}
	return b, bound, results.Samples
}

func TestPackedFindingsAreWhatTheMethodFound(t *testing.T) {
	for _, name := range registry.Names() {
		b, bound, samples := example(t, name)
		scored, scoreErr := scoring.Score(t.Context(), b, bound, samples, method.Tools{})
		scorer, scorerErr := bound.NewScorer(t.Context(), samples, method.Tools{})
		if err := errors.Join(scoreErr, scorerErr); err != nil {
			t.Fatal(err)
		}
		terms, err := scoring.DecodeTerms(scored.Terms.Encode())
		if err != nil {
			t.Fatal(err)
		}
		left := samples
		for _, block := range scored.Blocks {
			at, _ := b.PromptIndex(block.Prompt)
			err := block.EachSample(terms, func(id string, packed []scoring.PackedFinding) {
				direct, err := scorer.ScorePrompt(&b.Prompts[at], left[:1])
				if err != nil || id != left[0].ID || block.Prompt != left[0].Prompt {
					t.Fatalf("%s: sample %s of %s is out of turn (%v)", name, id, block.Prompt, err)
				}
				if !slices.EqualFunc(packed, direct.Samples[0].Findings, func(p scoring.PackedFinding, want benchmark.Finding) bool {
					want.Measure = math.Round(want.Measure*1e4) / 1e4
					return p.Unpack(terms) == want
				}) {
					t.Errorf("%s, %s: got %v, want %v", name, block.Prompt, packed, direct.Samples[0].Findings)
				}
				left = left[1:]
			})
			if err != nil {
				t.Error(err)
			}
		}
		if len(left) > 0 {
			t.Errorf("%s: %d samples are in no block", name, len(left))
		}
	}
}

func TestAScoringKeepsRatersAndEachSamplesFigures(t *testing.T) {
	b, bound, samples := example(t, "ratings")
	scored, err := scoring.Score(t.Context(), b, bound, samples, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	measures, err := scored.Blocks[0].ReadMeasures()
	want := []scoring.Measure{{
		Sample: "0", Figures: map[string]float64{"score/all": 1, "score/overall": 0.875, "miss/all": 0},
		Judgements: map[string][]float64{"alignment": {1, 1}, "overall": {0.75, 1}}, Digest: crc32.ChecksumIEEE(samples[0].Evidence),
	}}
	if err != nil || !reflect.DeepEqual(measures, want) || !slices.Equal(scored.Raters["IR"], []string{"r3", "r4", "r5"}) {
		t.Errorf("measures %+v, raters %v, %v", measures, scored.Raters, err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := scoring.Score(stopped, b, bound, samples, method.Tools{}); !errors.Is(err, context.Canceled) {
		t.Errorf("scoring went on: %v", err)
	}
}

func TestTalliesAndTermsSurvivePacking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		prompts := rapid.IntRange(0, 200).Draw(t, "prompts")
		tallies := scoring.Tallies(rapid.MapOf(rapid.String(), rapid.SliceOfN(rapid.Float64(), prompts, prompts)).Draw(t, "tallies"))
		if got, err := scoring.DecodeTallies(tallies.Encode()); err != nil || !maps.EqualFunc(got, tallies, slices.Equal) {
			t.Fatal(got, err)
		}
		terms := scoring.Terms(rapid.SliceOf(rapid.String()).Draw(t, "terms"))
		if got, err := scoring.DecodeTerms(terms.Encode()); err != nil || !slices.Equal(got, terms) {
			t.Fatal(got, err)
		}
	})
}

func TestDamagedBytesGiveAnErrorAndNeverAPanic(t *testing.T) {
	b, bound, samples := example(t, "descriptors")
	scored, err := scoring.Score(t.Context(), b, bound, samples, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		packed []byte
		decode func([]byte) error
	}{
		"tallies": {scored.Tallies.Encode(), func(packed []byte) error { _, err := scoring.DecodeTallies(packed); return err }},
		"terms":   {scored.Terms.Encode(), func(packed []byte) error { _, err := scoring.DecodeTerms(packed); return err }},
		"findings": {scored.Blocks[0].Findings, func(packed []byte) error {
			return scoring.Block{Findings: packed}.EachSample(scored.Terms, func(_ string, findings []scoring.PackedFinding) {
				for _, finding := range findings {
					finding.Unpack(scored.Terms)
				}
			})
		}},
	} {
		if c.decode(c.packed[:len(c.packed)-1]) == nil || c.decode(slices.Concat(c.packed, []byte{0xFF, 0xFF, 0xFF, 0xFF, 0x7F})) == nil {
			t.Errorf("%s: damage went unseen", name)
		}
		// A changed byte may leave another valid value, so all that is asked here is an answer.
		for at := range c.packed {
			for _, with := range []byte{0, 0x7F, 0xFF} {
				_ = c.decode(slices.Concat(c.packed[:at], []byte{with}, c.packed[at+1:]))
			}
			_ = c.decode(c.packed[:at])
		}
	}
}
