package study

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// questionDraft gathers what the rows of one prompt say of one of its questions.
type questionDraft struct {
	id                                    string
	name, text, dimension, expect, weight fact
	scale                                 *benchmark.Scale
}

// overall is the one dimension of a table that names none.
const overall = "overall"

// draftQuestions gives each prompt the questions that its rows ask.
// A row with no question is left to the reader of results.
func (r *reading) draftQuestions() {
	t, hasIDs := r.table, r.roles.hasBoth(Question, QuestionText)
	names, texts := t.labels(r.roles[Question], lengthOf(hasIDs)), t.labels(r.roles[QuestionText], maxTextLength)
	dimensions := t.labels(r.roles[InDimension], maxNameLength)
	expected, weights := mapCells(t, r.roles[Expect], readExpected), mapCells(t, r.roles[Weight], readWeight)
	var drafts []*questionDraft
	r.questions = make([]*questionDraft, len(t.lines))
	for row, line := range t.lines {
		p, name := r.prompts[row], names(row)
		if name.key == "" {
			continue
		}
		if p.questions == nil {
			p.questions = map[string]*questionDraft{}
		}
		q := p.questions[name.key]
		if q == nil {
			q = &questionDraft{}
			p.questions[name.key], drafts = q, append(drafts, q)
		}
		if len(drafts) > r.limits.Samples {
			r.problems.Addf(line, "", "has more than %s, which is the limit", text.Count(r.limits.Samples, "question"))
			return
		}
		subject := func() string { return "the same question of this prompt, " + text.Quote(name.text) }
		t.agree(&q.name, name, r.roles[Question], line, subject)
		t.agree(&q.text, texts(row), r.roles[QuestionText], line, subject)
		t.agree(&q.dimension, dimensions(row), r.roles[InDimension], line, subject)
		t.agree(&q.expect, expected(row), r.roles[Expect], line, subject)
		t.agree(&q.weight, weights(row), r.roles[Weight], line, subject)
		r.questions[row] = q
	}
	r.finishQuestions(drafts, hasIDs)
}

func (r *reading) finishQuestions(drafts []*questionDraft, hasIDs bool) {
	areIDs := hasIDs || !slices.ContainsFunc(drafts, func(q *questionDraft) bool {
		return !looksLikeID.MatchString(q.name.text)
	})
	var unplaced, unasked blanks
	found := dimensionNames{}
	for _, q := range drafts {
		q.id = q.name.text
		if !areIDs {
			q.id = r.makeID("q", q.name.label)
		}
		if r.roles[InDimension] == nil {
			q.dimension.label = label{overall, overall}
		}
		if q.dimension.key == "" {
			unplaced.add(q.name.line)
			continue
		}
		found.add(r.table, r.roles[InDimension], q.dimension.line, q.dimension.label)
		if r.roles[Expect] != nil && q.expect.key == "" {
			r.problems.Warnf(q.name.line, r.roles[Expect].header, "is blank for %s, so yes is expected",
				text.Quote(q.name.text))
		}
	}
	for row, p := range r.prompts {
		if len(p.questions) == 0 {
			unasked.add(r.table.lines[row])
		}
	}
	r.table.report(unplaced, r.roles[InDimension])
	r.table.report(unasked, r.roles[Question])
	r.benchmark.Dimensions = found.list()
	r.scaleQuestions(drafts, found)
}

// scaleQuestions puts all questions on the scale of the answers' column, or those of a dimension on its own.
func (r *reading) scaleQuestions(drafts []*questionDraft, dimensions dimensionNames) {
	answers := text.Fold(r.roles[Answer].header)
	scales := map[string]*benchmark.Scale{}
	for _, d := range r.plan.Dimensions {
		key := text.Fold(d.Header)
		switch {
		case key != answers && dimensions[key] == "":
			r.problems.Addf(0, "dimensions", "%s is neither the column of answers nor a dimension of the questions",
				text.Quote(d.Header))
		case d.LowerIsBetter:
			r.problems.Addf(0, "dimensions",
				"%s cannot be better when lower, since on a question's scale higher is always better",
				text.Quote(d.Header))
		case d.Low == 0 && d.High == 1:
			scales[key] = nil
		default:
			scales[key] = &benchmark.Scale{d.Low, d.High}
		}
	}
	for _, q := range drafts {
		own, hasOwn := scales[q.dimension.key]
		q.scale = own
		if !hasOwn {
			q.scale = scales[answers]
		}
		if q.scale != nil && q.expect.key == "no" {
			r.problems.Addf(q.expect.line, r.roles[Expect].header,
				"cannot be no for a question on a scale, where higher is always better")
		}
	}
	if guessed := r.guessAnswerScale(r.roles); len(r.plan.Dimensions) == 0 && len(guessed) > 0 {
		r.problems.Addf(0, "dimensions", "the answers go beyond yes, no and 0 to 1, so say what scale they are on%s",
			r.proposal(guessed))
	}
}

func readExpected(cell *record.Value) label {
	if cell.Bool() {
		return label{"yes", "yes"}
	}
	return label{"no", "no"}
}

func readWeight(cell *record.Value) label {
	weight, ok := cell.NumberIn(0, maxNumber)
	if ok && weight == 0 {
		cell.Fail("must be above 0")
	}
	written := strconv.FormatFloat(weight, 'g', -1, 64)
	return label{written, written}
}

func (p *promptDraft) listQuestions() []benchmark.Question {
	var questions []benchmark.Question
	for _, q := range p.questions {
		weight, _ := strconv.ParseFloat(q.weight.key, 64) // a blank is 0, which is the default
		questions = append(questions, benchmark.Question{
			ID: q.id, Dimension: q.dimension.key, Text: cmp.Or(q.text.text, q.name.text), Expect: q.expect.key,
			Weight: weight, Scale: q.scale,
		})
	}
	slices.SortFunc(questions, func(a, b benchmark.Question) int {
		return cmp.Or(len(a.ID)-len(b.ID), strings.Compare(a.ID, b.ID))
	})
	return questions
}

// questionsByText lets a table name a benchmark file's questions by their texts. An id comes first.
func questionsByText(prompt *benchmark.Prompt) map[string]*questionDraft {
	byText := map[string]*questionDraft{}
	for _, question := range prompt.Questions {
		byText[text.Fold(question.Text)] = &questionDraft{id: question.ID}
	}
	for _, question := range prompt.Questions {
		delete(byText, text.Fold(question.ID))
	}
	return byText
}

// questionID is the id of a row's question, or else its cell.
func (r *reading) questionID(row int) string {
	cell := r.roles[Question].cell(row)
	if r.given == nil {
		return cmp.Or(r.questions[row], &questionDraft{id: cell}).id
	}
	return cmp.Or(r.prompts[row].questions[text.Fold(cell)], &questionDraft{id: cell}).id
}

// dimensionNames gathers the dimensions that cells or headers name. A dimension's id is its folded name, by which the
// reader of results finds it in any cell.
type dimensionNames map[string]string

func (d dimensionNames) add(t *table, c *column, line int, name label) {
	switch first, seen := d[name.key]; {
	case seen:
		d[name.key] = min(first, name.text)
		return
	case name.key == benchmark.All:
		t.Problems.Addf(line, c.header, `cannot be "all", which names the figure over all dimensions`)
	case len(d) == maxDimensions:
		t.Problems.Addf(line, c.header, "makes more than %d dimensions, which is the limit", maxDimensions)
		return
	}
	for key, other := range d {
		if unpunctuated(key) == unpunctuated(name.key) {
			t.Problems.Addf(line, c.header, "%s differs from %s only in punctuation; spell them alike",
				text.Quote(name.text), text.Quote(other))
			break
		}
	}
	d[name.key] = name.text
}

func (d dimensionNames) list() []benchmark.Dimension {
	return lists.Map(slices.Sorted(maps.Keys(d)), func(id string) benchmark.Dimension {
		if d[id] == id {
			return benchmark.Dimension{ID: id}
		}
		return benchmark.Dimension{ID: id, Title: d[id]}
	})
}
