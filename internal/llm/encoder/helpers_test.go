package encoder

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math"
	"slices"
	"testing"

	"cultureboard/internal/lists"
)

// expected is what Hugging Face's libraries make of a text.
type expected struct {
	Text   string
	IDs    []int32
	Vector []float32
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readExpected(lines []byte) (all []expected) {
	for line := range bytes.Lines(lines) {
		var one expected
		must(0, json.Unmarshal(line, &one))
		all = append(all, one)
	}
	return all
}

func cosine(a, b []float32) float64 {
	return float64(dot(a, b)) / math.Sqrt(float64(dot(a, a))*float64(dot(b, b)))
}

func checkTokens(t *testing.T, m *Model, all []expected) {
	t.Helper()
	wrong := lists.Filter(all, func(want expected) bool { return !slices.Equal(m.Tokens(want.Text), want.IDs) })
	for _, want := range wrong[:min(len(wrong), 50)] {
		t.Errorf("%+q: got %v, want %v", want.Text, m.Tokens(want.Text), want.IDs)
	}
}

// checkAgainst tries each of this processor's kernels, and none.
func checkAgainst(t *testing.T, folder fs.FS, all []expected) {
	t.Helper()
	texts := lists.Map(all, func(want expected) string { return want.Text })
	for first := range len(kernelsHere()) + 1 {
		kernels := kernelsHere()[first:]
		m := must(load(folder, kernels))
		checkTokens(t, m, all)
		lowest := 1.0
		for i, got := range m.Encode(texts) {
			lowest = min(lowest, cosine(got, all[i].Vector))
		}
		t.Logf("with %d kernels to choose from, the lowest cosine of %d is %.7f", len(kernels), len(all), lowest)
		if !(lowest >= 0.99999) {
			t.Error("that is too low")
		}
	}
	// Were all vectors alike, agreeing with them would show nothing.
	if unlike := cosine(all[2].Vector, all[5].Vector); unlike > 0.95 {
		t.Errorf("two texts with nothing in common have a cosine of %v", unlike)
	}
}
