package descriptors_test

import (
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
)

func TestFiveThresholdsAreTriedWithinWhatABenchmarkMayState(t *testing.T) {
	for _, c := range []struct {
		matcher     string
		stated, own float64
		tried       []float64
	}{
		{"", 0, 0.7, []float64{0.5, 0.6, 0.7, 0.8, 0.9}},
		{descriptors.Lexical, 1, 1, []float64{0.6, 0.7, 0.8, 0.9, 1}},
		{descriptors.Lexical, 0.2, 0.2, []float64{0.1, 0.2, 0.3, 0.4, 0.5}},
		{descriptors.Lexical, 0.707106, 0.707106, []float64{0.5071, 0.6071, 0.707106, 0.8071, 0.9071}},
		{descriptors.Embedding, 0, 0.52, []float64{0.42, 0.47, 0.52, 0.57, 0.62}},
		{descriptors.Embedding, 0.01, 0.01, []float64{0.01, 0.06, 0.11, 0.16, 0.21}},
		{descriptors.Exact, 0, 1, nil},
	} {
		b := &benchmark.Benchmark{Protocol: benchmark.Protocol{Matcher: c.matcher, Threshold: c.stated}}
		thresholded, _ := descriptors.New(b).(method.Thresholded)
		if own, tried := thresholded.Thresholds(); own != c.own || !slices.Equal(tried, c.tried) {
			t.Errorf("%s at %v: got %v among %v, want %v among %v", c.matcher, c.stated, own, tried, c.own, c.tried)
		}
	}
}
