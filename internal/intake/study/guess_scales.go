package study

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Range is the least and the greatest of some numbers. Yes is 1 and no is 0.
type Range struct{ Low, High float64 }

// numbersIn is the range of a column that holds little else than numbers, or nil.
func (t *table) numbersIn(c *column) *Range {
	if !c.measured {
		c.measured, c.numbers = true, t.measure(c)
	}
	return c.numbers
}

func (t *table) measure(c *column) *Range {
	const maxStrays = 20
	seen := Range{math.Inf(1), math.Inf(-1)}
	var numbers, others, strays int
	for _, cell := range c.distinct {
		if isBlank(cell.text) {
			continue
		}
		value := t.unreported(cell.text)
		yes, isNumber := value.YesNo()
		number := method.OneIf(yes)
		if !isNumber && value.IsNumeric() {
			number, isNumber = value.Number()
		}
		if isNumber {
			numbers += cell.count
			seen = Range{min(seen.Low, number), max(seen.High, number)}
			continue
		}
		others += cell.count
		strays++
		if strays > maxStrays {
			return nil
		}
	}
	if numbers <= 4*others {
		return nil
	}
	return &seen
}

func (g *guesser) guessDimensions() []Dimension {
	dimensions := []Dimension{}
	switch {
	case g.given != nil:
		return nil
	case g.method == byQuestions:
		return append(dimensions, g.guessAnswerScale(g.roles)...)
	case g.method == byFacets && g.roles[Facet] == nil && g.references != nil:
		return lists.Map(g.columnsOfFacets(g.roles), func(c *column) Dimension {
			return Dimension{Header: c.header, High: 1}
		})
	case g.method == byDescriptors, g.roles[Facet] != nil:
		return dimensions
	}
	for _, c := range g.table.scaleColumns(g.roles) {
		d, isScale := g.table.guessScale(c)
		isCount := countingWords.MatchString(strings.Join(headerWords(c.header), " ")) &&
			!rangeInHeader.MatchString(c.header)
		if isScale && !isCount && g.roles.of(c) == "" && len(dimensions) < maxDimensions {
			dimensions = append(dimensions, d)
		}
	}
	return dimensions
}

// scaleColumns is the table's columns, or where a row holds one score,
// a column for each scale that has its distinct scores.
func (t *table) scaleColumns(assigned roles) []*column {
	names := assigned[InDimension]
	if !assigned.isLong() || len(names.distinct) > maxColumns {
		return t.columns
	}
	var columns []*column
	byName := map[string]*column{}
	byIndex := lists.Map(names.distinct, func(name distinctCell) *column {
		key := text.Fold(name.text)
		if byName[key] == nil && !isBlank(name.text) {
			byName[key] = newColumn(name.text)
			columns = append(columns, byName[key])
		}
		return byName[key]
	})
	for row, line := range t.lines {
		if c := byIndex[names.index(row)]; c != nil {
			c.put(0, line, assigned[Value].cell(row))
		}
	}
	return columns
}

func (in *input) guessAnswerScale(assigned roles) []Dimension {
	if assigned[Answer] == nil {
		return nil
	}
	d, isScale := in.table.guessScale(assigned[Answer])
	if !isScale || d.Low == 0 && d.High == 1 {
		return nil
	}
	d.LowerIsBetter = false
	return []Dimension{d}
}

// guessScale takes the range in the header, or else the narrowest usual scale that holds the numbers.
func (t *table) guessScale(c *column) (d Dimension, isScale bool) {
	seen := t.numbersIn(c)
	if seen == nil {
		return Dimension{}, false
	}
	words := strings.Join(headerWords(c.header), " ")
	d = Dimension{Header: c.header, Low: seen.Low, High: seen.High}
	d.LowerIsBetter = faultWords.MatchString(words) && !negation.MatchString(words)
	usual := []Range{
		{0, 1}, {1, 5}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {1, 7}, {1, 10}, {0, 10}, {-1, 1}, {-2, 2}, {-3, 3}, {-5, 5},
		{0, 100},
	}
	if ends := rangeInHeader.FindStringSubmatch(c.header); ends != nil {
		low, _ := strconv.ParseFloat(ends[1], 64) // the pattern has matched
		high, _ := strconv.ParseFloat(ends[2], 64)
		if low < high {
			d.Low, d.High = low, high
			return d, true
		}
	}
	at := slices.IndexFunc(usual, func(scale Range) bool { return scale.Low <= seen.Low && seen.High <= scale.High })
	if at >= 0 {
		d.Low, d.High = usual[at].Low, usual[at].High
	}
	return d, at >= 0
}
