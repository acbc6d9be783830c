package worldcuisines

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// readRun makes a model's entry, with one sample for each dish.
func readRun(folder *upstream.Folder, m model, all quiz, dishes []dish) (benchmark.Run, error) {
	run := benchmark.Run{Details: benchmark.Details{
		Model: m.name, Organisation: m.maker, URL: homeURL, Judge: judge, Relationship: benchmark.ThirdParty,
		Notes: "The WorldCuisines authors ran the model, which their files call " + m.key + ".",
	}}
	predictions, err := readPredictions(folder, m, all)
	if err != nil {
		return run, err
	}
	unnumbered := 0
	for _, d := range dishes {
		answers := map[string]*float64{}
		var lines []string
		for i, q := range d.questions {
			answer, chosen := q.mark(predictions[q.id])
			if answer == nil {
				unnumbered++
			}
			answers[settings[i].dimension.ID] = answer
			lines = append(lines, settings[i].dimension.Title+": "+chosen)
		}
		sample := benchmark.Sample{Prompt: d.prompt.ID, ID: "1", Text: strings.Join(lines, "\n")}
		sample, err := benchmark.WithEvidence(sample, questions.Evidence{Answers: answers})
		if err != nil {
			return run, err
		}
		run.Samples = append(run.Samples, sample)
	}
	slices.SortFunc(run.Samples, benchmark.CompareSamples)
	if unnumbered > 0 {
		run.Details.Notes += fmt.Sprintf(" It gave no option's number, and so earned nothing, for %s of the %s.",
			text.Number(unnumbered), text.Count(len(dishes)*len(settings), "question"))
	}
	return run, nil
}

// readPredictions gives what a model said to each English question, by the question's id.
func readPredictions(folder *upstream.Folder, m model, all quiz) (map[string]string, error) {
	predictions := map[string]string{}
	ids := upstream.Unique{}
	// One line in 30 is in English. NVLM's lines are Python literals.
	err := folder.Sift(m.path(), language, func(rec *record.Value) {
		if rec.Field("lang").RequiredLabel(record.MaxIDLength) != language {
			return
		}
		id := rec.Field("qa_id").RequiredLabel(record.MaxIDLength)
		q := all.byID[id]
		if q == nil {
			rec.Field("qa_id").Fail("%s has no question %s", questionsPath, text.Quote(id))
			return
		}
		ids.Add(rec.Field("qa_id"), "question", id)
		if key, ok := rec.Field("multi_choice_answer").RequiredNumber(1, usualOptions); ok && key != float64(q.key) {
			rec.Field("multi_choice_answer").Fail("is %g, but %s has %d for question %s", key, questionsPath, q.key, id)
		}
		rec.Field("prediction").Require()
		predictions[id] = rec.Field("prediction").Text()
	})
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(all.byID)) {
		if _, answered := predictions[id]; !answered {
			return nil, benchmark.Errorf(benchmark.Invalid, "%s: no line answers question %s in English", m.path(), text.Quote(id))
		}
	}
	return predictions, nil
}

var integer = regexp.MustCompile(`\d+`)

// mark checks the first integer of a prediction against the key, and says in words what the model chose.
// With no integer there is no answer, even where the prediction names the dish: that is how the authors count.
func (q *question) mark(prediction string) (answer *float64, chosen string) {
	said := "“" + text.CollapseSpace(prediction) + "”"
	digits := integer.FindString(prediction)
	if digits == "" {
		return nil, said + " (no option's number)"
	}
	number, err := strconv.Atoi(digits)
	if err != nil || number < 1 || number > len(q.options) {
		return new(0.0), said + " (no such option)"
	}
	return new(method.OneIf(number == q.key)), q.options[number-1]
}
