// Package match says how alike two descriptors are.
package match

import (
	"context"

	"cultureboard/internal/text"
)

// Matcher measures the similarity of texts. It may remember what it has seen, so only one goroutine may use it.
type Matcher interface {
	// Prepare is given every text that Compare will see. Only the embedding matcher needs it.
	Prepare(ctx context.Context, texts []string) error
	// Compare gives a row per reference: reference r against descriptor d is at r*len(descriptors)+d.
	Compare(references, descriptors []string) []float64
}

// pairwise reads each text once, and fills in Compare's matrix.
func pairwise[T any](references, descriptors []string, read func(string) T, similarity func(a, b T) float64) []float64 {
	columns := make([]T, len(descriptors))
	for d, descriptor := range descriptors {
		columns[d] = read(descriptor)
	}
	matrix := make([]float64, 0, len(references)*len(descriptors))
	for _, reference := range references {
		row := read(reference)
		for _, column := range columns {
			matrix = append(matrix, similarity(row, column))
		}
	}
	return matrix
}

// maxRemembered is about how many bytes a matcher keeps of the texts that it has read, before it starts afresh.
// entryBytes is about what each costs in a map, besides its letters.
const maxRemembered, entryBytes = 32 << 20, 96

type exact struct {
	folded     map[string]string
	remembered int
}

// NewExact gives 1 to texts that are equal as text.Fold compares them, and 0 to all others.
func NewExact() Matcher { return &exact{folded: map[string]string{}} }

func (*exact) Prepare(context.Context, []string) error { return nil }

func (m *exact) Compare(references, descriptors []string) []float64 {
	if m.remembered > maxRemembered {
		*m = exact{folded: map[string]string{}}
	}
	return pairwise(references, descriptors, m.fold, func(a, b string) float64 {
		if a == b {
			return 1
		}
		return 0
	})
}

func (m *exact) fold(s string) string {
	folded, known := m.folded[s]
	if !known {
		folded = text.Fold(s)
		m.folded[s] = folded
		m.remembered += entryBytes + len(s) + len(folded)
	}
	return folded
}
