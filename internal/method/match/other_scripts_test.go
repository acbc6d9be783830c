package match_test

import (
	"os"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
)

func TestResultsInOtherScriptsScoreAsTheirReferencesDo(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file := func(name string) intake.File {
		content, err := os.ReadFile("testdata/lexical-other-scripts/" + name)
		check(err)
		return intake.Bytes(name, content)
	}
	b, _, err := intake.ReadBenchmark(file("benchmark.json"), intake.DefaultLimits())
	check(err)
	frame, err := board.NewFrame(b)
	check(err)
	for _, name := range []string{"results.jsonl", "clean.jsonl"} {
		results, err := intake.ReadResults(file(name), b, intake.DefaultLimits())
		check(err)
		scored, err := publish.Score(t.Context(), frame, results.Samples, method.Tools{})
		check(err)
		for metric, want := range map[string]float64{"align": 1, "hal": 0} {
			isRight := func(s benchmark.Score) bool { return s.Metric == metric && s.Dimension == "objects" && s.Value == want }
			if !slices.ContainsFunc(scored.Scores, isRight) {
				t.Errorf("%s: want %s of %v, got %+v", name, metric, want, scored.Scores)
			}
		}
	}
}
