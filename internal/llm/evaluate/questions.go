package evaluate

import (
	"context"
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/method/questions"
)

type answerer struct{ *run }

func newAnswerer(_ context.Context, r *run) (examiner, error) { return answerer{r}, nil }

// examine offers the judge no way to pass on a question, since a null would count against the model.
func (a answerer) examine(ctx context.Context, shown exhibit, record benchmark.Sample) (benchmark.Sample, error) {
	items := make([]item, len(shown.prompt.Questions))
	for i, question := range shown.prompt.Questions {
		items[i] = item{Key: fmt.Sprint("q", i+1), Text: question.Text, Scale: question.Scale}
	}
	shape := batch.Object(keysOf(items), func(i int) batch.Shape[float64] {
		if items[i].Scale != nil {
			return batch.Number(*items[i].Scale)
		}
		return batch.YesNo()
	})
	given, err := consult(ctx, a.run, shown, "answer", facts{Items: items, Country: geo.NameInSentence(shown.prompt.Country)}, shape)
	if err != nil {
		return record, err
	}
	evidence := questions.Evidence{Answers: map[string]*float64{}}
	for i, question := range shown.prompt.Questions {
		evidence.Answers[question.ID] = new(given[items[i].Key])
	}
	return benchmark.WithEvidence(record, evidence)
}
