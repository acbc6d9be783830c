package study

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// guesses is what a table seems to mean, beyond what its plan says.
type guesses struct {
	roles      roles
	dimensions []Dimension
}

// guesser gives the columns their roles one by one.
type guesser struct {
	*input
	method string
	roles  roles
	// settled has the roles that need no guess, and taken the columns that have a use.
	settled map[Role]bool
	taken   map[*column]bool
}

func (in *input) guess(plan Plan, method string) guesses {
	g := &guesser{input: in, method: method, roles: roles{}, settled: map[Role]bool{}, taken: map[*column]bool{}}
	for _, d := range plan.Dimensions {
		for _, c := range in.table.headed(d.Header) {
			g.taken[c] = method != byQuestions
		}
	}
	for _, c := range in.table.columns {
		if in.given != nil && !hasRole(method, Role(text.Fold(c.header))) &&
			(method == byRatings || method == byFacets) {
			g.taken[c] = slices.ContainsFunc(in.given.Dimensions, func(d benchmark.Dimension) bool {
				return isNamed(c.header, d.ID)
			})
		}
	}
	for _, info := range Roles(method) {
		header, planned := plan.Columns[info.Role]
		if found := in.table.headed(header); header != "" && len(found) > 0 {
			g.give(info.Role, found[0])
		} else if planned && header == "" {
			g.settled[info.Role] = true
		}
	}
	g.guessByHeaders()
	g.guessByValues()
	return guesses{g.roles, g.guessDimensions()}
}

func (g *guesser) give(role Role, c *column) {
	if c != nil {
		g.roles[role], g.settled[role], g.taken[c] = c, true, true
	}
}

// try gives a role the first free column that passes.
func (g *guesser) try(role Role, passes func(*column) bool) {
	if !g.settled[role] && hasRole(g.method, role) {
		g.give(role, lists.Find(g.table.columns, func(c *column) bool {
			return !g.taken[c] && g.ctx.Err() == nil && passes(c)
		}))
	}
}

func (g *guesser) tryHeaders(role Role, keys ...string) {
	for _, key := range keys {
		g.try(role, func(c *column) bool { return c.key == key && g.fits(role, c) })
	}
}

func (g *guesser) guessByHeaders() {
	// Beside a column of their ids, "prompt" and "question" hold the texts.
	if !g.table.hasHeader("prompttext") {
		g.tryHeaders(Prompt, "promptid", "promptno", "promptnumber")
	}
	if !g.table.hasHeader("questiontext") {
		g.tryHeaders(Question, "questionid", "qid", "questionno", "questionnumber")
	}
	all := slices.Concat(ownRoles[g.method], commonRoles, rareRoles)
	for _, info := range all {
		g.tryHeaders(info.Role, headerKey(string(info.Role)))
	}
	for _, info := range all {
		g.tryHeaders(info.Role, synonyms[info.Role]...)
	}
	if g.method == byRatings && !g.roles.isLong() {
		for _, role := range []Role{InDimension, Value} {
			delete(g.taken, g.roles[role])
			delete(g.roles, role)
		}
	}
	if g.method != byQuestions {
		g.tryHeaders(Prompt, "questionid", "question")
		g.tryHeaders(PromptText, "question")
	}
	g.try(Expect, g.table.seemsExpected)
	g.try(Answer, g.table.seemsAnswer)
	if g.roles[QuestionText] == nil {
		g.try(Question, g.table.seemsQuestion)
	}
}

func (c *column) hasWord(words ...string) bool {
	return slices.ContainsFunc(headerWords(c.header), func(word string) bool { return slices.Contains(words, word) })
}

func (t *table) seemsQuestion(c *column) bool { return c.hasWord("question") && t.numbersIn(c) == nil }

func (t *table) seemsExpected(c *column) bool {
	return c.hasWord("gold", "expected", "truth") && t.numbersIn(c) != nil
}

// seemsAnswer takes "Model answer", but not a rating such as "Answer quality".
func (t *table) seemsAnswer(c *column) bool {
	isYesOrNo := func(cell string) bool {
		_, ok := t.unreported(cell).YesNo()
		return ok
	}
	return c.hasWord("answer") && t.numbersIn(c) != nil && !t.seemsExpected(c) &&
		(strings.HasSuffix(c.key, "answer") || mostly(c, isYesOrNo))
}

// fits keeps a header that has several meanings from a role that its cells belie.
func (g *guesser) fits(role Role, c *column) bool {
	switch role {
	case Media:
		return holdsMedia(c) && g.canFindMedia(c) || c.key == string(Media)
	case Text, Comment, Tags, Words, InDimension, PromptText, QuestionText:
		return g.table.numbersIn(c) == nil
	case Human, Value, Weight:
		return g.table.numbersIn(c) != nil || len(c.distinct) == 1
	}
	return true
}

func (g *guesser) guessByValues() {
	// Looking up what is no country is slow.
	const maxLookedAt = 50
	g.try(Country, func(c *column) bool { return slices.Index(g.table.columns, c) < maxLookedAt && holdsCountries(c) })
	g.try(Media, func(c *column) bool { return holdsMedia(c) && g.canFindMedia(c) })
	if g.roles[Media] == nil {
		// The names of pictures that did not come still tell them apart.
		g.try(Sample, func(c *column) bool { return holdsMedia(c) || slices.Contains(synonyms[Media], c.key) })
	}
	g.try(Model, func(c *column) bool {
		return c.hasWord("model") && len(c.distinct) <= MaxEntries
	})
	g.try(Rater, func(c *column) bool {
		return c.hasWord("rater", "annotator") && c.hasWord("name", "code", "no")
	})
	g.guessPrompt()
}

// guessPrompt looks among the columns whose cells several models share. The prompt has the most, and its text is the
// longest that goes with it.
func (g *guesser) guessPrompt() {
	if g.roles[Prompt] == nil && g.roles[PromptText] != nil && !g.settled[Prompt] {
		g.try(Prompt, func(c *column) bool {
			return isID(c) && g.table.decides(c, g.roles[PromptText]) && g.isShared(c)
		})
		if g.roles[Prompt] == nil {
			g.give(Prompt, g.roles[PromptText])
			delete(g.roles, PromptText)
		}
	}
	free := lists.Filter(g.table.columns, func(c *column) bool {
		return !g.taken[c] && len(c.distinct) > 2 && (isID(c) || g.table.numbersIn(c) == nil)
	})
	slices.SortStableFunc(free, func(a, b *column) int {
		return cmp.Or(len(b.distinct)-len(a.distinct), a.meanLength()-b.meanLength())
	})
	if !g.settled[Prompt] {
		g.give(Prompt, lists.Find(free, func(c *column) bool { return c.isFull(len(g.table.lines)) && g.isShared(c) }))
	}
	prompt := g.roles[Prompt]
	if prompt == nil || g.settled[PromptText] || !isID(prompt) {
		return
	}
	slices.SortStableFunc(free, func(a, b *column) int { return b.meanLength() - a.meanLength() })
	g.give(PromptText, lists.Find(free, func(c *column) bool {
		return !g.taken[c] && !isID(c) && 2*len(c.distinct) > len(prompt.distinct) && g.table.decides(prompt, c)
	}))
}

// isShared reports whether a column's cells come again for other models, as prompts do and outputs do not.
func (g *guesser) isShared(c *column) bool {
	models := g.roles[Model]
	return models == nil || len(models.distinct) <= 2 || !g.table.decides(c, models)
}

func isID(c *column) bool {
	words := headerWords(c.header)
	return len(words) > 0 && slices.Contains([]string{"id", "no", "number", "code", "key"}, words[len(words)-1]) ||
		slices.Contains([]string{"promptid", "itemid", "pid"}, c.key)
}

// decides reports whether rows that agree in one column agree in another, where neither is blank.
func (t *table) decides(one, other *column) bool {
	seen := make([]int, len(one.distinct))
	for row := range t.lines {
		at, value := one.index(row), other.index(row)
		if at == 0 || value == 0 {
			continue
		}
		if seen[at] != 0 && seen[at] != value {
			return false
		}
		seen[at] = value
	}
	return true
}

func (t *table) hasHeader(keys ...string) bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return slices.Contains(keys, c.key) })
}

func (c *column) isFull(rows int) bool { return len(c.rows) == rows && !slices.Contains(c.rows, 0) }

func (c *column) meanLength() int {
	cells, length := c.some(), 0
	for _, cell := range cells {
		length += len(cell)
	}
	return length / max(1, len(cells))
}

// some lists enough of a column's distinct cells to tell what it holds.
func (c *column) some() []string {
	const enough = 20
	first := lists.Map(c.distinct[:min(len(c.distinct), enough)], func(cell distinctCell) string { return cell.text })
	return slices.DeleteFunc(first, isBlank)
}

func mostly(c *column, passes func(cell string) bool) bool {
	cells := c.some()
	return 3*len(lists.Filter(cells, passes)) > 2*len(cells)
}

// holdsCountries takes no column of "no" for Norway.
func holdsCountries(c *column) bool {
	return len(c.distinct) > 2 && len(c.distinct) <= maxSpellings && c.meanLength() < 50 &&
		mostly(c, func(cell string) bool {
			if !strings.ContainsFunc(cell, func(r rune) bool { return r > '9' }) {
				return false
			}
			_, err := geo.Lookup(cell)
			return err == nil
		})
}

func holdsMedia(c *column) bool {
	return mostly(c, func(cell string) bool {
		return pictureFile.MatchString(cell) || videoFile.MatchString(cell) ||
			isLink(cell) && slices.Contains(synonyms[Media], c.key)
	})
}

func isLink(cell string) bool { return strings.HasPrefix(cell, "https://") }

func (in *input) canFindMedia(c *column) bool { return in.hasMedia || mostly(c, isLink) }

// guessMethod goes by the headers that only one method has.
func (in *input) guessMethod(plan Plan) string {
	has := func(t *table, role Role) bool {
		isMeant := func(c *column) bool { return isUsualFor(role, c.key) || c.header == plan.Columns[role] }
		return t != nil && slices.ContainsFunc(t.columns, isMeant)
	}
	t := in.table
	switch {
	case has(t, Facet), has(in.references, Facet):
		return byFacets
	case in.references != nil && !has(in.references, Prompt) && !has(t, Descriptor):
		return byFacets
	case in.references != nil, t.hasHeader("descriptor", "descriptors"):
		return byDescriptors
	case !in.holdsAnswers(plan):
	case has(t, Question), has(t, QuestionText), slices.ContainsFunc(t.columns, t.seemsQuestion):
		return byQuestions
	}
	return byRatings
}

func (in *input) holdsAnswers(plan Plan) bool {
	return plan.Columns[Answer] != "" || slices.ContainsFunc(in.table.columns, func(c *column) bool {
		return isUsualFor(Answer, c.key) && in.table.numbersIn(c) != nil || in.table.seemsAnswer(c)
	})
}

func (in *input) guessModality(guessed roles) string {
	shown := cmp.Or(guessed[Media], lists.Find(in.table.columns, holdsMedia))
	headers := text.Fold(strings.Join(in.table.headers(), " "))
	switch {
	case shown != nil && mostly(shown, videoFile.MatchString):
		return "video"
	case shown == nil && guessed[Text] != nil:
		return "text"
	case strings.Contains(headers, "video"):
		return "video"
	case shown != nil, strings.Contains(headers, "image"), strings.Contains(headers, "picture"),
		strings.Contains(headers, "photo"):
		return "image"
	}
	return "text"
}
