package benchmark_test

import (
	"testing"

	"cultureboard/internal/benchmark"
)

func TestPromptsForRankAgreesWithWholeNumbers(t *testing.T) {
	prompts := make([]benchmark.Prompt, 500)
	for count := range len(prompts) {
		for percent := range 101 {
			b := benchmark.Benchmark{Prompts: prompts[:count], Protocol: benchmark.Protocol{MinCoverage: new(float64(percent) / 100)}}
			if got, want := b.PromptsForRank(), (percent*count+99)/100; got != want {
				t.Fatalf("%d%% of %d prompts: got %d, want %d", percent, count, got, want)
			}
		}
	}
}
