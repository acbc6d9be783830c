package board

import (
	"cmp"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// Mix sets the entries' shares of each dimension beside people's.
type Mix struct {
	// Rows is the table's rows that have samples. Flatness follows it.
	Rows     []*Row
	Flatness []Estimate
	// Parts is in order of people's share, largest first.
	Parts []MixPart
}

// MixPart is one dimension of a Mix.
type MixPart struct {
	Share, Error *method.Figure
	People       Estimate
	// Shares and Errors follow the mix's Rows.
	Shares, Errors []Estimate
	// Countries is the error in each country, averaged over the entries that stand for the table.
	Countries map[string]Estimate
}

// Mix is nil where the method compares no mixes, or no entry has samples under the filter.
func (t *Table) Mix() *Mix {
	b := t.Board
	rows := slices.DeleteFunc(t.Scored(), func(row *Row) bool { return !row.All.Exists })
	if b.Description.Mix == nil || len(rows) == 0 {
		return nil
	}
	mix, entries, averaged := &Mix{Rows: rows}, entriesOf(rows), t.Averaged()
	for _, result := range b.Column(entries, b.Figure(method.Overall(b.Description.Mix.Flatness)), t.Filter, WideIntervals) {
		mix.Flatness = append(mix.Flatness, result.All)
	}
	for _, share := range b.Metric(b.Description.Mix.Share).Figures {
		part := MixPart{Share: share, Error: b.Metric(b.Description.Mix.Error).In(share.Dimension), Countries: map[string]Estimate{}}
		var standing []Result
		errors := b.Column(entries, part.Error, t.Filter, WideIntervals)
		for i, result := range b.Column(entries, share, t.Filter, NoIntervals) {
			part.Shares = append(part.Shares, result.All)
			part.Errors = append(part.Errors, errors[i].All)
			if slices.Contains(averaged, entries[i]) {
				standing = append(standing, errors[i])
			}
		}
		// The error is the model's share minus people's, and the first row has the most countries.
		part.People = Point(max(0, part.Shares[0].Value-part.Errors[0].Value))
		for _, country := range b.Countries {
			part.Countries[country.Code] = meanOver(standing, country.Code)
		}
		mix.Parts = append(mix.Parts, part)
	}
	slices.SortStableFunc(mix.Parts, func(a, b MixPart) int { return cmp.Compare(b.People.Value, a.People.Value) })
	return mix
}

// Told lists the dimensions that a row clearly over-tells (sign 1) or under-tells (sign −1), the furthest off first.
func (m *Mix) Told(row, sign int) []MixPart {
	parts := lists.Filter(m.Parts, func(part MixPart) bool { return part.Errors[row].Sign() == sign })
	slices.SortStableFunc(parts, func(a, b MixPart) int { return sign * cmp.Compare(b.Errors[row].Value, a.Errors[row].Value) })
	return parts
}

// Name is the part's dimension as readers see it.
func (p MixPart) Name(b *benchmark.Benchmark) string { return b.DimensionName(p.Share.Dimension) }
