package catalog_test

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
	"cultureboard/internal/store/storetest"
)

func TestABoardKnowsOfCommentsThatItsTalliesDoNotCount(t *testing.T) {
	for _, comment := range []string{"", "Made up"} {
		config, bundles := storetest.SQLite(t), bundle(t, "said", "1", "Made-up A")
		evidence := ratings.Evidence{Ratings: []ratings.Rating{{Scores: map[string]float64{"alignment": 1}, Comment: comment}}}
		sample, err := benchmark.WithEvidence(bundles[0].Runs[0].Samples[0], evidence)
		if err != nil {
			t.Fatal(err)
		}
		bundles[0].Runs[0].Samples = []benchmark.Sample{sample}
		publisher := &publish.Publisher{Store: storetest.Open(t, config), Limits: intake.DefaultLimits()}
		if _, err := publisher.AddBundles(t.Context(), bundles, false); err != nil {
			t.Fatal(err)
		}
		load := func() *board.Board {
			snapshot, err := catalog.New(publisher.Store).Snapshot(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			b, err := snapshot.Board(t.Context(), "said", catalog.Pin{})
			if err != nil {
				t.Fatal(err)
			}
			return b
		}
		counted := load()
		tallies := counted.Scored[0].Tallies
		delete(tallies, scoring.WithComments)
		storetest.Exec(t, config, "UPDATE scorings SET tallies = $1", tallies.Encode())
		if uncounted := load(); counted.HasComments() != (comment != "") || uncounted.HasComments() != (comment != "") {
			t.Errorf("with the comment %q: %t, and as stored before: %t", comment, counted.HasComments(), uncounted.HasComments())
		}
	}
}
