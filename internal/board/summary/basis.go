package summary

import (
	"fmt"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Basis says how many prompts stand behind a table's figures, and whether any country has had to borrow its spread.
func Basis(t *board.Table) string {
	small, large := t.SmallAndLarge()
	countries, prompts := slices.Concat(small, large), 0
	for _, country := range countries {
		prompts += t.PromptsIn(country)
	}
	if prompts == 0 {
		return ""
	}
	basis := "This view rests on "
	if slices.ContainsFunc(t.Scored(), func(row *board.Row) bool { return row.All.Prompts < prompts }) {
		basis += "up to "
	}
	basis += text.Count(prompts, "prompt") + " from " + text.Count(len(countries), "country") + "."
	if len(small) == 0 || !t.Figure.IsRatio() || !slices.ContainsFunc(t.Scored(), func(row *board.Row) bool { return !row.All.Rough }) {
		return basis
	}
	return basis + fmt.Sprintf(" A country with fewer than %d borrows its spread from the whole benchmark.", board.EnoughPrompts)
}

// WeakIntervals says why a table's intervals are missing or decide nothing. Mostly it is "".
func WeakIntervals(t *board.Table) string {
	if small, _ := t.SmallAndLarge(); len(small) > 0 && !t.Figure.IsRatio() {
		const maxNamed = 4
		names := lists.Map(small, func(c *board.Country) string { return geo.NameInSentence(c.Code) })
		return fmt.Sprintf("%s %s fewer than %d prompts here, which is too few to tell how sure a mix is. A mean that holds such a country has no interval.",
			text.Upper(text.JoinSome(names, maxNamed)), agreeing(len(small), "has", "have"), board.EnoughPrompts)
	}
	rough := lists.Filter(t.Scored(), func(row *board.Row) bool { return row.All.Rough })
	if len(rough) == 0 {
		return ""
	}
	subject := claim{subject: rough, among: t.Scored()}.who()
	return fmt.Sprintf("%s %s this figure for fewer than %d prompts in all. An interval from so few is too narrow, and decides nothing.",
		subject, agreeing(len(rough), "has", "have"), board.EnoughPrompts)
}
