package validity_test

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/ratings"
)

func TestRatersAgreementPerCountryAndWhatIsHeldAgainstThem(t *testing.T) {
	random, units := rand.New(rand.NewPCG(3, 0)), map[[2]string][][]float64{}
	var glosses, fits []float64
	analysis := analyse(t, made(t, "ratings", []benchmark.Dimension{{ID: "fit", Scale: &benchmark.Scale{1, 5}}, {ID: "polish"}},
		func(_ int, prompt benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
			var evidence ratings.Evidence
			given, level := map[string][]float64{}, random.IntN(3)
			for range 1 + random.IntN(3) {
				scores := map[string]float64{"fit": float64(1 + level + random.IntN(3))}
				if prompt.Country != "KE" && random.IntN(4) > 0 {
					scores["polish"] = float64(random.IntN(2))
				}
				for dimension, value := range scores {
					given[dimension] = append(given[dimension], value)
				}
				evidence.Ratings = append(evidence.Ratings, ratings.Rating{Scores: scores})
			}
			for dimension, values := range given {
				for _, scope := range []string{"all", prompt.Country} {
					if key := [2]string{dimension, scope}; len(values) > 1 {
						units[key] = append(units[key], values)
					}
				}
			}
			sample.External = map[string]float64{"gloss": float64(level) + random.Float64()}
			glosses, fits = append(glosses, sample.External["gloss"]), append(fits, stat.Mean(given["fit"], nil))
			return benchmark.WithEvidence(sample, evidence)
		}))
	if len(analysis.Agreements) != len(units) {
		t.Errorf("%d agreements, want %d", len(analysis.Agreements), len(units))
	}
	for key, of := range units {
		if got := analysis.Agreement(key[0], key[1]); got.Samples != len(of) || !is(got.Alpha, alpha(of)) {
			t.Errorf("%+v, want %g over %d samples", got, alpha(of), len(of))
		}
	}
	if got := analysis.Correlation(gloss, "all"); !is(got.Spearman, spearman(glosses, fits)) || analysis.Correlation(score, "all").Samples > 0 {
		t.Errorf("want the external metric, and not the rating itself, against the mean rating: %+v", analysis.Correlations)
	}
}
