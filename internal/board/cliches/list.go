package cliches

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
)

// Filter chooses rows; "" keeps everything. The entry and the filters of single prompts hold for the other countries
// too, so that desserts are set against desserts. Filters of whole countries do not: the others stay the whole board's.
type Filter struct {
	board.Filter
	Entry     string
	Kind      Kind
	Dimension string
}

func (f Filter) scope() scope {
	s := scope{f.Entry, f.Filter}
	for _, field := range board.Filters {
		if field.OfCountry != nil {
			*field.In(&s.prompts) = ""
		}
	}
	return s
}

func (f Filter) keepsDimension(id string) bool {
	return f.Dimension == "" || f.Dimension == benchmark.All || f.Dimension == id
}

// Row is one wording in one country. It must not be changed.
type Row struct {
	Kind      Kind
	Country   *board.Country
	Dimension string
	Text      string
	// Said is the mean over prompts of the share of samples that say it, and Listed the share of prompts that list it.
	Said, Listed float64
	// Elsewhere is the difference between those two over all other countries' prompts, if there are any. Excess is the
	// difference here, less that where it is positive. Its Prompts are the country's that have a list and samples.
	Excess, Elsewhere board.Estimate
	// Firm marks an excess too large to be put down to the number of wordings that were tried.
	Firm bool

	term, differing int
}

// StandsOut holds for every row of a List.
func (r *Row) StandsOut() bool {
	return r.differing >= MinRecurrence && r.Excess.HasInterval && r.Excess.Low > tolerance
}

// List is the rows that stand out, by the lower ends of their intervals, highest first.
type List struct {
	Rows []*Row
	// Tried counts the wordings that differed on enough prompts to be a row, in all countries, kinds and dimensions.
	Tried int
	// Examined is the countries that have enough prompts to have rows, in order of name.
	Examined []*board.Country

	// prompts counts them per dimension and country.
	prompts [][]int
}

// List gives the rows that pass a filter.
func (x *Index) List(ctx context.Context, f Filter) (List, error) {
	all, err := x.listOf(ctx, f.scope())
	if err != nil {
		return List{}, err
	}
	list, kept := List{Tried: all.Tried}, map[*board.Country]bool{}
	for c, country := range x.board.Countries {
		for dimension, prompts := range all.prompts {
			if prompts[c] >= MinPrompts && f.keepsDimension(x.board.Benchmark.Dimensions[dimension].ID) && f.Keeps(country) {
				kept[country] = true
				list.Examined = append(list.Examined, country)
				break
			}
		}
	}
	list.Rows = lists.Filter(all.Rows, func(row *Row) bool {
		return kept[row.Country] && (f.Kind == "" || f.Kind == row.Kind) && f.keepsDimension(row.Dimension)
	})
	return list, nil
}

func (x *Index) listOf(ctx context.Context, s scope) (*List, error) {
	if s == (scope{}) || !CanHave(x.board) {
		return x.whole, nil
	}
	return x.narrower.Get(ctx, s, func(context.Context) (*List, error) { return x.list(s), nil })
}

func (x *Index) list(s scope) *List {
	m := x.measurer(s)
	list := &List{prompts: m.prompts}
	hasEnough := lists.Map(m.prompts, func(prompts []int) bool { return len(prompts) > 0 && slices.Max(prompts) >= MinPrompts })
	for at := range x.terms {
		if !hasEnough[x.terms[at].dimension] {
			continue
		}
		all := m.measure(&x.terms[at])
		for c, here := range m.countries {
			if here.prompts < MinPrompts || here.differing < MinRecurrence {
				continue
			}
			list.Tried++
			if row := m.row(at, c, all); row.StandsOut() {
				list.Rows = append(list.Rows, new(row))
			}
		}
	}
	list.markFirm()
	slices.SortFunc(list.Rows, compareRows)
	return list
}

// row is of the term that was measured last.
func (m *measurer) row(term, country int, all sums) Row {
	t, here := &m.terms[term], m.countries[country]
	row := Row{
		Kind: t.kind, Country: m.board.Countries[country], Dimension: m.board.Benchmark.Dimensions[t.dimension].ID,
		Text: t.text, Said: here.share(here.said), Listed: here.share(here.listed), term: term, differing: here.differing,
	}
	row.Excess, row.Elsewhere = excessOf(here, all.without(here))
	return row
}

// markFirm allows for all that were tried, by Benjamini and Hochberg's rule: at most about one firm row in 20 is chance.
func (l *List) markFirm() {
	const falseShare = 0.05
	chances := lists.Map(l.Rows, func(row *Row) float64 { return chanceOf(row.Excess) })
	highestFirm := -1.0
	for i, chance := range slices.Sorted(slices.Values(chances)) {
		if chance <= falseShare*float64(i+1)/float64(l.Tried) {
			highestFirm = chance
		}
	}
	for i, row := range l.Rows {
		row.Firm = chances[i] <= highestFirm
	}
}

// chanceOf is the p of a one-sided t-test.
func chanceOf(excess board.Estimate) float64 {
	standardError := (excess.Value - excess.Low) / standardErrors
	if standardError == 0 {
		return 0
	}
	return distuv.StudentsT{Sigma: 1, Nu: float64(excess.Prompts - 1)}.Survival(excess.Value / standardError)
}

// compareRows rounds, so that equal figures are in one order however they were added up.
func compareRows(a, b *Row) int {
	return cmp.Or(
		cmp.Compare(math.Round(b.Excess.Low/tolerance), math.Round(a.Excess.Low/tolerance)),
		cmp.Compare(a.Country.Code, b.Country.Code), cmp.Compare(a.Kind, b.Kind),
		cmp.Compare(a.Dimension, b.Dimension), cmp.Compare(a.Text, b.Text))
}

// OfCountry is one country's rows, by kind and in the list's order.
type OfCountry struct {
	Country *board.Country
	Rows    map[Kind][]*Row
}

// ByCountry sorts the rows into countries, starting with the country of the first.
func (l List) ByCountry() (countries []OfCountry) {
	rowsOf := map[*board.Country]map[Kind][]*Row{}
	for _, row := range l.Rows {
		if rowsOf[row.Country] == nil {
			rowsOf[row.Country] = map[Kind][]*Row{}
			countries = append(countries, OfCountry{row.Country, rowsOf[row.Country]})
		}
		rowsOf[row.Country][row.Kind] = append(rowsOf[row.Country][row.Kind], row)
	}
	return countries
}

// Without lists the countries that were examined and have no row.
func (l List) Without() []*board.Country {
	has := map[*board.Country]bool{}
	for _, row := range l.Rows {
		has[row.Country] = true
	}
	return lists.Filter(l.Examined, func(country *board.Country) bool { return !has[country] })
}

// Leading picks a few firm rows to stand for the list: each country's first before any second.
func (l List) Leading(limit int) []*Row {
	firm := lists.Filter(l.Rows, func(row *Row) bool { return row.Firm })
	seen := map[*board.Country]bool{}
	firsts, seconds := lists.Split(firm, func(row *Row) bool {
		isFirst := !seen[row.Country]
		seen[row.Country] = true
		return isFirst
	})
	leading := slices.Concat(firsts, seconds)
	leading = leading[:min(limit, len(leading))]
	slices.SortFunc(leading, compareRows)
	return leading
}
