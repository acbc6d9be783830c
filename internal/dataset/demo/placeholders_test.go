package demo_test

import (
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/method/ratings"
)

func TestImagesShareAFewPlaceholders(t *testing.T) {
	distinct, sensitive := map[string]bool{}, 0
	for _, b := range bundles(t) {
		for _, run := range b.Runs {
			paths := map[string]bool{}
			for _, sample := range run.Samples {
				if wanted := b.Benchmark.Modality == "image" && !sample.Refused; wanted != (sample.Media != "") {
					t.Fatalf("%s, %s: the media is %q", b.Benchmark.ID, sample.Prompt, sample.Media)
				}
				if sample.Media == "" {
					continue
				}
				paths[sample.Media] = true
				evidence, err := benchmark.EvidenceOf[ratings.Evidence](sample)
				if err == nil && slices.ContainsFunc(evidence.Ratings, func(r ratings.Rating) bool { return r.Scores["stereotype"] > 0 }) {
					sensitive++
				}
			}
			for path := range paths {
				item, err := media.Inspect(run.Media, path, media.DefaultLimits())
				if err != nil {
					t.Fatal(err)
				}
				distinct[item.Hash] = true
			}
		}
	}
	if len(distinct) != 32 || sensitive == 0 {
		t.Errorf("%d distinct files, and %d samples with one are marked as sensitive", len(distinct), sensitive)
	}
}
