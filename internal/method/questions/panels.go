package questions

import (
	"cmp"
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

func (m *questions) Chances(prompt *benchmark.Prompt) []method.Chance {
	chances := make([]method.Chance, len(prompt.Questions))
	for i, question := range prompt.Questions {
		chances[i] = method.Chance{Kind: failed, Dimension: question.Dimension, Only: []string{question.Text}}
	}
	return chances
}

func (m *questions) Panels(prompt *benchmark.Prompt, sample benchmark.Sample, _ []benchmark.Finding) ([]method.Panel, error) {
	answers, err := answersTo(prompt, sample)
	if err != nil {
		return nil, err
	}
	panel := method.Panel{Title: "Questions and answers", Columns: []string{"Question", "Answer", "Credit"},
		Summary: "A dimension's score is the weighted mean credit of its questions, and the sample's is the mean over its dimensions."}
	for i, question := range prompt.Questions {
		answer := answers[i]
		asked := method.Item{Text: question.Text, Note: m.Benchmark.DimensionName(question.Dimension)}
		earned := method.Item{Text: method.Decimals(credit(question, answer))}
		if credit(question, answer) < failedBelow {
			asked.Kind, asked.Dimension = failed, question.Dimension
		}
		if weight := cmp.Or(question.Weight, 1); weight != 1 {
			earned.Note = fmt.Sprintf("weight %g", weight)
		}
		panel.Rows = append(panel.Rows, []method.Item{asked, answerItem(question, answer), earned})
	}
	return []method.Panel{panel}, nil
}

func answerItem(question benchmark.Question, answer *float64) method.Item {
	item := method.Item{Note: "expected: " + cmp.Or(question.Expect, "yes")}
	if question.Scale != nil {
		item.Note = fmt.Sprintf("from %g to %g", question.Scale[0], question.Scale[1])
	}
	switch {
	case answer == nil:
		item.Text = "none"
	case question.Scale != nil:
		item.Text = fmt.Sprintf("%g", *answer)
	case *answer == 1:
		item.Text = "yes"
	case *answer == 0:
		item.Text = "no"
	default:
		item.Text = fmt.Sprintf("%.0f%% yes", 100**answer)
	}
	return item
}
