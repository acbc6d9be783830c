package catalog_test

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/method/ratings"
)

func TestStepsAreShownOnlyIfTheyLeadToTheStoredFigure(t *testing.T) {
	frame, err := board.NewFrame(bundle(t, "steps", "1")[0].Benchmark)
	if err != nil {
		t.Fatal(err)
	}
	sample := catalog.Sample{Prompt: &frame.Benchmark.Prompts[0]}
	evidence := ratings.Evidence{Ratings: []ratings.Rating{{Scores: map[string]float64{"alignment": 0.5}}}}
	if sample.Sample, err = benchmark.WithEvidence(sample.Sample, evidence); err != nil {
		t.Fatal(err)
	}
	for stored, want := range map[float64]int{0.5: 1, 0.51: 0} {
		sample.Measure.Figures = map[string]float64{"score/all": stored}
		if working, err := sample.Working(frame); err != nil || len(working.Steps) != want {
			t.Errorf("stored as %v: %+v, %v", stored, working, err)
		}
	}
}
