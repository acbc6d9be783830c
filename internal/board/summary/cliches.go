package summary

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// WholePoints is the unit of a cliché's excess, whose interval is too wide for decimals to mean anything.
var WholePoints = func() method.Unit {
	unit := method.SignedShare
	unit.Decimals = 0
	return unit
}()

// Percent writes a share in whole percent, and never rounds some to none or most to all.
func Percent(share float64) string {
	const exact = 1e-9
	switch percent := int(math.Round(100*share + exact)); {
	case percent == 0 && share > exact:
		return "<1%"
	case percent == 100 && share < 1-exact:
		return ">99%"
	default:
		return strconv.Itoa(percent) + "%"
	}
}

// claimOnCliches starts a claim about the rows that pass a filter.
func claimOnCliches(b *board.Board, f cliches.Filter) claim {
	return claim{board: b, chosen: b.Entry(f.Entry), filter: f.Filter, dimension: f.Dimension}
}

// ClicheKinds names the rows of a kind, or of both for "".
func ClicheKinds(kind cliches.Kind) string {
	if kind == "" {
		return "Clichés and blind spots"
	}
	return kind.Title() + "s"
}

// ClicheListing heads some rows with all that narrows them.
func ClicheListing(b *board.Board, f cliches.Filter) string {
	return claimOnCliches(b, f).saying(ClicheKinds(f.Kind)).String()
}

// NoCliches heads a list with no rows.
func NoCliches(b *board.Board, list cliches.List, f cliches.Filter) string {
	c := claimOnCliches(b, f)
	switch _, hasLists := b.Method.(method.Listed); {
	case !hasLists:
		return "This benchmark has no reference lists, and so no clichés or blind spots"
	case len(list.Examined) == 0:
		return c.saying("Too little to look for " + text.Lower(ClicheKinds(f.Kind))).String()
	case f.Kind == "":
		return c.saying("No cliché or blind spot stands out").String()
	}
	return c.saying("No " + text.Lower(f.Kind.Title()) + " stands out").String()
}

// Cliche says how often models say one wording in its country, and how often the lists have it. The entries are those
// with samples there.
func Cliche(b *board.Board, row *cliches.Row, entries []cliches.OfEntry, f cliches.Filter) string {
	c := claimOnCliches(b, f)
	c.filter, c.prompts = f.InCountry(row.Country.Code), row.Excess.Prompts
	who := "models put"
	if c.chosen == nil && len(entries) == 1 {
		c.chosen = entries[0].Entry
	}
	if c.chosen != nil {
		who, c.chosen = c.chosen.Name()+" puts", nil
	}
	share := " in " + Percent(row.Said)
	if row.Kind == cliches.Underused {
		share = shareOfBlindSpot(row)
	}
	c.says = "On average, " + who + " " + Quoted(row.Text) + share + " of samples"
	c.but = "against " + Percent(row.Listed) + " of reference lists"
	if row.Excess.HasInterval && !row.StandsOut() {
		c.but += "; it does not stand out there"
	} else if row.Excess.HasInterval && !row.Firm {
		c.but += "; that may be chance"
	}
	return c.String()
}

// shareOfBlindSpot owns up to the loose matching on the models' side.
func shareOfBlindSpot(row *cliches.Row) string {
	if row.StandsOut() && row.Said > 0 {
		return ", or the like, in only " + Percent(row.Said)
	}
	return ", or the like, in " + Percent(row.Said)
}

// ClicheExcess works out a row's excess in words.
func ClicheExcess(row *cliches.Row) string {
	points := func(value float64) string { return Points(method.SignedShare, value) }
	difference := row.Said - row.Listed
	side := "ahead of"
	if difference < 0 {
		side = "behind"
	}
	words := "Over " + text.Count(row.Excess.Prompts, "prompt") + ", the samples are " + points(difference) + " " + side + " the lists. "
	expected := "ahead"
	if row.Kind == cliches.Underused {
		expected = "behind"
	}
	switch {
	case !row.Elsewhere.Exists:
		words += "There is no other country to compare with, so the excess is "
	case row.Elsewhere.Value > 0:
		words += "In all other countries they are " + points(row.Elsewhere.Value) + " " + expected + ", which leaves an excess of "
	default:
		words += "In all other countries they are not " + expected + ", so the excess is "
	}
	words += withInterval(Bare(method.SignedShare, row.Excess.Value)+" points", method.SignedShare, row.Excess) + "."
	if !row.Excess.HasInterval {
		words += " An interval needs " + strconv.Itoa(cliches.MinPrompts) + " prompts."
	}
	return words
}

// ClicheCounts gives the plain counts behind a row, and says why their ratio is not its figure where it is not.
func ClicheCounts(d cliches.Detail) string {
	has := func(n int) string { return agreeing(n, "has", "have") + " this very wording" }
	matches := func(n int) string { return agreeing(n, "matches", "match") + " the wording" }
	ofSamples, ofLists := has(d.Saying), matches(d.ListedPrompts)
	if d.Kind == cliches.Underused {
		ofSamples, ofLists = matches(d.Saying), has(d.ListedPrompts)
	}
	words := text.Number(d.ListedPrompts) + " of " + text.Count(d.Excess.Prompts, "reference list") + " " + ofLists + ", and " +
		text.Number(d.Saying) + " of " + text.Count(d.Samples, "sample") + " " + ofSamples + "."
	if pooled := Percent(float64(d.Saying) / float64(d.Samples)); pooled != Percent(d.Said) {
		words += " That is " + pooled + " of the samples; the mean is " + Percent(d.Said) +
			" because each prompt and each model counts equally, however many samples it has."
	}
	return words
}

// WhyNoCliches says why a list has no rows.
func WhyNoCliches(b *board.Board, list cliches.List, f cliches.Filter) string {
	_, hasLists := b.Method.(method.Listed)
	switch entry := b.Entry(f.Entry); {
	case !hasLists:
		return "Clichés and blind spots set what samples say against reference lists, and this benchmark’s method has no such lists."
	case len(b.Scored) == 0:
		return "There are no samples on this board to set against the reference lists."
	case entry != nil && entry.IsReported():
		return "This entry has a paper’s figures, and no samples to set against the reference lists."
	case len(list.Examined) == 0:
		return "A country needs " + strconv.Itoa(cliches.MinPrompts) +
			" prompts that have samples and a reference list, and none in this view has so many."
	}
	return "No wording here differs from the reference lists clearly more than it does in other countries. " +
		"That does not show that there is none: with few prompts, only a large difference can be seen."
}

// ClicheCountries accounts for the countries of a view that have no rows. It is "" where all have some.
func ClicheCountries(b *board.Board, list cliches.List, f cliches.Filter) (words string) {
	const maxNamed = 8
	if without := list.Without(); len(without) > 0 {
		names := lists.Map(without, func(c *board.Country) string { return c.Name })
		words = "Nothing stands out for: " + text.JoinSome(names, maxNamed) + ". "
	}
	few := lists.Filter(b.Countries, func(c *board.Country) bool { return f.Keeps(c) && !slices.Contains(list.Examined, c) })
	if len(few) > 0 {
		words += text.Count(len(few), "country") + " " + agreeing(len(few), "has", "have") + " fewer than " +
			strconv.Itoa(cliches.MinPrompts) + " prompts here, too few to tell."
	}
	return words
}

// IncompleteLists must stand wherever clichés are shown.
func IncompleteLists(b *board.Board) string {
	return "Reference lists are incomplete, so a wording that they lack may still belong. Written by: " +
		text.Sentence(cmp.Or(b.Benchmark.WrittenBy, "not stated"))
}

// ClicheInterval says what the excess and its interval are.
const ClicheInterval = "The excess is the difference between models and lists, in points, less that in all the board’s other " +
	"countries where it leans the same way, so only what goes beyond the models’ habit everywhere counts. Its interval is two " +
	"standard errors to either side. It covers the choice of prompts, but not of models, nor what the lists’ writers left out: " +
	"where one country’s writers skip the obvious, it shows as a cliché."

// ClicheChance says what comes of trying many wordings.
func ClicheChance(tried int) string {
	return "An interval is for one wording alone, and " + text.Number(tried) + " " + agreeing(tried, "was", "were") +
		" tried over all countries: those that " + Percent(cliches.MinShare) + " or more of a country’s samples or lists have." +
		" Of those with no true excess, a few in a hundred pass by chance, and the first rows tend to be overstated." +
		" A row is firm if it stands out even allowing for all that were tried; at most about one such row in 20 is chance."
}

// ClicheMatching gives the limits of telling whether two texts match.
func ClicheMatching(b *board.Board) string {
	if cliches.MatchesInPart(b) {
		return "This benchmark matches by embeddings, which are not at hand here. Texts count as matching only where they have " +
			"the same word stems or were matched when a sample was scored, so the lists’ share of a cliché and the models’ " +
			"share of a blind spot may be too low."
	}
	return "Matching knows no synonyms unless the benchmark names them, so one thing under two names can be both a cliché and a blind spot."
}

// ClicheCaveats is what must be read with a list's rows, or else why it has none.
func ClicheCaveats(b *board.Board, list cliches.List, f cliches.Filter) []string {
	if len(list.Rows) == 0 {
		return []string{WhyNoCliches(b, list, f)}
	}
	return []string{IncompleteLists(b), ClicheInterval, ClicheChance(list.Tried), ClicheMatching(b)}
}
