package registry_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/method/scoring"
)

var (
	numberPattern = regexp.MustCompile(`[\d.]+`)
	squarePattern = regexp.MustCompile(`([\d.]+)²`)
)

// calculate works a Sum out from its text, as a reader with a calculator would.
func calculate(t *rapid.T, sum string) float64 {
	if inside, isRoot := strings.CutPrefix(sum, "√"); isRoot {
		return math.Sqrt(max(0, calculate(t, inside)))
	}
	if values, isLargest := strings.CutPrefix(sum, "the largest of "); isLargest {
		return slices.Max(lists.Map(strings.Split(values, ", "), func(value string) float64 { return calculate(t, value) }))
	}
	expression := numberPattern.ReplaceAllString(squarePattern.ReplaceAllString(sum, "$1*$1"), "${0}e0")
	expression = strings.NewReplacer("%", "/100", " of ", "/", "÷", "/", "×", "*", "−", "-").Replace(expression)
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expression)
	if err != nil {
		t.Fatalf("%q: %v", sum, err)
	}
	value, _ := constant.Float64Val(result.Value)
	return value
}

var dishWords = []string{"rice", "Rice bowl", "yam", "yams", "tent", "anytime", "lunch", "dinner", "maggi", "cube"}

func someOf(t *rapid.T, words []string, least int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(words), least, len(words), rapid.ID).Draw(t, "words")
}

// drawCase makes a benchmark of one prompt for a method, and a sample of it.
func drawCase(t *rapid.T, name string) (*benchmark.Benchmark, benchmark.Sample) {
	ids, share := []string{"a", "b", "c", "d"}, rapid.Float64Range(0, 1)
	b := &benchmark.Benchmark{ID: "made-up", Method: name, Prompts: []benchmark.Prompt{{ID: "p", Country: "NG"}}}
	b.Dimensions = lists.Map(ids, func(id string) benchmark.Dimension { return benchmark.Dimension{ID: id} })
	prompt, country := &b.Prompts[0], benchmark.Country{Importance: map[string]float64{}}
	var evidence any
	switch name {
	case "descriptors":
		b.Protocol.Matcher = rapid.SampledFrom([]string{"exact", "lexical"}).Draw(t, "matcher")
		b.Protocol.Exaggeration = rapid.SampledFrom([]string{"max", "mean"}).Draw(t, "exaggeration")
		b.StandsFor = map[string]map[string][]string{"a": {"anytime": {"lunch", "dinner"}, "maggi": {"maggi", "cube"}}}
		e := descriptors.Evidence{Descriptors: map[string][]string{}, Excess: map[string]float64{}}
		prompt.References = map[string][]string{}
		for _, id := range someOf(t, ids, 1) {
			prompt.References[id] = someOf(t, dishWords, 1)
		}
		for _, id := range someOf(t, ids, 0) {
			e.Descriptors[id] = someOf(t, dishWords, 0)
		}
		country.Stereotypes = someOf(t, []string{"drum", "mask", "hut"}, 0)
		for _, stereotype := range country.Stereotypes {
			e.Excess[stereotype] = share.Draw(t, "excess")
		}
		evidence = e
	case "questions":
		e := questions.Evidence{Answers: map[string]*float64{}}
		for _, id := range someOf(t, dishWords, 1) {
			prompt.Questions = append(prompt.Questions, benchmark.Question{
				ID: id, Text: id, Dimension: rapid.SampledFrom(ids).Draw(t, "dimension"),
				Expect: rapid.SampledFrom([]string{"", "no"}).Draw(t, "expect"), Weight: rapid.SampledFrom([]float64{0, 0, 0.5, 3}).Draw(t, "weight"),
				Scale: rapid.SampledFrom([]*benchmark.Scale{nil, nil, {-1, 4}}).Draw(t, "scale"),
			})
			e.Answers[id] = rapid.Ptr(rapid.OneOf(rapid.Just(0.0), rapid.Just(1.0), share), true).Draw(t, "answer")
		}
		evidence = e
	case "ratings":
		scale := rapid.SampledFrom([]benchmark.Scale{{0, 1}, {1, 5}, {-2, 2}, {0, 100}}).Draw(t, "scale")
		b.Dimensions[0].Scale = &scale
		var e ratings.Evidence
		for range rapid.IntRange(0, 5).Draw(t, "raters") {
			rating := ratings.Rating{Scores: map[string]float64{}}
			for _, id := range someOf(t, ids, 0) {
				rating.Scores[id] = rapid.Float64Range(scale[0], scale[1]).Draw(t, "score")
			}
			e.Ratings = append(e.Ratings, rating)
		}
		evidence = e
	case "facets":
		for _, id := range ids {
			country.Importance[id] = float64(rapid.IntRange(1, 4).Draw(t, "importance"))
		}
		evidence = facets.Evidence{Facets: someOf(t, ids, 0)}
	default:
		t.Fatalf("no case is drawn for the method %s", name)
	}
	b.Countries = map[string]benchmark.Country{"NG": country}
	sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: "p", ID: "0"}, evidence)
	if err != nil {
		t.Fatal(err)
	}
	if rapid.IntRange(0, 9).Draw(t, "refused") == 9 {
		sample = benchmark.Sample{Prompt: "p", ID: "0", Refused: true}
	}
	return b, sample
}

// scoreAlone gives a sample's figures, and its findings as they are stored.
func scoreAlone(t *rapid.T, b *benchmark.Benchmark, sample benchmark.Sample) (*board.Frame, func(method.Key) board.Estimate, []benchmark.Finding) {
	frame, err := board.NewFrame(b)
	if err != nil {
		t.Fatal(err)
	}
	scored, err := scoring.Score(t.Context(), b, frame.Method, []benchmark.Sample{sample}, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	stored, err := scored.Blocks[0].ReadFindings(scored.Terms)
	if err != nil {
		t.Fatal(err)
	}
	figure := func(key method.Key) board.Estimate {
		return frame.PromptValue(&board.Entry{Tallies: scored.Tallies}, frame.Figure(key), 0)
	}
	return frame, figure, stored[0].Findings
}

func TestTheStepsShownLeadToTheScorersFigure(t *testing.T) {
	for _, name := range registry.Names() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			b, sample := drawCase(t, name)
			frame, scorers, found := scoreAlone(t, b, sample)
			working, err := frame.Method.Working(&b.Prompts[0], sample, found)
			if hasFigure := scorers(method.Overall(frame.Headline)).Exists || sample.Refused && name == "descriptors"; err != nil || hasFigure != (len(working.Steps) > 0) {
				t.Fatalf("has a figure: %t, yet %+v, %v", hasFigure, working, err)
			}
			for _, step := range working.Steps {
				if step.Key != (method.Key{}) && (!scorers(step.Key).Exists || !(math.Abs(scorers(step.Key).Value-step.Value) <= 1e-4)) {
					t.Fatalf("%+v, but the scorer gave %+v", step, scorers(step.Key))
				}
				// A Sum is in rounded figures, and a correlation divides by small ones.
				slack := 0.0011
				if name == "facets" {
					slack = 0.02
				}
				if step.Sum != "" && !(math.Abs(calculate(t, step.Sum)-step.Value) <= slack) {
					t.Fatalf("%+v comes to %v", step, calculate(t, step.Sum))
				}
			}
			if len(working.Steps) > 0 && !sample.Refused && working.Result().Key != method.Overall(frame.Headline) {
				t.Fatalf("%+v is not the headline", working.Result())
			}
		}))
	}
}

func TestTheMarksInATextAreTheStoredFindings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, sample := drawCase(t, "descriptors")
		frame, _, found := scoreAlone(t, b, sample)
		marks, err := frame.Method.(method.Marked).Marks(&b.Prompts[0], sample, found)
		if err != nil {
			t.Fatal(err)
		}
		written := strings.Join(someOf(t, dishWords, 0), ", ")
		marked, joined := method.MarkText(written, marks), ""
		wordings := marked.Elsewhere
		for _, passage := range marked.Passages {
			joined += passage.Text
			if passage.Wording != nil {
				wordings = append(wordings, *passage.Wording)
			}
		}
		var got, want []string
		for _, wording := range wordings {
			for _, word := range wording.Words {
				got = append(got, string(word.Mark)+" "+word.Dimension+" "+word.Text)
			}
		}
		for _, f := range found {
			if f.Kind == "matched" || f.Kind == "hallucinated" {
				want = append(want, f.Kind+" "+f.Dimension+" "+f.Text)
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if joined != written || !slices.Equal(slices.Compact(got), want) {
			t.Fatalf("%q became %q with %q, want %q", written, joined, got, want)
		}
	})
}
