package findings

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
)

// Side is the countries that a list's own are set against. Its Group is the North for countries of the South, and the
// reverse. Countries of both are set against all the others, and then there is no Group.
type Side struct {
	// Filter keeps their prompts, of the list's own category and attribute.
	board.Filter
}

// OtherSide is nil unless a filter keeps only some of the countries, and the other side has such prompts as it keeps.
func OtherSide(b *board.Board, f Filter) *Side {
	prompted := lists.Filter(b.Countries, func(c *board.Country) bool { return len(c.Prompts) > 0 })
	kept, others := lists.Split(prompted, f.Keeps)
	if f.Prompt != "" || len(kept) == 0 || len(others) == 0 {
		return nil
	}
	side := &Side{f.Filter}
	for _, field := range board.Filters {
		if field.OfCountry != nil {
			*field.In(&side.Filter) = ""
		}
	}
	switch {
	case slices.ContainsFunc(kept, func(c *board.Country) bool { return c.Group != kept[0].Group }):
		side.Country = board.JoinCountries(lists.Map(others, func(c *board.Country) string { return c.Code }))
	case kept[0].Group == benchmark.North:
		side.Group = benchmark.South
	default:
		side.Group = benchmark.North
	}
	if len(b.Prompts(side.Filter)) == 0 {
		return nil
	}
	return side
}

// otherSide is OtherSide where that has samples.
func (x *Index) otherSide(f Filter) *Side {
	side := OtherSide(x.board, f)
	if side == nil {
		return nil
	}
	samples := x.eligible(x.selection(Filter{Filter: side.Filter, Entry: f.Entry}))
	if !slices.ContainsFunc(samples, func(count int32) bool { return count > 0 }) {
		return nil
	}
	return side
}

// addAgainst gives rows their frequency on the other side. That is often most of the board, so it counts no other finding.
func (g *grouping) addAgainst(other selection, all ...[]Row) {
	wanted, samples := g.membersOf(all...), map[uint32]int32{}
	for _, e := range other.entries {
		for _, prompt := range other.prompts {
			for _, p := range g.entries[e].postings[prompt] {
				if wanted.has(p.id()) {
					samples[g.head(p.id())] += g.samples(p)
				}
			}
		}
	}
	chances := g.denominatorsOf(other, wanted)
	for _, rows := range all {
		for i, row := range rows {
			rows[i].Against = Frequency{int(samples[row.id]), chances.of(row.id)}
		}
	}
}
