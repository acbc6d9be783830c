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

// standIn is one of the benchmark's replacements. Its texts are those of both sides.
type standIn struct {
	dimension, sentence string
	texts               []string
}

func standIns(b *board.Board) (all []standIn) {
	for _, dimension := range b.Benchmark.DimensionIDs() {
		standsFor := b.Benchmark.StandsFor[dimension]
		for _, wording := range slices.SortedFunc(maps.Keys(standsFor), text.Compare) {
			texts := slices.Concat([]string{wording}, standsFor[wording])
			all = append(all, standIn{dimension, StandsFor(wording, standsFor[wording]), texts})
		}
	}
	return all
}

// standInsOf gives the replacements that have the stems of some rows' wordings, on either side.
func standInsOf[Row any](b *board.Board, rows []Row, wordingOf func(Row) (dimension, wording string)) (sentences []string) {
	byKey := map[string]map[string][]string{}
	for _, s := range standIns(b) {
		if byKey[s.dimension] == nil {
			byKey[s.dimension] = map[string][]string{}
		}
		for _, key := range lists.Map(s.texts, match.Key) {
			byKey[s.dimension][key] = append(byKey[s.dimension][key], s.sentence)
		}
	}
	for _, row := range rows {
		if dimension, wording := wordingOf(row); byKey[dimension] != nil {
			sentences = append(sentences, byKey[dimension][match.Key(wording)]...)
		}
	}
	return sentences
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
	sentences := standInsOf(b, rows, func(row findings.Row) (string, string) { return row.Dimension, row.Text })
	return sayStandIns(sentences, countsAsWritten)
}

// SoughtStandIns says why a search for a wording finds others, or none.
func SoughtStandIns(b *board.Board, filter findings.Filter) string {
	plain := text.Plain(filter.Search)
	isFound := func(wording string) bool { return strings.Contains(text.Plain(wording), plain) }
	var sentences []string
	for _, s := range standIns(b) {
		if slices.Contains([]string{"", benchmark.All, s.dimension}, filter.Dimension) && slices.ContainsFunc(s.texts, isFound) {
			sentences = append(sentences, s.sentence)
		}
	}
	return sayStandIns(sentences, countsAsWritten)
}

// ClicheStandIns is StandIns for clichés and blind spots.
func ClicheStandIns(b *board.Board, rows ...*cliches.Row) string {
	sentences := standInsOf(b, rows, func(row *cliches.Row) (string, string) { return row.Dimension, row.Text })
	return sayStandIns(sentences, "A wording that stands for one other counts as that very wording; one that stands for several only matches them.")
}
