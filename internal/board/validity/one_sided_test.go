package validity_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/geo"
	"cultureboard/internal/method/questions"
)

// hearing is a judge's answers about made-up samples, which are dealt out over the prompts of two countries.
type hearing struct {
	prompts, samples int
	questions        []benchmark.Question
	// answer is given the question's place and the sample's. A negative one is no answer.
	answer func(question, sample int) float64
}

func (h hearing) oneSided(t *testing.T) string {
	b := boardtest.Benchmark(boardtest.Values{"NG": make([]float64, h.prompts/2), "US": make([]float64, h.prompts-h.prompts/2)})
	b.Method = "questions"
	for i, prompt := range b.Prompts {
		b.Prompts[i].Text = fmt.Sprint("Scene ", i)
		country := strings.ToLower(strings.ReplaceAll(geo.Name(prompt.Country), " ", "_"))
		for q, question := range h.questions {
			question.ID, question.Dimension = fmt.Sprint("q", q), boardtest.Dimension
			question.Text = strings.NewReplacer("PROMPT", b.Prompts[i].Text, "COUNTRY", country).Replace(question.Text)
			b.Prompts[i].Questions = append(b.Prompts[i].Questions, question)
		}
	}
	samples := []benchmark.Sample{{Prompt: "dropped since"}, {Prompt: b.Prompts[0].ID, Refused: true}}
	for s := range h.samples {
		// An earlier version had another question, and spelled its ids otherwise.
		evidence := questions.Evidence{Answers: map[string]*float64{"dropped": new(1.0)}}
		for q := range h.questions {
			id := fmt.Sprint("Q", q)
			evidence.Answers[id] = nil
			if answer := h.answer(q, s); answer >= 0 {
				evidence.Answers[id] = &answer
			}
		}
		sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: strings.ToLower(b.Prompts[s%h.prompts].ID)}, evidence)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, sample)
	}
	entry := &board.Entry{Entry: benchmark.Entry{ID: "e", Details: benchmark.Details{Judge: "Owl"}, Evidence: benchmark.Recomputed}}
	all, err := validity.FindOneSided(t.Context(), board.New(boardtest.Frame(t, b), benchmark.Revision{}, []*board.Entry{entry}),
		func(context.Context, string) ([]benchmark.Sample, error) { return samples, nil })
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, found := range all {
		line := fmt.Sprintf("%s%s %s %d/%d", found.Judge, found.Question, found.Answer, found.Count, found.Answers)
		if found.Passes() {
			line += " passes"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestOneSidedAnswers(t *testing.T) {
	one := []benchmark.Question{{Text: "Is it PROMPT in COUNTRY?"}}
	two := []benchmark.Question{{Text: "Right?"}, {Text: "Wrong?", Expect: "no"}}
	scale := []benchmark.Question{{Text: "How good?", Scale: &benchmark.Scale{1, 5}}}
	always := func(answer float64) func(int, int) float64 { return func(int, int) float64 { return answer } }
	// first gives each question an answer in so many of the first samples, and then no.
	first := func(answer float64, samples ...int) func(int, int) float64 {
		return func(q, s int) float64 {
			if s < samples[q] {
				return answer
			}
			return 0
		}
	}
	for name, c := range map[string]struct {
		hearing
		want string
	}{
		"at the bar":       {hearing{10, 100, one, first(1, 5)}, "Owl no 95/100; Is it … in …? no 95/100"},
		"under the bar":    {hearing{10, 100, one, first(1, 6)}, ""},
		"few answers":      {hearing{10, 49, one, always(0)}, ""},
		"few prompts":      {hearing{9, 100, one, always(0)}, ""},
		"unanswered":       {hearing{10, 100, one, first(-1, 51)}, ""},
		"a probability":    {hearing{10, 50, one, always(0.9)}, "Owl yes 50/50 passes; Is it … in …? yes 50/50 passes"},
		"a scale's middle": {hearing{10, 50, scale, always(3)}, "Owl 3 50/50; How good? 3 50/50"},
		"a scale's top":    {hearing{10, 50, scale, always(5)}, "Owl 5 50/50 passes; How good? 5 50/50 passes"},
		"a leaning judge":  {hearing{10, 100, two, first(1, 40, 10)}, "Owl no 150/200"},
		"a strict judge":   {hearing{10, 100, two, first(1, 41, 10)}, ""},
		"a perfect model":  {hearing{10, 100, two, first(1, 100, 0)}, "Right? yes 100/100 passes; Wrong? no 100/100 passes"},
		// That is a finding about the model.
		"one country fails": {hearing{20, 200, one, func(_, s int) float64 { return float64(s % 20 / 10) }}, ""},
	} {
		if got := c.oneSided(t); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
