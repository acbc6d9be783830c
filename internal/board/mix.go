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
	// All is the table's rows that have samples, and Rows those of them that are shown. Flatness follows Rows.
	All, Rows []*Row
	Flatness  []Estimate
	// Parts is in order of people's share, largest first.
	Parts []MixPart
	table *Table
}

// MixPart is one dimension of a Mix.
type MixPart struct {
	Share, Error *method.Figure
	People       Estimate
	// Shares and Errors follow the mix's Rows.
	Shares, Errors []Estimate
	// Countries is the error in each country, averaged over the entries that stand for the table.
	Countries map[string]Estimate
	// ofAll is the error, without its interval, in each of the mix's All.
	ofAll []float64
}

// Mix is nil where the method compares no mixes, or no entry has samples under the filter.
func (t *Table) Mix() *Mix { return t.MixOf(t.Rows()) }

// MixOf is a Mix that shows only some of the rows. Its means are of all.
func (t *Table) MixOf(shown []*Row) *Mix {
	b := t.Board
	all := slices.DeleteFunc(t.Scored(), func(row *Row) bool { return !row.All.Exists })
	if b.Description.Mix == nil || len(all) == 0 {
		return nil
	}
	mix := &Mix{All: all, Rows: lists.Filter(all, func(row *Row) bool { return slices.Contains(shown, row) }), table: t}
	column := func(rows []*Row, figure *method.Figure, intervals Intervals) []Estimate {
		return lists.Map(b.Column(entriesOf(rows), figure, t.Filter, intervals), func(r Result) Estimate { return r.All })
	}
	mix.Flatness = column(mix.Rows, b.Figure(method.Overall(b.Description.Mix.Flatness)), WideIntervals)
	averaged := t.Averaged()
	for _, share := range b.Metric(b.Description.Mix.Share).Figures {
		part := MixPart{Share: share, Error: b.Metric(b.Description.Mix.Error).In(share.Dimension), Countries: map[string]Estimate{}}
		part.Shares, part.Errors = column(mix.Rows, share, onlyMeans), column(mix.Rows, part.Error, WideIntervals)
		var standing []Result
		for i, result := range b.Column(entriesOf(all), part.Error, t.Filter, NoIntervals) {
			part.ofAll = append(part.ofAll, result.All.Value)
			if slices.Contains(averaged, all[i].Entry) {
				standing = append(standing, result)
			}
		}
		// The error is the model's share minus people's, and the first row has the most countries.
		part.People = Point(max(0, column(all[:1], share, onlyMeans)[0].Value-part.ofAll[0]))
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

// ToldByAll is the dimension that every row, shown or not, clearly over-tells (sign 1) or under-tells (sign −1), or nil.
// Of several, it is the one in which the first row is furthest off.
func (m *Mix) ToldByAll(sign int) *MixPart {
	parts := lists.Filter(m.Parts, func(part MixPart) bool {
		return !slices.ContainsFunc(part.ofAll, func(value float64) bool { return signOf(value) != sign })
	})
	slices.SortStableFunc(parts, func(a, b MixPart) int { return sign * cmp.Compare(b.ofAll[0], a.ofAll[0]) })
	for _, part := range parts {
		if m.isClearInAll(part, sign) {
			return &part
		}
	}
	return nil
}

// isClearInAll starts with the row that is least far off, which mostly spares the others' intervals if the answer is no.
func (m *Mix) isClearInAll(part MixPart, sign int) bool {
	isClearIn := func(rows ...*Row) bool {
		errors := m.table.Board.meansIn(entriesOf(rows), m.table.WithFigure(part.Error), WideIntervals)
		return !slices.ContainsFunc(errors, func(r Result) bool { return r.All.Sign() != sign })
	}
	nearest := slices.MinFunc(part.ofAll, func(a, b float64) int { return sign * cmp.Compare(a, b) })
	return isClearIn(m.All[slices.Index(part.ofAll, nearest)]) && isClearIn(m.All...)
}

// Name is the part's dimension as readers see it.
func (p MixPart) Name(b *benchmark.Benchmark) string { return b.DimensionName(p.Share.Dimension) }
