package catalog_test

import (
	"slices"
	"testing"

	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestAPageIsThatPartOfAllSamples(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, bundles := t.Context(), bundle(t, "paged", "1", "Made-up A")
		run := &bundles[0].Runs[0]
		sample, prompts := run.Samples[0], bundles[0].Benchmark.Prompts
		run.Samples = nil
		var all []string
		// The prompt between these two has no samples.
		for _, sample.Prompt = range []string{prompts[0].ID, prompts[2].ID} {
			for _, sample.ID = range []string{"a", "b", "c"} {
				run.Samples = append(run.Samples, sample)
				all = append(all, sample.Prompt+sample.ID)
			}
		}
		publisher := &publish.Publisher{Store: storetest.Open(t, config), Limits: intake.DefaultLimits()}
		_, addErr := publisher.AddBundles(ctx, bundles, false)
		snapshot, err := catalog.New(publisher.Store).Snapshot(ctx)
		if addErr != nil || err != nil {
			t.Fatal(addErr, err)
		}
		b, err := snapshot.Board(ctx, "paged", catalog.Pin{})
		if err != nil {
			t.Fatal(err)
		}
		for end := range len(all) + 1 {
			for start := range end + 1 {
				page, err := snapshot.SamplePage(ctx, b.Frame, b.Scored[0], []int{0, 1, 2}, start, end)
				var got []string
				for _, sample := range page {
					got = append(got, sample.Sample.Prompt+sample.ID)
				}
				if err != nil || !slices.Equal(got, all[start:end]) {
					t.Errorf("from %d to %d: %v, %v", start, end, got, err)
				}
			}
		}
	})
}
