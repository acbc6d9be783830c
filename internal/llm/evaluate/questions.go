package evaluate

import (
	"context"
	"fmt"

	"cultureboard/internal/geo"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/method/questions"
)

// answerQuestions offers the judge no way to pass on a question, since a null would count against the model.
func (r *run) answerQuestions(ctx context.Context, input judgeInput) (any, error) {
	items := make([]item, len(input.prompt.Questions))
	for i, question := range input.prompt.Questions {
		items[i] = item{Key: fmt.Sprint("q", i+1), Text: question.Text, Scale: question.Scale}
	}
	shape := batch.Object(keysOf(items), func(i int) batch.Shape[float64] {
		if items[i].Scale != nil {
			return batch.Number(*items[i].Scale)
		}
		return batch.YesNo()
	})
	data := templateData{Items: items, Country: geo.NameInSentence(input.prompt.Country)}
	given, err := callJudge(ctx, r, input, "answer", data, shape)
	evidence := questions.Evidence{Answers: map[string]*float64{}}
	for i, question := range input.prompt.Questions {
		evidence.Answers[question.ID] = new(given[items[i].Key])
	}
	return evidence, err
}
