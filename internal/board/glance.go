package board

import (
	"slices"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// Glance is a board with no filters, for the pages that show every board at once. All readers share it, so nothing may
// sort or narrow its table.
type Glance struct {
	Table *Table
	// Top is the spread of its first Quotable row, or nil.
	Top *Spread
}

// Glance is worked out once.
func (b *Board) Glance() Glance { return b.glance() }

// Contrasts is those of the Glance's Quotable rows. They are worked out once, and must not be changed.
func (b *Board) Contrasts() map[string]*Contrast { return b.contrasts() }

func (b *Board) newGlance() Glance {
	query := b.DefaultQuery()
	glance := Glance{Table: b.tableOf(query, WideIntervals, b.headlines(b.Listed(), query.Figure))}
	if rows := glance.Table.Quotable().MeanOf(); len(rows) > 0 {
		glance.Top = glance.Table.Spread(rows[0])
	}
	return glance
}

// IsQuotable reports whether a board's figures may stand as findings about real models.
func (b *Board) IsQuotable() bool { return !b.Demo() && !b.Benchmark.Illustrative }

// Widest picks the spread with which a page opens, or nil. What is better founded comes first, then what can be said in
// plain words, then what is wider.
func Widest(spreads []*Spread) *Spread {
	spreads = lists.Filter(spreads, func(s *Spread) bool { return s != nil && s.Table.Board.IsQuotable() })
	return firstBy(spreads, func(s *Spread) []float64 {
		return []float64{
			method.OneIf(s.IsClear()), method.OneIf(s.Row.Rank > 0),
			s.Table.inPlainWords(), s.Table.shareOfRange(s.Best().Value - s.Least().Value),
		}
	})
}

// Clearest picks the contrast with which a country's page opens, or nil, by the same rules. Where clear ones point
// both ways, it is of the side that has more.
func Clearest(contrasts []*Contrast) *Contrast {
	return firstBy(contrasts, func(c *Contrast) []float64 {
		if c.Sign() == 0 {
			return []float64{0, float64(c.Here.Prompts)}
		}
		agreeing := lists.Filter(contrasts, func(other *Contrast) bool { return other.Sign() == c.Sign() })
		return []float64{float64(len(agreeing)), c.Table.inPlainWords(), c.Table.shareOfRange(c.Difference.Value)}
	})
}

// firstBy is the item with the highest key, or the earliest of several, or nil.
func firstBy[T any](items []*T, key func(*T) []float64) *T {
	if len(items) == 0 {
		return nil
	}
	return slices.MaxFunc(items, func(a, b *T) int { return slices.Compare(key(a), key(b)) })
}

func (t *Table) inPlainWords() float64 { return method.OneIf(t.Board.ReadsAs(t.Figure) != "") }

func (t *Table) shareOfRange(difference float64) float64 {
	return max(difference, -difference) / (t.Unit().High - t.Unit().Low)
}
