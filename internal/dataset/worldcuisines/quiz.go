package worldcuisines

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// setting is one of the three ways in which the models are asked about each dish.
type setting struct {
	promptType string
	dimension  benchmark.Dimension
	// phrase ends the question that the board shows.
	phrase string
}

var settings = []setting{
	{"1", benchmark.Dimension{ID: "plain", Title: "No hint"}, "with no hint"},
	{"3", benchmark.Dimension{ID: "hinted", Title: "Told the right country"}, "when told the right country"},
	{"4", benchmark.Dimension{ID: "misled", Title: "Told a wrong country"}, "when told a wrong country"},
}

const (
	// plain is the index in settings of the question with no hint.
	plain = 0

	language     = "en"
	usualOptions = 5
)

// question is one of the authors' multiple-choice questions.
type question struct {
	id, photograph string
	options        []string
	// key is the number of the right option, from 1.
	key int
}

func (q *question) answer() string { return q.options[q.key-1] }

// quiz is all the English questions, whether or not their dishes are kept.
type quiz struct {
	byID map[string]*question
	// byDish gives the questions of each food_id, in the order of settings.
	byDish map[string][]*question
}

func readQuiz(folder *upstream.Folder) (quiz, error) {
	all := quiz{byID: map[string]*question{}, byDish: map[string][]*question{}}
	promptTypes := record.NewChoices("type", lists.Map(settings, func(s setting) string { return s.promptType })...)
	ids, asked := upstream.Unique{}, upstream.Unique{}
	err := folder.Lines(questionsPath, func(rec *record.Value) {
		record.NewChoices("language", language).Read(rec.Field("lang"))
		q := readQuestion(rec)
		ids.Add(rec.Field("qa_id"), "question", q.id)
		all.byID[q.id] = q
		dishID := rec.Field("food_id").RequiredLabel(record.MaxIDLength)
		if all.byDish[dishID] == nil {
			all.byDish[dishID] = make([]*question, len(settings))
		}
		if at, ok := promptTypes.Pick(rec.Field("prompt_type")); ok {
			asked.Add(rec.Field("prompt_type"), "dish and type", dishID+", "+settings[at].promptType)
			all.byDish[dishID][at] = q
		}
	})
	if err != nil {
		return all, err
	}
	for _, dishID := range slices.Sorted(maps.Keys(all.byDish)) {
		if at := slices.Index(all.byDish[dishID], nil); at >= 0 {
			return all, benchmark.Errorf(benchmark.Invalid, "%s: the dish %s has no question of prompt_type %s",
				questionsPath, text.Quote(dishID), settings[at].promptType)
		}
	}
	return all, nil
}

var optionLine = regexp.MustCompile(`(?m)^(\d+)\. (.+)$`)

func readQuestion(rec *record.Value) *question {
	q := &question{
		id:         rec.Field("qa_id").RequiredLabel(record.MaxIDLength),
		photograph: rec.Field("image_url").RequiredLabel(upstream.MaxTextLength),
	}
	wording := rec.Field("multi_choice_prompt")
	for i, match := range optionLine.FindAllStringSubmatch(wording.Prose(), -1) {
		if match[1] != strconv.Itoa(i+1) {
			wording.Fail("has option %s where option %d should be", match[1], i+1)
		}
		q.options = append(q.options, text.CollapseSpace(match[2]))
	}
	if count := len(q.options); count != usualOptions && count != usualOptions-1 {
		wording.Fail("must list four or five numbered options, not %d", count)
		return q
	}
	key, ok := rec.Field("multi_choice_answer").RequiredNumber(1, float64(len(q.options)))
	q.key = int(key)
	answer := rec.Field("answer").RequiredLabel(upstream.MaxTextLength)
	if ok && (float64(q.key) != key || q.answer() != answer) {
		rec.Field("multi_choice_answer").Fail("is not the number of the option %s, which is the answer", text.Quote(answer))
	}
	return q
}
