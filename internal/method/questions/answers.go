package questions

import (
	"cmp"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
)

// Answers takes a probability for the answer that it is nearer to.
func (m *questions) Answers(prompt *benchmark.Prompt, sample benchmark.Sample) ([]method.Answer, error) {
	given, err := answersTo(prompt, sample)
	var answers []method.Answer
	for i, answer := range given {
		if answer != nil {
			answers = append(answers, answerOf(prompt.Questions[i], *answer))
		}
	}
	return answers, err
}

// answersTo follows the prompt's questions, and has nil for one that got no answer.
func answersTo(prompt *benchmark.Prompt, sample benchmark.Sample) ([]*float64, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	if err != nil {
		return nil, err
	}
	// The evidence may be from a version that had other questions, or spelled their ids otherwise.
	asked := record.NewChoices("question", prompt.QuestionIDs()...)
	answers := make([]*float64, len(prompt.Questions))
	for id, given := range evidence.Answers {
		if at, found := asked.Find(id); found {
			answers[at] = given
		}
	}
	return answers, nil
}

func answerOf(question benchmark.Question, given float64) method.Answer {
	answer := method.Answer{
		Question: question.Text, Dimension: question.Dimension,
		Given: strconv.FormatFloat(given, 'g', -1, 64), Expected: cmp.Or(question.Expect, method.Yes),
	}
	switch {
	case question.Scale != nil:
		answer.Expected = strconv.FormatFloat(question.Scale[1], 'g', -1, 64)
	case given > 0.5:
		answer.Given = method.Yes
	case given < 0.5:
		answer.Given = method.No
	}
	return answer
}
