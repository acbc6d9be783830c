package ecb

import (
	"fmt"
	"reflect"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// The dimensions of the questions that expect yes, and of those that expect no.
const (
	present = "present"
	absent  = "absent"
)

const questionsPerPrompt = 4

var yesOrNo = record.NewChoices("answer", "yes", "no")

// readSamples joins a model's three tables, and counts the images that the judge did not see. It adds the model's
// prompts to those of the models before it, with which they must agree.
func readSamples(
	folder *upstream.Folder, model string, prompts map[string]benchmark.Prompt,
) (samples []benchmark.Sample, unjudged int, err error) {
	images, err := readImages(folder, model)
	if err != nil {
		return nil, 0, err
	}
	if err := readMetrics(folder, model, images); err != nil {
		return nil, 0, err
	}
	if err := readAnswers(folder, model, images); err != nil {
		return nil, 0, err
	}
	for _, drawn := range images {
		if len(drawn.answers) == 0 {
			unjudged++
			continue
		}
		drawn.check(model, prompts)
		prompts[drawn.prompt.ID] = drawn.prompt
		sample := benchmark.Sample{Prompt: drawn.prompt.ID, ID: "1", Media: drawn.url, External: drawn.external}
		sample, err := benchmark.WithEvidence(sample, questions.Evidence{Answers: drawn.answers})
		if err != nil {
			return nil, 0, err
		}
		samples = append(samples, sample)
	}
	slices.SortFunc(samples, benchmark.CompareSamples)
	return samples, unjudged, folder.Err()
}

func (drawn *image) check(model string, prompts map[string]benchmark.Prompt) {
	id := text.Quote(drawn.prompt.ID)
	earlier, seen := prompts[drawn.prompt.ID]
	switch {
	case !drawn.measured:
		drawn.row.Fail("%s has no row for the image of the prompt %s", metricsPath(model), id)
	case len(drawn.answers) != questionsPerPrompt:
		drawn.row.Fail("%s has %s for the prompt %s, not %d",
			answersPath(model), text.Count(len(drawn.answers), "question"), id, questionsPerPrompt)
	case seen && earlier.Text != drawn.prompt.Text:
		drawn.row.Fail("the prompt %s is worded otherwise than for an earlier model", id)
	case seen && !reflect.DeepEqual(earlier.Questions, drawn.prompt.Questions):
		drawn.row.Fail("%s has other questions for the prompt %s than an earlier model has, or in another order", answersPath(model), id)
	}
}

// readAnswers gives each image its questions and the judge's answers.
func readAnswers(folder *upstream.Folder, model string, images []*image) error {
	rows, err := folder.Table(answersPath(model), append([]string{"step", "question", "expected_answer", "actual_answer"}, keyColumns...)...)
	if err != nil {
		return err
	}
	byPrompt := map[string]*image{}
	for _, drawn := range images {
		byPrompt[drawn.prompt.ID] = drawn
	}
	for _, row := range rows {
		if answersSteps.Read(row.Field("step")) != "step0" {
			continue
		}
		id := readKey(row).ID
		if drawn := byPrompt[id]; drawn != nil {
			drawn.addAnswer(row)
		} else {
			row.Fail("%s has no prompt %s", imagesPath(model), text.Quote(id))
		}
	}
	return folder.Err()
}

func (drawn *image) addAnswer(row *record.Value) {
	question := benchmark.Question{
		ID: fmt.Sprint("q", len(drawn.answers)+1), Dimension: present, Text: row.Field("question").RequiredLabel(upstream.MaxTextLength),
	}
	if yesOrNo.Read(row.Field("expected_answer")) == "no" {
		question.Dimension, question.Expect = absent, "no"
	}
	if slices.ContainsFunc(drawn.prompt.Questions, func(asked benchmark.Question) bool { return asked.Text == question.Text }) {
		row.Field("question").Fail("is asked twice of the prompt %s", text.Quote(drawn.prompt.ID))
	}
	drawn.prompt.Questions = append(drawn.prompt.Questions, question)
	drawn.answers[question.ID] = new(method.OneIf(yesOrNo.Read(row.Field("actual_answer")) == "yes"))
}
