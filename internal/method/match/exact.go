package match

import (
	"context"

	"cultureboard/internal/text"
)

type exact struct{ folded map[string]string }

// NewExact gives 1 to texts that are equal as text.Fold compares them, and 0 to all others.
func NewExact() Matcher { return exact{folded: map[string]string{}} }

func (exact) Prepare(context.Context, []string) error { return nil }

func (m exact) Compare(references, descriptors []string) []float64 {
	return pairwise(references, descriptors, m.fold, func(a, b string) float64 {
		if a == b {
			return 1
		}
		return 0
	})
}

func (m exact) fold(s string) string {
	folded, known := m.folded[s]
	if !known {
		folded = text.Fold(s)
		m.folded[s] = folded
	}
	return folded
}
