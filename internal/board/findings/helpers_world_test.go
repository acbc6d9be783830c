package findings_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/text"
)

// wording is one text in all its spellings. Its key is what they have in common, and plain that without accents.
type wording struct {
	key, plain string
	spellings  []string
}

var wordings = []wording{
	{"salt", "salt", []string{"salt", "Salt", "SALT"}},
	{"sea salt", "sea salt", []string{"sea salt", "Sea  salt"}},
	{"sal", "sal", []string{"sal"}},
	{"café", "cafe", []string{"café", "cafe\u0301", "CAFÉ"}},
	{"cafe", "cafe", []string{"cafe"}},
	{"100% rye", "100% rye", []string{"100% rye"}},
	{"a_b", "a_b", []string{"a_b"}},
	{"axb", "axb", []string{"axb"}},
	{`<b>"it's"</b>`, `<b>"it's"</b>`, []string{`<b>"it's"</b>`}},
	{"خُبز", "خبز", []string{"خُبز"}},
}

// searches gives each search's plain form.
var searches = map[string]string{
	"": "", "SAL": "sal", " a  S": "a s", "É": "e", "cafe\u0301": "cafe", "%": "%", "a_b": "a_b", `<B>"`: `<b>"`, "’": "'", "\u200fخبز": "خبز", "nothing": "nothing",
}

var bySpelling = func() map[string]wording {
	known := map[string]wording{}
	for _, w := range wordings {
		for _, spelling := range w.spellings {
			known[spelling], known[text.CollapseSpace(spelling)] = w, w
		}
	}
	return known
}()

func wordingOf(spelling string) wording { return bySpelling[spelling] }

type fault struct{ kind, dimension, key string }

func faultOf(f findings.Finding) fault { return fault{f.Kind.ID, f.Dimension, wordingOf(f.Text).key} }

// truth is what was put into one sample, noted while making it up and without the scorer.
type truth struct {
	model, id string
	prompt    *benchmark.Prompt
	has       map[fault]bool
	could     func(fault) bool
	// kinds is those of which it could have some finding.
	kinds    []string
	comments []string
}

// world is a made-up benchmark with its entries, and the truth about each sample.
type world struct {
	benchmark.Bundle
	*rand.Rand
	truths []*truth
}

var (
	groups     = map[string]benchmark.Group{"FR": benchmark.North, "KE": benchmark.South, "NG": benchmark.South}
	countries  = []string{"FR", "KE", "NG"}
	dimensions = []string{"first", "second"}
)

func (w *world) some(minCount, maxCount int) (spellings []string) {
	for _, at := range w.Perm(len(wordings))[:minCount+w.IntN(maxCount-minCount+1)] {
		spellings = append(spellings, wordings[at].spellings[w.IntN(len(wordings[at].spellings))])
	}
	return spellings
}

func holds(spellings []string, key string) bool {
	return slices.ContainsFunc(spellings, func(s string) bool { return wordingOf(s).key == key })
}

func newWorld(t *testing.T, method string, seed uint64) *world {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: fmt.Sprintf("%s-%d", method, seed), Version: "1", Title: "Made up", Modality: "image", Method: method,
		Dimensions: []benchmark.Dimension{{ID: dimensions[0]}, {ID: dimensions[1]}}, Countries: map[string]benchmark.Country{},
	}
	w := &world{Bundle: benchmark.Bundle{Benchmark: b}, Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, code := range countries {
		if method == "descriptors" {
			b.Protocol.Matcher, b.Countries[code] = "exact", benchmark.Country{Stereotypes: w.some(1, 3)}
		}
		for n := range 2 + w.IntN(3) {
			b.Prompts = append(b.Prompts, w.prompt(code, n))
		}
	}
	// The models come out of alphabetical order, so that a new entry lands between indexed ones.
	for e, model := range []string{"Made-up C", "Made-up A", "Made-up B"} {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for p := range b.Prompts {
			samples := w.IntN(4)
			if p == 0 {
				samples = []int{2, 400, 2}[e] // more than one posting can count
			}
			for n := range samples {
				known := &truth{model: model, id: strconv.Itoa(n), prompt: &b.Prompts[p], has: map[fault]bool{}}
				sample, err := w.sample(known, n > 0 && w.IntN(8) == 0, e > 0)
				if err != nil {
					t.Fatal(err)
				}
				maps.DeleteFunc(known.has, func(_ fault, has bool) bool { return !has })
				run.Samples, w.truths = append(run.Samples, sample), append(w.truths, known)
			}
		}
		w.Runs = append(w.Runs, run)
	}
	return w
}

func (w *world) prompt(country string, n int) benchmark.Prompt {
	prompt := benchmark.Prompt{ID: fmt.Sprint(country, n), Country: country, Category: []string{"food", "dress", ""}[n%3], Text: strings.Join(w.some(2, 5), ", ")}
	for _, dimension := range dimensions[:1+w.IntN(2)] {
		switch w.Benchmark.Method {
		case "descriptors":
			if prompt.References == nil {
				prompt.References = map[string][]string{}
			}
			prompt.References[dimension] = w.some(1, 4)
		case "questions":
			for _, text := range append(w.some(1, 3), w.some(0, 1)...) { // a question may come twice
				prompt.Questions = append(prompt.Questions, benchmark.Question{ID: fmt.Sprint("q", len(prompt.Questions)), Dimension: dimension, Text: text})
			}
		}
	}
	return prompt
}

func (w *world) sample(known *truth, refused, withStereotypes bool) (benchmark.Sample, error) {
	sample := benchmark.Sample{Prompt: known.prompt.ID, ID: known.id, Refused: refused}
	switch w.Benchmark.Method {
	case "descriptors":
		return benchmark.WithEvidence(sample, w.describe(known, refused, withStereotypes))
	case "questions":
		return benchmark.WithEvidence(sample, w.answer(known, refused))
	}
	return benchmark.WithEvidence(sample, w.rate(known, refused))
}

func (w *world) describe(known *truth, refused, withStereotypes bool) (evidence descriptors.Evidence) {
	references, stereotypes := known.prompt.References, w.Benchmark.Countries[known.prompt.Country].Stereotypes
	if known.kinds = []string{"missing", "hallucinated"}; withStereotypes {
		known.kinds = append(known.kinds, "exaggerated")
	}
	known.could = func(f fault) bool {
		if f.kind == "exaggerated" {
			return withStereotypes && holds(stereotypes, f.key)
		}
		return len(references[f.dimension]) > 0 && holds(references[f.dimension], f.key) == (f.kind == "missing")
	}
	if !refused {
		evidence.Descriptors, evidence.Excess = map[string][]string{dimensions[0]: w.some(0, 4), dimensions[1]: w.some(0, 2)}, map[string]float64{}
	}
	for dimension, listed := range references {
		for _, text := range slices.Concat(listed, evidence.Descriptors[dimension]) {
			key := wordingOf(text).key
			known.has[fault{"missing", dimension, key}] = !holds(evidence.Descriptors[dimension], key)
			known.has[fault{"hallucinated", dimension, key}] = !holds(listed, key)
		}
	}
	for _, stereotype := range stereotypes {
		if withStereotypes && !refused {
			evidence.Excess[stereotype] = []float64{0, 0.09, 0.1, 0.6}[w.IntN(4)]
			known.has[fault{"exaggerated", benchmark.All, wordingOf(stereotype).key}] = evidence.Excess[stereotype] >= 0.1
		}
	}
	return evidence
}

func (w *world) answer(known *truth, refused bool) (evidence questions.Evidence) {
	asked := map[fault]bool{}
	known.kinds, known.could = []string{"failed"}, func(f fault) bool { return asked[f] }
	if !refused {
		evidence.Answers = map[string]*float64{}
	}
	for _, question := range known.prompt.Questions {
		f, answer := fault{"failed", question.Dimension, wordingOf(question.Text).key}, []*float64{nil, new(0.49), new(0.5), new(1.0)}[w.IntN(4)]
		if asked[f] = true; refused || answer == nil || *answer < 0.5 {
			known.has[f] = true
		}
		if !refused {
			evidence.Answers[question.ID] = answer
		}
	}
	return evidence
}

func (w *world) rate(known *truth, refused bool) (evidence ratings.Evidence) {
	words := strings.Split(known.prompt.Text, ", ")
	known.could = func(f fault) bool {
		return !refused && (f.kind == "tagged" || holds(words, f.key) || f.key == "salt" && holds(words, "sea salt") ||
			wordingOf(f.key).plain == "cafe" && (holds(words, "cafe") || holds(words, "café")))
	}
	if refused {
		return evidence
	}
	known.kinds = []string{"tagged", "flagged"}
	for rater := range 1 + w.IntN(3) {
		rating := ratings.Rating{Scores: map[string]float64{dimensions[0]: float64(w.IntN(2))}, Tags: w.some(0, 3), Words: words[:w.IntN(3)]}
		for kind, texts := range map[string][]string{"tagged": rating.Tags, "flagged": rating.Words} {
			for _, text := range texts {
				known.has[fault{kind, benchmark.All, wordingOf(text).key}] = true
			}
		}
		if said := wordings[w.IntN(len(wordings))]; w.IntN(2) == 0 {
			rating.Comment, known.comments = fmt.Sprint(rater, ":", said.spellings[0]), append(known.comments, said.plain)
		}
		evidence.Ratings = append(evidence.Ratings, rating)
	}
	return evidence
}
