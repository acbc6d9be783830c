package questions

import (
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
)

func (m *questions) Columns() []method.Column {
	return []method.Column{
		{Name: "question", Need: method.Required}, {Name: "question_text", Need: method.Guide}, {Name: "answer", Need: method.Required},
	}
}

// FromRows takes each row as an answer. The row of a refused sample need name no question.
func (m *questions) FromRows(rows []*record.Value, record *record.Value) {
	answers := record.PutObject("answers", rows[0].Field("question"))
	for _, row := range rows {
		question, answer := row.Field("question"), row.Field("answer")
		if (question.Present() || answer.Present()) && question.Require() {
			answers.PutUnder(question, answer)
		}
	}
}

func (m *questions) BlankRows(prompt *benchmark.Prompt) []map[string]string {
	var rows []map[string]string
	for _, question := range prompt.Questions {
		text := question.Text
		if question.Scale != nil {
			text += fmt.Sprintf(" (%g to %g)", question.Scale[0], question.Scale[1])
		}
		rows = append(rows, map[string]string{"question": question.ID, "question_text": text})
	}
	return rows
}

func (m *questions) BlankEvidence(prompt *benchmark.Prompt) any {
	evidence := Evidence{Answers: map[string]*float64{}}
	for _, question := range prompt.Questions {
		evidence.Answers[question.ID] = nil
	}
	return evidence
}
