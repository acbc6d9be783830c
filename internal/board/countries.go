package board

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// CountryLine is one country's figures across a table's rows.
type CountryLine struct {
	*Country
	// Prompts counts those that pass the table's filter.
	Prompts int
	Raters  int
	// Cells follows the table's Rows.
	Cells []Estimate
	// Mean is over the rows that MeanOf lists. It exists only where each of them has the figure.
	Mean Estimate
}

// MeanOf lists the rows behind a country's mean: the ranked ones, or else all that have figures per country.
func (t *Table) MeanOf() []*Row {
	if len(t.Ranked) > 0 {
		return t.Ranked
	}
	return slices.DeleteFunc(t.Rows(), func(row *Row) bool { return len(row.Countries) == 0 })
}

// ByCountry turns the table round, with the countries in order of name.
func (t *Table) ByCountry() []CountryLine {
	var lines []CountryLine
	rows, averaged := t.Rows(), t.MeanOf()
	for _, country := range t.Countries() {
		line := CountryLine{Country: country, Prompts: len(t.Filter.Prompts(country)), Raters: Raters(t.Board.Scored, country.Code)}
		line.Cells = lists.Map(rows, func(row *Row) Estimate { return row.Countries[country.Code] })
		line.Mean.Exists = true
		for _, row := range averaged {
			estimate := row.Countries[country.Code]
			line.Mean.Value += estimate.Value / float64(len(averaged))
			line.Mean.Exists = line.Mean.Exists && estimate.Exists
		}
		lines = append(lines, line)
	}
	return lines
}

// SortCountries orders lines by "value" (best served first, the default) or by "country".
func (t *Table) SortCountries(lines []CountryLine, by string) error {
	switch by {
	case "", "value":
		slices.SortStableFunc(lines, func(a, b CountryLine) int { return CompareMerit(t.Figure.Better, a.Mean, b.Mean) })
	case "country":
	default:
		return benchmark.Errorf(benchmark.Invalid, "unknown sort %s (valid: value and country)", text.Quote(by))
	}
	return nil
}

// PromptsIn is the most prompts that any of the table's entries has the figure for in a country.
func (t *Table) PromptsIn(country *Country) (most int) {
	for _, row := range t.Scored() {
		most = max(most, row.Countries[country.Code].Prompts)
	}
	return most
}

// SmallAndLarge splits the countries behind the means of entries with samples by whether they have EnoughPrompts.
func (t *Table) SmallAndLarge() (small, large []*Country) {
	behind := lists.Filter(t.Board.Countries, func(c *Country) bool { return t.InMean(c) && t.PromptsIn(c) > 0 })
	return lists.Split(behind, func(c *Country) bool { return t.PromptsIn(c) < EnoughPrompts })
}
