package validity

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// The rule for one-sided answers.
const (
	// MinAnswers and MinPrompts keep a handful of answers, or one hard prompt, from raising a warning.
	MinAnswers = 50
	MinPrompts = 10
	// NearlyAlways is the percentage that one answer must reach.
	NearlyAlways = 95
	// Leaning takes its place for a judge that is asked questions of both kinds, which then count equally.
	// Any judge that only passes good samples and fails bad ones comes to about 50.
	Leaning = 75
)

// OneSided is a judge or a question that nearly always gives one answer.
type OneSided struct {
	// Judge names a judge. Entry stands for the judge of an entry that names none.
	Judge, Entry string
	// Question has "…" where its prompts' own words stand. Its answers are those about all entries.
	Question, Dimension string
	Answer              string
	// Count of the Answers were that one, and AsExpected of those were the expected one.
	Count, Answers, AsExpected int
	// OthersExpected counts the Answers to questions that expect another one.
	OthersExpected int
	// Leans marks a judge that gives the answer to both kinds of question.
	Leans bool
}

// IsQuestion tells a question from a judge.
func (o OneSided) IsQuestion() bool { return o.Question != "" }

// Share is the answer's share of all.
func (o OneSided) Share() float64 { return float64(o.Count) / float64(o.Answers) }

// Passes reports whether the samples nearly always get the expected answer, so that the models may simply be good.
func (o OneSided) Passes() bool { return !o.Leans && 2*o.AsExpected > o.Count }

// SampleReader reads the samples of an entry, with their evidence.
type SampleReader func(ctx context.Context, entryID string) ([]benchmark.Sample, error)

// answerCounts gathers the answers of one judge or to one question.
type answerCounts struct {
	subject OneSided
	counts  map[reply]int
	prompts map[string]bool
}

type reply struct{ given, expected string }

// subjectKey is the texts that tell one judge or question from another, with spelling ignored.
type subjectKey [3]string

// subjects holds judges or questions.
type subjects map[subjectKey]*answerCounts

func (s subjects) add(key subjectKey, subject OneSided, prompt *benchmark.Prompt, answer method.Answer) {
	if s[key] == nil {
		s[key] = &answerCounts{subject: subject, counts: map[reply]int{}, prompts: map[string]bool{}}
	}
	s[key].counts[reply{answer.Given, answer.Expected}]++
	s[key].prompts[prompt.ID] = true
}

// census gathers a board's answers, an entry at a time.
type census struct {
	method.Judged
	// prompts is keyed by folded id: samples name their prompt as the version did that they were sent for.
	prompts           map[string]*benchmark.Prompt
	templates         map[asked]string
	judges, questions subjects
}

type asked struct{ prompt, question string }

// FindOneSided lists the one-sided judges and then the questions, those with most answers first.
func FindOneSided(ctx context.Context, b *board.Board, read SampleReader) ([]OneSided, error) {
	judged, isJudged := b.Method.(method.Judged)
	if !isJudged {
		return nil, nil
	}
	c := &census{
		Judged: judged, prompts: map[string]*benchmark.Prompt{}, templates: map[asked]string{}, judges: subjects{}, questions: subjects{},
	}
	for i, prompt := range b.Benchmark.Prompts {
		c.prompts[text.Fold(prompt.ID)] = &b.Benchmark.Prompts[i]
	}
	for _, entry := range b.Scored {
		if entry.Unfit != "" {
			continue
		}
		samples, err := read(ctx, entry.ID)
		if err != nil {
			return nil, err
		}
		if err := c.addEntry(entry, samples); err != nil {
			return nil, err
		}
	}
	return slices.Concat(c.judges.oneSided(), c.questions.oneSided()), nil
}

func (c *census) addEntry(entry *board.Entry, samples []benchmark.Sample) error {
	judge := OneSided{Judge: entry.Judge}
	if entry.Judge == "" {
		judge.Entry = entry.ID
	}
	judgeKey := subjectKey{text.NameKey(judge.Judge), judge.Entry}
	for _, sample := range samples {
		prompt := c.prompts[text.Fold(sample.Prompt)]
		if prompt == nil || sample.Refused {
			continue
		}
		answers, err := c.Answers(prompt, sample)
		if err != nil {
			return err
		}
		for _, answer := range answers {
			c.judges.add(judgeKey, judge, prompt, answer)
			c.addToQuestion(prompt, answer)
		}
	}
	return nil
}

func (c *census) addToQuestion(prompt *benchmark.Prompt, answer method.Answer) {
	at := asked{prompt.ID, answer.Question}
	if c.templates[at] == "" {
		c.templates[at] = template(answer.Question, prompt)
	}
	question := OneSided{Question: c.templates[at], Dimension: answer.Dimension}
	c.questions.add(subjectKey{text.Fold(question.Question), answer.Dimension, answer.Expected}, question, prompt, answer)
}

var (
	word   = regexp.MustCompile(`[\pL\pN]+`)
	blanks = regexp.MustCompile(`…([ _-]…)+`)
)

// template blanks the prompt's text and the words of its country's name, so that a question that is filled in for each
// prompt is one question. One that only some countries fail then shows both answers, as it should.
func template(question string, prompt *benchmark.Prompt) string {
	// A prompt of one word could be a part of another word.
	if strings.Contains(prompt.Text, " ") && prompt.Text != question {
		question = strings.ReplaceAll(question, prompt.Text, "…")
	}
	name := word.FindAllString(geo.Name(prompt.Country), -1)
	question = word.ReplaceAllStringFunc(question, func(one string) string {
		if slices.ContainsFunc(name, func(part string) bool { return strings.EqualFold(part, one) }) {
			return "…"
		}
		return one
	})
	return blanks.ReplaceAllString(question, "…")
}

func (s subjects) oneSided() []OneSided {
	var found []OneSided
	for _, key := range slices.SortedFunc(maps.Keys(s), func(a, b subjectKey) int { return slices.Compare(a[:], b[:]) }) {
		if subject, isOneSided := s[key].verdict(); isOneSided {
			found = append(found, subject)
		}
	}
	slices.SortStableFunc(found, func(a, b OneSided) int { return cmp.Compare(b.Answers, a.Answers) })
	return found
}

// verdict finds the answer that breaks the rule. No two can.
func (c *answerCounts) verdict() (OneSided, bool) {
	given, expected, total := map[string]int{}, map[string]int{}, 0
	for r, count := range c.counts {
		given[r.given] += count
		expected[r.expected] += count
		total += count
	}
	if total < MinAnswers || len(c.prompts) < MinPrompts {
		return OneSided{}, false
	}
	yes, no := expected[method.Yes], expected[method.No]
	bothKinds := min(yes, no) >= MinAnswers/2
	for answer, count := range given {
		breaksRule := 100*count >= NearlyAlways*total
		if bothKinds {
			// The mean of its two shares, in whole numbers.
			whereYes, whereNo := c.counts[reply{answer, method.Yes}], c.counts[reply{answer, method.No}]
			breaksRule = 100*(whereYes*no+whereNo*yes) >= Leaning*2*yes*no
		}
		if breaksRule {
			found := c.subject
			found.Answer, found.Count, found.Answers = answer, count, total
			found.AsExpected, found.OthersExpected = c.counts[reply{answer, answer}], total-expected[answer]
			found.Leans = bothKinds
			return found, true
		}
	}
	return OneSided{}, false
}
