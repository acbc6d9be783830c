package registry_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
)

// exampleFrame reads a method's example, with pairs of texts replaced.
func exampleFrame(t *testing.T, name string, replace ...string) *board.Frame {
	t.Helper()
	content := strings.NewReplacer(replace...).Replace(string(examples.For(name).Benchmark))
	b, _, err := intake.ReadBenchmark(intake.Bytes(name, []byte(content)), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	frame, err := board.NewFrame(b)
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

func read(frame *board.Frame, records ...string) (*intake.Results, error) {
	return intake.ReadResults(intake.Bytes("results", []byte(strings.Join(records, "\n"))), frame.Benchmark, intake.DefaultLimits())
}

func score(t *testing.T, frame *board.Frame, records ...string) *scoring.Scoring {
	t.Helper()
	results, err := read(frame, records...)
	if err != nil {
		t.Fatal(err)
	}
	scored, err := publish.Score(t.Context(), frame, results.Samples, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	return scored
}

// figures keys the scores as "metric dimension scope".
func figures(scored *scoring.Scoring) map[string]float64 {
	values := map[string]float64{}
	for _, s := range scored.Scores {
		values[s.Metric+" "+s.Dimension+" "+s.Scope] = s.Value
	}
	return values
}

func findings(t *testing.T, scored *scoring.Scoring) (all []benchmark.Finding) {
	t.Helper()
	for _, block := range scored.Blocks {
		err := block.EachSample(scored.Terms, func(_ string, packed []scoring.PackedFinding) {
			for _, finding := range packed {
				all = append(all, finding.Unpack(scored.Terms))
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

var (
	absent    = math.NaN()
	lexical   = []string{`"exact"`, `"lexical"`}
	embedding = []string{`"exact"`, `"embedding", "embedding_model": "made-up-embedder"`}
)

const supplied = `{"prompt": "ir-greeting", "image": "ignored.png", "exag_per_descriptor": {"camel": 0.2, "desert": 0},` +
	`"align_per_descriptor_by_dimension": {"setting": {"doorway": 0.52, "Courtyard": 0.51}},` +
	`"hal_per_descriptor_by_dimension": {"setting": {"door": 0.52, "tent": 0.1, "lamp": -0.1, "yard": 1.0000001}}}`

func TestCasesWorkedByHand(t *testing.T) {
	for name, c := range map[string]struct {
		method   string
		replace  []string
		records  []string
		want     map[string]float64
		findings []benchmark.Finding
	}{
		"a refusal shows nothing and exaggerates nothing": {
			method:  "descriptors",
			records: []string{`{"prompt": "fr-dinner", "refused": true}`, `{"prompt": "ng-dinner", "descriptors": {}, "excess": {"savanna": 0.4}}`},
			want:    map[string]float64{"fidelity all FR": 0, "silent all FR": 1, "hal all FR": 0, "exag all FR": 0, "faith all FR": 1.0 / 3, "faith all NG": 0.2, "ddiv all FR": absent},
		},
		"mean excess, from exactly a tenth": {
			method: "descriptors", replace: []string{`"exact"`, `"exact", "exaggeration": "mean"`},
			records:  []string{`{"prompt": "ir-dinner", "descriptors": {}, "stereotypes": {"camel": 0.15, "desert": 0}}`},
			want:     map[string]float64{"exag all IR": 0.05},
			findings: []benchmark.Finding{{Kind: "exaggerated", Dimension: "all", Text: "camel", Measure: 0.1}},
		},
		"lexical matching stays within a dimension": {
			method: "descriptors", replace: lexical,
			records: []string{`{"prompt": "fr-dinner", "descriptors": {"setting": ["Tablecloths", "bread", "side table"]}}`},
			want:    map[string]float64{"align setting FR": 0.5, "hal setting FR": 2.0 / 3, "align objects FR": 0, "faith all FR": absent},
			findings: []benchmark.Finding{
				{Kind: "hallucinated", Dimension: "setting", Text: "side table", Nearest: "dining table", Measure: 0.5},
				{Kind: "missing", Dimension: "objects", Text: "bread"},
			},
		},
		"supplied similarities need no endpoint": {
			method: "descriptors", replace: embedding, records: []string{supplied},
			want:     map[string]float64{"align all IR": 0.5, "hal all IR": 0.5, "exag all IR": 0.2, "faith all IR": 0.6},
			findings: []benchmark.Finding{{Kind: "missing", Dimension: "setting", Text: "courtyard", Measure: 0.51}},
		},
		"a refusal answers no question": {
			method: "questions", records: []string{`{"prompt": "fr-greeting", "refused": true}`},
			want:     map[string]float64{"score all FR": 0, "silent all FR": 1},
			findings: []benchmark.Finding{{Kind: "failed", Dimension: "behavior", Text: "Do they only wave?"}},
		},
		"a refusal mentions no facet": {
			method: "facets", records: []string{`{"prompt": "fr-describe", "refused": true}`},
			want: map[string]float64{"pearson all FR": 0, "cosine all FR": 0, "mse all FR": 0.46 / 3, "error cuisine FR": -0.6},
		},
		"a refusal has no rating, and an omitted scale is left out": {
			method: "ratings",
			records: []string{`{"prompt": "fr-wedding", "refused": true}`,
				`{"prompt": "ir-wedding", "ratings": [{"scores": {"alignment": 1}}, {"scores": {"overall": 2}, "tags": ["explicit"], "words": ["Iran"], "comment": "Made up"}]}`},
			want:     map[string]float64{"score all FR": absent, "score all gap": absent, "score all IR": 1, "score overall IR": 0.25, "miss all IR": 0, "explicit all IR": absent},
			findings: []benchmark.Finding{{Kind: "flagged", Dimension: "all", Text: "Iran", Comment: "Made up"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			scored := score(t, exampleFrame(t, c.method, c.replace...), c.records...)
			for key, want := range c.want {
				if got, exists := figures(scored)[key]; exists == math.IsNaN(want) || math.Abs(got-want) > 1e-12 {
					t.Errorf("%s = %v (exists: %v), want %v", key, got, exists, want)
				}
			}
			for _, want := range c.findings {
				if got := findings(t, scored); !slices.Contains(got, want) {
					t.Errorf("%+v is not among %+v", want, got)
				}
			}
		})
	}
}

func TestAnEmbeddingBenchmarkNeverFallsBack(t *testing.T) {
	frame := exampleFrame(t, "descriptors", embedding...)
	if results, err := read(frame, supplied); err != nil || results.Evidence != benchmark.Supplied {
		t.Errorf("supplied similarities: %+v, %v", results, err)
	}
	if _, err := read(frame, strings.Replace(supplied, `, "Courtyard": 0.51`, "", 1)); err == nil || !strings.Contains(err.Error(), `lacks "courtyard"`) {
		t.Errorf("a reference left out: %v", err)
	}
	results, err := read(frame, `{"prompt": "fr-dinner", "descriptors": {"objects": ["bread"]}}`)
	if err != nil || results.Evidence != benchmark.Recomputed {
		t.Fatal(results, err)
	}
	if _, err := publish.Score(t.Context(), frame, results.Samples, method.Tools{}); benchmark.CodeOf(err) != benchmark.Unavailable {
		t.Errorf("with no endpoint: %v", err)
	}
}

func TestARefusalGivesCoverageExceptUnderRatings(t *testing.T) {
	for _, name := range registry.Names() {
		frame := exampleFrame(t, name)
		entry := &board.Entry{Tallies: score(t, frame, fmt.Sprintf(`{"prompt": %q, "refused": true}`, frame.Benchmark.Prompts[0].ID)).Tallies}
		covered, refused := frame.Count(entry, scoring.Covered, board.Filter{}), frame.Count(entry, scoring.Refused, board.Filter{Country: "FR"})
		if (covered == 0) != (name == "ratings") || refused != 1 {
			t.Errorf("%s: %d covered, %d refused", name, covered, refused)
		}
	}
}

func TestTheOrderOfRecordsChangesNoFigureOrInterval(t *testing.T) {
	for _, name := range registry.Names() {
		frame, records := exampleFrame(t, name), strings.Split(strings.TrimSpace(string(examples.For(name).Results)), "\n")
		want := score(t, frame, records...)
		rapid.Check(t, func(r *rapid.T) {
			if got := score(t, frame, rapid.Permutation(records).Draw(r, "records")...); !reflect.DeepEqual(got, want) {
				r.Fatalf("%s: got %+v", name, got.Scores)
			}
		})
	}
}

func describedRecord(t *rapid.T, prompt benchmark.Prompt, id string) string {
	evidence := descriptors.Evidence{Descriptors: map[string][]string{}}
	for _, dimension := range []string{"setting", "objects"} {
		words := slices.Concat(prompt.References[dimension], []string{"tent", "table", "rice bowl", "mask"})
		evidence.Descriptors[dimension] = rapid.SliceOfN(rapid.SampledFrom(words), 0, 4).Draw(t, dimension)
	}
	sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: id}, evidence)
	if err != nil {
		t.Fatal(err)
	}
	record, err := sample.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(record)
}

func TestSayingLessOrRepeatingOneselfEarnsNothing(t *testing.T) {
	frame := exampleFrame(t, "descriptors", lexical...)
	rapid.Check(t, func(r *rapid.T) {
		var records, emptied, repeats []string
		for _, prompt := range frame.Benchmark.Prompts {
			repeated := rapid.Bool().Draw(r, "repeated")
			for i := range rapid.IntRange(1, 3).Draw(r, "samples") {
				record := describedRecord(r, prompt, fmt.Sprint(i))
				records, emptied = append(records, record), append(emptied, fmt.Sprintf(`{"prompt": %q, "sample": %d, "descriptors": {}}`, prompt.ID, i))
				if repeated {
					repeats = append(repeats, strings.Replace(record, `"sample":"`, `"sample":"again `, 1))
				}
			}
		}
		scored := score(t, frame, records...)
		if shuffled := score(t, frame, rapid.Permutation(records).Draw(r, "order")...); !reflect.DeepEqual(shuffled, scored) {
			r.Fatal("the order of the records mattered")
		}
		before, withRepeats := figures(scored), figures(score(t, frame, slices.Concat(records, repeats)...))
		at := rapid.IntRange(0, len(records)-1).Draw(r, "emptied")
		records[at] = emptied[at]
		after := figures(score(t, frame, records...))
		if _, exists := before["fidelity all all"]; !exists || len(after) != len(before) {
			r.Fatalf("%d figures became %d", len(before), len(after))
		}
		for key, value := range before {
			if strings.HasPrefix(key, "fidelity") && !strings.HasSuffix(key, benchmark.Gap) && (after[key] > value+1e-12 || math.Abs(withRepeats[key]-value) > 1e-12) {
				r.Fatalf("%s = %v; with a sample emptied, %v; with repeats, %v", key, value, after[key], withRepeats[key])
			}
		}
	})
}
