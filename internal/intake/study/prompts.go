package study

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// promptDraft gathers what the rows of one prompt say of it.
type promptDraft struct {
	id string
	// name is the prompt's cell, which is its id or its text.
	name, country, text, category fact
	questions                     map[string]*questionDraft
	// references is by dimension, and then by folded text.
	references map[string]map[string]string
}

// fact is something that any row of a prompt may give, and on which none may differ.
type fact struct {
	label
	line     int
	disputed bool
}

// agree reports the first row that differs. Of several spellings it keeps the least,
// so that their order changes nothing.
func (t *table) agree(f *fact, given label, c *column, line int, subject func() string) {
	switch {
	case given.key == "":
	case f.key == "":
		f.label, f.line = given, line
	case f.key == given.key:
		f.text = min(f.text, given.text)
	case !f.disputed:
		f.disputed = true
		t.Problems.Addf(line, c.header, "is %s, but line %d has %s for %s",
			text.Quote(given.text), f.line, text.Quote(f.text), subject())
	}
}

// derive makes the benchmark from the rows and the references.
func (r *reading) derive() error {
	drafts, err := r.draftPrompts()
	if err != nil {
		return err
	}
	if err := r.problems.Err(); err != nil {
		return err
	}
	switch r.benchmark.Method {
	case byRatings:
		r.benchmark.Protocol.Expectations = hasExpectations(r.roles[Tags])
	case byQuestions:
		r.draftQuestions()
	case byDescriptors:
		err = r.readReferences(drafts)
	case byFacets:
		err = r.readImportance(drafts)
	}
	if err := cmp.Or(err, r.problems.Err(), r.ctx.Err()); err != nil {
		return err
	}
	r.benchmark.SetPrompts(slices.Values(lists.Map(drafts, (*promptDraft).prompt)))
	for _, prompt := range r.benchmark.Prompts {
		fits := r.grow(prompt.ID, prompt.Text, prompt.Category)
		for _, question := range prompt.Questions {
			fits = fits && r.grow(question.ID, question.Text, question.Dimension)
		}
		if !fits {
			return r.failTooLarge()
		}
	}
	return r.checkBenchmark()
}

// grow counts texts towards the benchmark's size before that is written out,
// since a small table can repeat a long cell.
func (r *reading) grow(texts ...string) (fits bool) {
	const perText, perEscape = 12, 5
	for _, added := range texts {
		escapes := strings.Count(added, "<") + strings.Count(added, ">") + strings.Count(added, "&")
		r.size += int64(perText + len(added) + perEscape*escapes)
	}
	return r.size <= r.limits.BenchmarkBytes
}

func (r *reading) failTooLarge() error {
	return r.stop(0, "its prompts, questions and references come to more than %s, which is the limit for a benchmark",
		text.Bytes(r.limits.BenchmarkBytes))
}

func (p *promptDraft) prompt() benchmark.Prompt {
	return benchmark.Prompt{
		ID: p.id, Country: p.country.key, Text: cmp.Or(p.text.text, p.name.text), Category: p.category.text,
		Questions: p.listQuestions(), References: p.listReferences(),
	}
}

var expectationTag = regexp.MustCompile(`(?i)(^|[|,;\['"])\s*(ex|im)plicit\s*($|[|,;\]'"])`)

func hasExpectations(tags *column) bool {
	return tags != nil && slices.ContainsFunc(tags.distinct, func(cell distinctCell) bool {
		return expectationTag.MatchString(cell.text)
	})
}

// draftPrompts gives each row its prompt. A prompt with a column for its text is known by its id alone, and any other
// by its cell and its country.
func (r *reading) draftPrompts() (drafts []*promptDraft, err error) {
	t, hasIDs := r.table, r.roles.hasBoth(Prompt, PromptText)
	names, texts := t.labels(r.roles[Prompt], lengthOf(hasIDs)), t.labels(r.roles[PromptText], maxTextLength)
	countries, categories := t.countries(r.roles[Country], r.plan.Countries), t.labels(r.roles[Category], maxNameLength)
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	byKey := map[[2]string]*promptDraft{}
	var unnamed, unplaced blanks
	r.prompts = make([]*promptDraft, len(t.lines))
	for row, line := range t.lines {
		name, code := names(row), countries(row)
		key := [2]string{name.key, code}
		switch {
		case name.key == "":
			unnamed.add(line)
			continue
		case hasIDs:
			key[1] = ""
		case code == "":
			unplaced.add(line)
			continue
		}
		p := byKey[key]
		if p == nil {
			p = &promptDraft{}
			byKey[key], drafts = p, append(drafts, p)
		}
		if len(drafts) > r.limits.Samples {
			return nil, r.stop(line, "has more than %s, which is the limit on samples",
				text.Count(r.limits.Samples, "prompt"))
		}
		subject := func() string { return "the same prompt, " + text.Quote(name.text) }
		t.agree(&p.name, name, r.roles[Prompt], line, subject)
		t.agree(&p.country, label{geo.Name(code), code}, r.roles[Country], line, func() string {
			return subject() + "; if ids start afresh in each country, choose the column of texts as the prompt"
		})
		t.agree(&p.text, texts(row), r.roles[PromptText], line, subject)
		t.agree(&p.category, categories(row), r.roles[Category], line, subject)
		r.prompts[row] = p
	}
	t.report(unnamed, r.roles[Prompt])
	for _, p := range drafts {
		if p.country.key == "" {
			unplaced.add(p.name.line)
		}
		if hasIDs && p.text.key == "" {
			r.problems.Warnf(p.name.line, r.roles[PromptText].header, "is blank for %s, so that is its text too",
				text.Quote(p.name.text))
		}
	}
	t.report(unplaced, r.roles[Country])
	r.givePromptsIDs(drafts, hasIDs)
	r.warnOfSlips(drafts)
	return drafts, nil
}

// hasBoth reports whether ids and their texts have a column each.
func (r roles) hasBoth(id, text Role) bool { return r[text] != nil && r[text] != r[id] }

func lengthOf(isID bool) int {
	if isID {
		return record.MaxIDLength
	}
	return maxTextLength
}

var looksLikeID = regexp.MustCompile(`^[\w.:/-]{1,64}$`)

// givePromptsIDs keeps the author's own, if all are ids and none is in two countries.
func (r *reading) givePromptsIDs(drafts []*promptDraft, hasIDs bool) {
	areIDs := hasIDs || !slices.ContainsFunc(drafts, func(p *promptDraft) bool {
		return !looksLikeID.MatchString(p.name.text)
	})
	seen := map[string]*promptDraft{}
	for _, p := range drafts {
		if first := seen[p.name.key]; first != nil && areIDs {
			areIDs = false
			r.warn(benchmark.Problem{Line: p.name.line, Field: r.roles[Prompt].header, Cause: text.Quote(p.name.text) +
				" is in both " + first.country.text + " and " + p.country.text + "; it counts as a prompt of each"})
		}
		seen[p.name.key] = p
	}
	for _, p := range drafts {
		p.id = p.name.text
		if !areIDs {
			p.id = r.makeID(strings.ToLower(p.country.key), p.name.label)
		}
	}
}

// unpunctuated is equal for folded texts that were probably meant to be.
func unpunctuated(key string) string {
	return strings.Join(strings.FieldsFunc(key, func(r rune) bool { return r == ' ' || unicode.IsPunct(r) }), " ")
}

// warnOfSlips tells of a stray full stop or the like, which makes two prompts of one text.
func (r *reading) warnOfSlips(drafts []*promptDraft) {
	seen := map[[2]string]*promptDraft{}
	for _, p := range drafts {
		key := [2]string{unpunctuated(p.name.key), p.country.key}
		if first := seen[key]; first != nil {
			r.problems.Warnf(p.name.line, r.roles[Prompt].header,
				"%s differs from line %d only in punctuation, but counts as another prompt",
				text.Quote(p.name.text), first.name.line)
		}
		seen[key] = p
	}
}

var madeID = regexp.MustCompile(`"[a-z]{1,2}-[0-9a-f]{10}"`)

// makeID depends on the text alone, so that a later table with more prompts gives the same ids.
func (r *reading) makeID(prefix string, from label) string {
	digest := sha256.Sum256([]byte(from.key))
	id := prefix + "-" + hex.EncodeToString(digest[:5])
	r.named[text.Quote(id)] = from.text
	return id
}

// findPrompts gives each row its prompt in a benchmark file. A cell that is neither an id nor a text there is left for
// the reader of results to refuse.
func (r *reading) findPrompts() {
	t, b := r.table, r.given
	ids, byText := record.NewPromptChoices(b.PromptIDs()...), map[[2]string][]int{}
	for at, prompt := range b.Prompts {
		for _, code := range []string{"", prompt.Country} {
			key := [2]string{text.Fold(prompt.Text), code}
			byText[key] = append(byText[key], at)
		}
	}
	countries := t.countries(r.roles[Country], r.plan.Countries)
	type cells struct {
		prompt  int
		country string
	}
	found := map[cells]*promptDraft{}
	r.prompts = make([]*promptDraft, len(t.lines))
	for row, line := range t.lines {
		key := cells{r.roles[Prompt].index(row), countries(row)}
		if found[key] == nil {
			p := &promptDraft{id: r.roles[Prompt].cell(row)}
			at, known := ids.Find(p.id)
			if same := byText[[2]string{text.Fold(p.id), key.country}]; !known && len(same) == 1 {
				at, known = same[0], true
			}
			if known {
				r.adopt(p, &b.Prompts[at], key.country, line)
			}
			found[key] = p
		}
		r.prompts[row] = found[key]
	}
}

func (r *reading) adopt(p *promptDraft, prompt *benchmark.Prompt, code string, line int) {
	if code != "" && code != prompt.Country {
		r.problems.Addf(line, r.roles[Country].header, "is %s, but the benchmark file has %s for the prompt %s",
			geo.Name(code), geo.Name(prompt.Country), text.Quote(prompt.ID))
	}
	p.id = prompt.ID
	p.questions = questionsByText(prompt)
}
