package summary

import (
	"cmp"
	"fmt"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// claim is what a sentence says, with all that limits it. Every sentence about figures or findings is one claim's String,
// which writes each limit that the claim has, so that no page can leave one out. A claim starts as a copy of a table's or
// a filter's, and a function adds only what it has to say.
type claim struct {
	board *board.Board
	// subject starts the sentence: the entries that it is about, out of those among which they were looked for.
	subject, among []*board.Row
	// ranked marks an among that leaves out rows which have the figure too.
	ranked bool
	says   string
	// chosen is the entry to which the view is narrowed. Unless it is the subject, it is named by the format in chosenAs.
	chosen   *board.Entry
	chosenAs string
	// figure is nil in a claim about findings, which may be narrowed to a kind, a dimension and a prompt instead.
	figure      *method.Figure
	kind        *method.FindingKind
	dimension   string
	ofOnePrompt bool
	filter      board.Filter
	// countries stand behind a mean. It is nil where says names them, or there is no mean.
	countries []*board.Country
	// sides and verdict belong to a claim that there is a gap.
	sides   Sides
	verdict board.Verdict
	// size is how large a difference is, such as "4.2 points".
	size   string
	isMean bool
	// prompts is the fewest behind any of the figures compared, or 0 where none are.
	prompts int
	// silence must be read with a figure on which a model that says nothing does best.
	silence string
	// but is what else must be read with it.
	but string
}

// claimOn starts a claim about a table's figure.
func claimOn(t *board.Table) claim {
	return claim{board: t.Board, chosen: t.Chosen, figure: t.Figure, filter: t.Filter}
}

// claimOnFindings starts a claim about the findings that pass a filter.
func claimOnFindings(b *board.Board, filter findings.Filter) claim {
	return claim{
		board: b, chosen: b.Entry(filter.Entry), filter: filter.Filter, ofOnePrompt: filter.Prompt != "", dimension: filter.Dimension,
		kind: b.Kind(filter.Kind),
	}
}

// saying gives the claim its words, which follow its subject if it has one.
func (c claim) saying(words string) claim {
	c.says = words
	return c
}

// denying says that none of the subject shows something.
func (c claim) denying(thing string) claim {
	if len(c.subject) == 1 {
		return c.saying("shows no " + thing)
	}
	c.subject = nil
	if c.ranked {
		return c.saying("No ranked model shows a " + thing)
	}
	return c.saying("No model shows a " + thing)
}

// about makes some of the rows the subject. among may be nil where they are one.
func (c claim) about(some, among []*board.Row, words string) claim {
	c.subject, c.among, c.says = some, among, words
	return c
}

// verb makes a regular verb agree with some rows.
func verb(stem string, subject []*board.Row) string { return agreeing(len(subject), stem+"s", stem) }

// String is the sentence, with no full stop.
func (c claim) String() string {
	sentence := c.says
	if len(c.subject) > 0 {
		sentence = c.who() + " " + c.says
	}
	if c.kind != nil {
		sentence += " of the kind “" + text.Lower(c.kind.Title) + "”"
	}
	if c.dimension != "" && c.dimension != benchmark.All {
		sentence += " under “" + c.board.Benchmark.DimensionName(c.dimension) + "”"
	}
	if c.figure != nil {
		sentence += c.what()
	}
	if c.chosen != nil && len(c.subject) == 0 {
		sentence += fmt.Sprintf(cmp.Or(c.chosenAs, " in %s’s samples"), c.chosen.Name())
	}
	return sentence + c.where() + c.limits()
}

// who names the subject: "Both models", "Two of five ranked models", or one entry.
func (c claim) who() string {
	noun := rowsNoun(c.among)
	if c.ranked {
		noun = "ranked " + noun
	}
	switch some, all := len(c.subject), len(c.among); {
	case all <= 1:
		return c.subject[0].Entry.Name()
	case some == 1:
		return "One of " + Spelled(all) + " " + noun + ", " + c.subject[0].Entry.Name() + ","
	case some == 2 && all == 2:
		return "Both " + noun
	case some == all:
		return "All " + Spelled(all) + " " + noun
	default:
		return text.Upper(Spelled(some)) + " of " + Spelled(all) + " " + noun
	}
}

// what names the figure, which starts a sentence that says nothing else.
func (c claim) what() string {
	name := FigureName(c.board.Benchmark, c.figure)
	if c.says == "" {
		return name
	}
	if strings.HasSuffix(c.says, onTheOther) {
		return ", on " + text.Lower(name)
	}
	return " on " + text.Lower(name)
}

// where names the filters.
func (c claim) where() string {
	if c.ofOnePrompt {
		return " for this prompt"
	}
	filter := c.filter
	if c.sides.namesAll {
		filter.Country = ""
	}
	few := c.fewCounted()
	if len(few) == 0 {
		return filter.Where()
	}
	ofCountries := filter.OfCountries().Where()
	return ofCountries + " (of which only " + namesInSentence(few) + " " + agreeing(len(few), "has", "have") + " enough prompts)" +
		strings.TrimPrefix(filter.Where(), ofCountries)
}

// fewCounted lists the countries behind a region's mean, where they are so few of it that its name alone would mislead.
func (c claim) fewCounted() []*board.Country {
	if !c.isMean || c.isOfAGap() || !c.filter.IsSubset() {
		return nil
	}
	present, _ := presentIn(c.board, c.filter)
	counted := lists.Filter(present, c.filter.InMean)
	if len(counted) == len(present) || len(counted) > minGroupSize {
		return nil
	}
	return counted
}

// basis names the countries and the prompts behind the figures, where they are fewer than a reader would take them to be.
func (c claim) basis() (parts []string) {
	expected := c.fewCounted()
	if len(expected) == 0 {
		expected = lists.Filter(c.board.Countries, c.filter.InMean)
	}
	if n := len(c.countries); n > minGroupSize && n < len(expected) {
		parts = append(parts, Spelled(n)+" of "+Spelled(len(expected))+" countries")
	} else if n > 0 && n < len(expected) {
		parts = append(parts, namesInSentence(c.countries)+" alone")
	}
	if c.prompts == 0 || c.prompts >= board.EnoughPrompts {
		return parts
	}
	if c.isOfAGap() {
		return append(parts, "only "+spelledCount(c.prompts, "prompt")+" on one side")
	}
	return append(parts, "only "+spelledCount(c.prompts, "prompt"))
}

// limits ends the sentence with what it rests on.
func (c claim) limits() string {
	var limits string
	if c.size != "" {
		limits += ", by " + c.size + " on average"
	} else if c.isMean && c.isOfAGap() {
		limits += ", on average"
	}
	if basis := c.basis(); len(basis) > 0 {
		limits += ", from " + text.Join(basis)
	}
	for _, warning := range []string{c.but, c.silence} {
		if warning != "" {
			limits += ", " + warning
		}
	}
	return limits + c.doubts()
}

// doubts says how far a gap may be taken beyond its own figures.
func (c claim) doubts() string {
	var doubts []string
	// Narrow sides are named, and so already say whom the gap is of.
	if c.verdict == board.TheseCountries && !c.sides.Narrow {
		doubts = append(doubts, "is shown for these countries only")
	}
	// Of entries that have no gap, one in twenty has an interval that leaves out zero.
	const byChance = 10
	if c.verdict != board.NoVerdict && len(c.subject)*byChance <= len(c.among) {
		doubts = append(doubts, "may be chance among so many")
	}
	if len(doubts) == 0 {
		return ""
	}
	weaker := lists.Filter(c.subject, func(row *board.Row) bool { return row.Verdict != board.Holds })
	if len(weaker) > 0 && len(weaker) < len(c.subject) {
		return "; for " + Spelled(len(weaker)) + " of them that " + strings.Join(doubts, ", and ")
	}
	return "; that " + strings.Join(doubts, ", and ")
}

func (c claim) isOfAGap() bool { return c.sides != Sides{} }

func agreeing(n int, withOne, withMore string) string {
	if n == 1 {
		return withOne
	}
	return withMore
}
