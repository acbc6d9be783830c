package propose

import (
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/text"
)

const maxSentenceLength = 1000

func planQuestions(d *drafter) (jobs []batch.Job[edit], credit string, err error) {
	parts := []batch.Shape[string]{batch.Text(maxSentenceLength), batch.Choice("yes", "no")}
	question := batch.Object([]string{"text", "expect"}, func(i int) batch.Shape[string] { return parts[i] })
	shape := batch.Each(d.benchmark.DimensionIDs(), batch.List(question, 1, d.Questions))
	for i, prompt := range d.benchmark.Prompts {
		apply := func(written map[string][]map[string]string) {
			d.benchmark.Prompts[i].Questions = numbered(d.benchmark.DimensionIDs(), written)
		}
		data := d.dataFor(prompt.Country, prompt.Text, d.Questions)
		jobs = append(jobs, draft(d, nameOf(prompt), "questions", data, shape, apply))
	}
	return jobs, "questions and expected answers " + d.authors(), nil
}

// numbered gives questions their ids, and drops any that is asked twice.
func numbered(dimensions []string, written map[string][]map[string]string) (questions []benchmark.Question) {
	asked := map[string]bool{}
	for _, dimension := range dimensions {
		for _, question := range written[dimension] {
			if key := text.Fold(question["text"]); !asked[key] {
				asked[key] = true
				questions = append(questions, benchmark.Question{
					ID: fmt.Sprint("q", len(questions)+1), Dimension: dimension, Text: question["text"], Expect: question["expect"],
				})
			}
		}
	}
	return questions
}
