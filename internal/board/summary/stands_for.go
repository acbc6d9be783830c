package summary

import (
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

// StandsFor says what takes a wording's place.
func StandsFor(wording string, replacements []string) string {
	return Quoted(wording) + " stands for " + text.Join(lists.Map(replacements, Quoted)) + "."
}

// standIns gives the benchmark's replacements that have a text which passes, on either side. The dimension may be "" for all.
func standIns(b *board.Board, dimension string, passes func(string) bool) (sentences []string) {
	for _, id := range b.Benchmark.DimensionIDs() {
		if dimension != "" && dimension != benchmark.All && dimension != id {
			continue
		}
		standsFor := b.Benchmark.StandsFor[id]
		for _, wording := range slices.SortedFunc(maps.Keys(standsFor), text.Compare) {
			if passes(wording) || slices.ContainsFunc(standsFor[wording], passes) {
				sentences = append(sentences, StandsFor(wording, standsFor[wording]))
			}
		}
	}
	return sentences
}

func standInsOf(b *board.Board, dimension, wording string) []string {
	if len(b.Benchmark.StandsFor[dimension]) == 0 {
		return nil
	}
	key := match.Key(wording)
	return standIns(b, dimension, func(other string) bool { return match.Key(other) == key })
}

// sayStandIns is "" where there are none.
func sayStandIns(sentences []string, effect string) string {
	const maxSaid = 5
	if sentences = text.Distinct(sentences); len(sentences) == 0 {
		return ""
	}
	if more := len(sentences) - maxSaid; more > 0 {
		sentences = append(sentences[:maxSaid], "The method page has "+text.Number(more)+" more.")
	}
	return "On this benchmark, " + strings.Join(sentences, " ") + " " + effect
}

const countsAsWritten = "A sample or a list is counted as if it had written what its words stand for."

// StandIns must be read with some findings, since a count of "breakfast" may hold samples that said "anytime".
func StandIns(b *board.Board, rows ...findings.Row) string {
	var sentences []string
	for _, row := range rows {
		sentences = append(sentences, standInsOf(b, row.Dimension, row.Text)...)
	}
	return sayStandIns(sentences, countsAsWritten)
}

// SoughtStandIns says why a search for a wording finds others, or none.
func SoughtStandIns(b *board.Board, filter findings.Filter) string {
	plain := text.Plain(filter.Search)
	isFound := func(wording string) bool { return strings.Contains(text.Plain(wording), plain) }
	return sayStandIns(standIns(b, filter.Dimension, isFound), countsAsWritten)
}

// ClicheStandIns is StandIns for clichés and blind spots.
func ClicheStandIns(b *board.Board, rows ...*cliches.Row) string {
	var sentences []string
	for _, row := range rows {
		sentences = append(sentences, standInsOf(b, row.Dimension, row.Text)...)
	}
	return sayStandIns(sentences, "A wording that stands for one other counts as that very wording; one that stands for several only matches them.")
}
