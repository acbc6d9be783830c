package match

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// Embedder turns texts into vectors, one for each text and in the same order.
type Embedder interface {
	Embed(ctx context.Context, model string, texts []string) ([][]float32, error)
}

// Local is an Embedder that runs models in this program. Unlike an endpoint, it can tell beforehand which it has.
type Local interface {
	Embedder
	Has(model string) bool
}

type embedding struct {
	embedder Embedder
	model    string
	vectors  map[string]vector
}

type vector struct {
	values []float32
	length float64
}

// NewEmbedding compares texts by the cosine of a model's vectors.
func NewEmbedding(embedder Embedder, model string) Matcher {
	return &embedding{embedder: embedder, model: model}
}

func (e *embedding) Prepare(ctx context.Context, texts []string) error {
	vectors, err := e.embedder.Embed(ctx, e.model, texts)
	if err != nil {
		return err
	}
	if len(vectors) != len(texts) {
		return fmt.Errorf("%s gave %d vectors for %d texts", e.model, len(vectors), len(texts))
	}
	e.vectors = make(map[string]vector, len(texts))
	for i, values := range vectors {
		length := math.Sqrt(dot(values, values))
		if len(values) != len(vectors[0]) || length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
			return fmt.Errorf("%s gave a vector for %q that cannot be compared with the others", e.model, texts[i])
		}
		e.vectors[texts[i]] = vector{values, length}
	}
	return nil
}

func (e *embedding) Compare(references, descriptors []string) []float64 {
	vectorOf := func(text string) vector { return e.vectors[text] }
	return pairwise(references, descriptors, vectorOf, func(a, b vector) float64 {
		return min(1, dot(a.values, b.values)/(a.length*b.length))
	})
}

// dot adds in double precision, so that the same vectors give the same score on every processor.
func dot(a, b []float32) float64 { return gonum.Implementation{}.Dsdot(len(a), a, 1, b, 1) }
