// Package registry lists the methods that a benchmark can name.
package registry

import (
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/text"
)

var constructors = map[string]func(*benchmark.Benchmark) method.Method{
	"descriptors": descriptors.New,
	"facets":      facets.New,
	"questions":   questions.New,
	"ratings":     ratings.New,
}

// Names lists the methods.
func Names() []string { return slices.Sorted(maps.Keys(constructors)) }

// For binds a benchmark's method to it.
func For(b *benchmark.Benchmark) (method.Method, error) {
	construct, ok := constructors[b.Method]
	if !ok {
		return nil, benchmark.Errorf(benchmark.Invalid, "unknown method %q (valid: %s)", b.Method, text.Join(Names()))
	}
	return construct(b), nil
}
