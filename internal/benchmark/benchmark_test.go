package benchmark_test

import (
	"testing"

	"cultureboard/internal/benchmark"
)

func TestDefaultGroup(t *testing.T) {
	for code, want := range map[string]benchmark.Group{"JP": benchmark.North, "NG": benchmark.South} {
		if got := benchmark.DefaultGroup(code); got != want {
			t.Errorf("%s is in the %s", code, got)
		}
	}
}
