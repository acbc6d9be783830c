package summary

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
)

// minGroupSize is how many countries each side needs before a sentence speaks of North and South.
const minGroupSize = 3

// Sides is how sentences name the two sides of a gap.
type Sides struct {
	North, South string
	// Narrow marks a gap with so few countries on one side that it says nothing of North and South.
	Narrow bool
	// namesAll marks sides that name each of their countries.
	namesAll bool
	// These serve a sentence that names the South first.
	southFirst, northSecond string
}

const onTheOther = " on the other"

// both joins the sides so that it is clear where one ends.
func (s Sides) both() string {
	if strings.Contains(s.North+s.South, " and ") {
		return s.North + " on one side and " + s.South + onTheOther
	}
	return s.North + " and " + s.South
}

// from gives one group's side, and then the other.
func (s Sides) from(group benchmark.Group) (first, second string) {
	if group == benchmark.North {
		return s.North, s.South
	}
	return s.southFirst, s.northSecond
}

func plainSides(north, south string) Sides {
	return Sides{North: north, South: south, southFirst: south, northSecond: north}
}

// SidesOf names the countries behind the gaps that a sentence on a table speaks of.
func SidesOf(t *board.Table) Sides { return sidesOf(t, gapRows(t)) }

// sidesOf names the countries behind some rows' gaps. Those of the table's other rows may be more.
func sidesOf(t *board.Table, rows []*board.Row) Sides {
	if len(rows) == 0 {
		return plainSides("the North", "the South")
	}
	north, south := t.Behind(rows[0], benchmark.North), t.Behind(rows[0], benchmark.South)
	hasOthers := func(row *board.Row) bool {
		return !slices.Equal(t.Behind(row, benchmark.North), north) || !slices.Equal(t.Behind(row, benchmark.South), south)
	}
	switch {
	case slices.ContainsFunc(rows[1:], hasOthers):
		return plainSides("their own countries of the North", "their own countries of the South")
	case len(north) == 0 || len(south) == 0:
		return plainSides("the paper’s North", "the paper’s South")
	case len(north) < minGroupSize || len(south) < minGroupSize:
		sides := plainSides(nameCountries(north, south), nameCountries(south, north))
		sides.Narrow, sides.namesAll = true, len(north) < minGroupSize && len(south) < minGroupSize
		return sides
	}
	return Sides{
		North: Spelled(len(north)) + " countries of the North", South: Spelled(len(south)) + " of the South",
		southFirst: Spelled(len(south)) + " countries of the South", northSecond: Spelled(len(north)) + " of the North",
	}
}

// nameCountries names one side, by its continent if that sets it apart from the other side.
func nameCountries(countries, others []*board.Country) string {
	if len(countries) < minGroupSize {
		return namesInSentence(countries)
	}
	adjective := geo.ContinentAdjective(countries[0].Code)
	isThere := func(c *board.Country) bool { return geo.ContinentAdjective(c.Code) == adjective }
	if adjective == "" || len(lists.Filter(countries, isThere)) < len(countries) || slices.ContainsFunc(others, isThere) {
		return Spelled(len(countries)) + " countries of the " + GroupName(countries[0].Group)
	}
	return Spelled(len(countries)) + " " + adjective + " countries"
}
