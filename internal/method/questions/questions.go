// Package questions scores a judge's answers to questions about each sample (after CultureScore).
package questions

import (
	"cmp"
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
)

const (
	failed = "failed"
	// failedBelow is the credit under which a question is a finding.
	failedBelow = 0.5
)

// Evidence is what a results record says of one sample. An answer is a value on the question's scale or else the
// probability of yes ("yes" is 1, "no" is 0); nil means that the judge gave none.
type Evidence struct {
	Answers map[string]*float64 `json:"answers"`
}

// Extent counts answers.
func (e Evidence) Extent() (values int, wordings []string) { return len(e.Answers), nil }

type questions struct {
	method.Base
	overall    slots
	dimensions []slots
}

type slots struct{ asked, score, silent int }

// New binds the method to a benchmark.
func New(b *benchmark.Benchmark) method.Method {
	m := &questions{Base: method.Base{Benchmark: b}}
	d := &m.Description
	d.Title, d.Origin = "Questions", "after CultureScore (arXiv 2606.07311); the aggregation is ours"
	d.Formula, d.Headline, d.LikeDimensions = 1, "score", true
	d.OfCases = len(b.Prompts) > 0 && !slices.ContainsFunc(b.Prompts, isGraded)
	d.Steps = []string{
		"Each prompt has questions, each in a dimension. A judge answers them for every sample.",
		"The expected yes or no earns 1 and the other 0. A probability of yes earns the probability of the expected answer. " +
			"A value on a scale earns its place between the scale's ends. No answer earns 0, and so does a refusal.",
		"A dimension's score is the weighted mean credit of its questions, and a sample's score the mean over its dimensions. " +
			"A prompt is the mean of its samples, and a country the mean of its prompts.",
		"The paper's exact aggregation was not available to us, so this formula is ours.",
	}
	d.Kinds = []method.FindingKind{{ID: failed, Title: "Failed", PerDimension: true, Concerns: benchmark.AboutQuestion,
		Explanation: "A question on which the sample earned less than half the credit.", Chances: "samples of which it was asked"}}

	score := d.Add(method.Metric{ID: "score", Title: "Question score", Kinds: []string{failed}, Unit: method.Share,
		Explanation: "The credit that samples earn on questions about what they should show."})
	silent := d.Add(method.Metric{ID: "silent", Title: "Unanswered", Unit: method.Share,
		Explanation: "The share of questions with no answer; each earns nothing."})
	describe := func(dimension string) slots {
		s := slots{d.Layout.Slot("asked", dimension), d.Layout.Slot("score", dimension), d.Layout.Slot("silent", dimension)}
		d.Together = append(d.Together, score.AddFigure(dimension, method.Higher, s.asked, s.score).Key())
		silent.AddFigure(dimension, method.Lower, s.asked, s.silent)
		return s
	}
	m.overall = describe(benchmark.All)
	for _, dimension := range b.Dimensions {
		m.dimensions = append(m.dimensions, describe(dimension.ID))
	}
	d.Together = append(d.Together, method.Overall("silent"))
	return m
}

// isGraded reports whether a prompt's score in some dimension is more than a count of answers: scales and weights make it so.
func isGraded(prompt benchmark.Prompt) bool {
	weights := map[string]float64{}
	for _, question := range prompt.Questions {
		weight := cmp.Or(question.Weight, 1)
		if earlier, seen := weights[question.Dimension]; question.Scale != nil || seen && earlier != weight {
			return true
		}
		weights[question.Dimension] = weight
	}
	return false
}

func (m *questions) CheckBenchmark(file method.Positions) {
	for i, prompt := range m.Benchmark.Prompts {
		if len(prompt.Questions) == 0 {
			file.Prompts[i].Field("questions").Fail("is required: with no question the prompt cannot be scored")
		}
	}
}

func (m *questions) NewReader(method.Limits) method.Reader { return m }

func (m *questions) Read(prompt *benchmark.Prompt, rec *record.Value) method.Evidence {
	asked, given := record.NewChoices("question", prompt.QuestionIDs()...), rec.Field("answers")
	evidence := Evidence{Answers: map[string]*float64{}}
	if given.Require() {
		for id, answer := range asked.Keyed(given) {
			at, _ := asked.Find(id)
			evidence.Answers[id] = readAnswer(prompt.Questions[at], answer)
		}
		record.RequireAll(asked, given, evidence.Answers)
	}
	return evidence
}

func (m *questions) Prune(prompt *benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) { method.KeepKeys(e.Answers, prompt.QuestionIDs()) })
}

func readAnswer(question benchmark.Question, given *record.Value) *float64 {
	if !given.BlankIfMarked().Present() {
		return nil
	}
	var answer float64
	yes, isWord := given.YesNo()
	switch {
	case question.Scale != nil:
		answer, _ = given.NumberIn(question.Scale[0], question.Scale[1])
	case isWord:
		answer = method.OneIf(yes)
	case given.IsNumeric():
		answer, _ = given.NumberIn(0, 1)
	default:
		nearest := record.NewChoices("answer", "yes", "no").Likely(given.Raw())
		given.FailNear(nearest, "must be yes, no, a probability from 0 to 1, or null, not %s", given)
	}
	return &answer
}

func (m *questions) NewScorer(context.Context, []benchmark.Sample, method.Tools) (method.Scorer, error) {
	return m, nil
}

func (m *questions) ScorePrompt(prompt *benchmark.Prompt, samples []benchmark.Sample) (method.PromptResult, error) {
	result, err := method.ScoreEach(&m.Description.Layout, samples, func(evidence Evidence, sample *method.SampleResult) {
		m.scoreSample(prompt, evidence, sample)
	})
	result.Tally.Average(len(samples))
	return result, err
}

func (m *questions) scoreSample(prompt *benchmark.Prompt, evidence Evidence, sample *method.SampleResult) {
	tally, dimensionsAsked := sample.Tally, 0.0
	for d, dimension := range m.Benchmark.Dimensions {
		var earned, weights, unanswered, asked float64
		for _, question := range prompt.Questions {
			if question.Dimension != dimension.ID {
				continue
			}
			answer := evidence.Answers[question.ID]
			weight, gained := cmp.Or(question.Weight, 1), credit(question, answer)
			earned += weight * gained
			weights += weight
			unanswered += method.OneIf(answer == nil)
			asked++
			if gained < failedBelow {
				finding := benchmark.Finding{Kind: failed, Dimension: dimension.ID, Text: question.Text, Measure: gained}
				sample.Findings = append(sample.Findings, finding)
			}
		}
		if asked > 0 {
			own := m.dimensions[d]
			tally[own.asked], tally[own.score], tally[own.silent] = 1, earned/weights, unanswered/asked
			tally[m.overall.score] += tally[own.score]
			tally[m.overall.silent] += tally[own.silent]
			dimensionsAsked++
		}
	}
	tally[m.overall.asked] = 1
	tally[m.overall.score] /= dimensionsAsked
	tally[m.overall.silent] /= dimensionsAsked
}

func credit(question benchmark.Question, answer *float64) float64 {
	switch {
	case answer == nil:
		return 0
	case question.Scale != nil:
		return question.Scale.Unit(*answer)
	case question.Expect == "no":
		return 1 - *answer
	}
	return *answer
}
