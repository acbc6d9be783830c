package benchmark_test

import (
	"testing"

	"cultureboard/internal/benchmark"
)

func TestIDs(t *testing.T) {
	if id := benchmark.NewID(); !benchmark.IsID(id) || id == benchmark.NewID() || benchmark.IsID("abcde/ghijkl") || benchmark.IsID("abc") {
		t.Error(id)
	}
}
