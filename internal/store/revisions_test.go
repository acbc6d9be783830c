package store_test

import (
	"reflect"
	"strconv"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestWhatIsStoredComesBackAndIsPublicOnlyThroughARevision(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s, ctx := storetest.Open(t, config), t.Context()
		details := benchmark.Details{Model: "Made-up 模型", Variant: "v", Organisation: "o", URL: "u", Judge: "j", Notes: "it's", Relationship: "r"}
		entry := store.NewEntry{Entry: benchmark.Entry{ID: benchmark.NewID(), BenchmarkID: madeUp.ID, Details: details, Evidence: benchmark.Supplied}, Fingerprint: "f"}
		entry.Contact = "private"
		for i := range 1001 { // more than a batch on either database
			entry.Samples = append(entry.Samples, benchmark.Sample{Prompt: "p", ID: strconv.Itoa(i), Human: new(0.0), Evidence: []byte(`{"facets":[]}`)})
		}
		scored := &scoring.Scoring{
			Formula: 1, Tallies: scoring.Tallies{"slot": {1.0 / 3}}, Raters: map[string][]string{"NG": {"r"}}, Terms: scoring.Terms{"", "term"},
			Scores: []benchmark.Score{{Metric: "score", Value: 1.0 / 3, Low: new(0.0)}}, Blocks: []scoring.Block{{Prompt: "p", Findings: []byte{0, 0xFF}, Measures: []byte("[]")}},
		}
		versionID, err := s.AddVersion(ctx, madeUp, true, "")
		check(t, err, s.AddEntry(ctx, entry))
		scoringID, err := s.AddScoring(ctx, entry.ID, versionID, scored)
		check(t, err)
		if history, err := s.EntryHistory(ctx, entry.ID); len(history) > 0 || err != nil {
			t.Errorf("public before any revision: %v, %v", history, err)
		}
		check(t, s.ChangeBoards(ctx, func(tx *store.Store) error {
			return tx.AddRevision(ctx, benchmark.Revision{BenchmarkID: madeUp.ID, VersionID: versionID, Default: true, Cause: "Why."}, []int64{scoringID})
		}))

		history, err := s.EntryHistory(ctx, entry.ID)
		check(t, err)
		head := history.Head()
		if head.Number != 1 || head.Version != "1" || !head.Demo || head.Cause != "Why." || head.CreatedAt.IsZero() || head.CreatedAt.Location() != time.UTC {
			t.Errorf("revision: %+v", head)
		}
		if entries, err := s.BoardEntries(ctx, head.ID); len(entries) != 1 || entries[0].Details != details || entries[0].Evidence != benchmark.Supplied {
			t.Errorf("entries, which hold no contact: %+v, %v", entries, err)
		}
		version, versionErr := s.Version(ctx, versionID)
		samples, samplesErr := s.Samples(ctx, entry.ID)
		got, err := s.Tallies(ctx, scoringID)
		check(t, versionErr, samplesErr, err)
		var errs [4]error
		got.Scores, errs[0] = s.Scores(ctx, scoringID)
		got.Terms, errs[1] = s.Terms(ctx, scoringID)
		got.Blocks, errs[2] = s.Blocks(ctx, scoringID, store.Findings)
		var measures []scoring.Block
		measures, errs[3] = s.Blocks(ctx, scoringID, store.Measures)
		check(t, errs[:]...)
		got.Blocks[0].Measures = measures[0].Measures
		if !reflect.DeepEqual(version, madeUp) || !reflect.DeepEqual(samples, entry.Samples) || !reflect.DeepEqual(got, scored) {
			t.Errorf("came back as %+v, %+v and %d samples", version, got, len(samples))
		}

		check(t, s.AddAnalysis(ctx, head.ID, "made", []byte("first")), s.AddAnalysis(ctx, head.ID, "made", []byte("second")))
		for name, want := range map[string][]byte{"made": []byte("first"), "absent": nil} {
			if content, err := s.Analysis(ctx, head.ID, name); !reflect.DeepEqual(content, want) || err != nil {
				t.Errorf("analysis %s: %q, %v", name, content, err)
			}
		}

		_, err = s.RemoveDemo(ctx)
		check(t, err)
		samples, samplesErr = s.Samples(ctx, entry.ID)
		if _, err := s.Scores(ctx, scoringID); benchmark.CodeOf(err) != benchmark.NotFound || len(samples) > 0 || samplesErr != nil {
			t.Errorf("the demo left %d samples (%v), and its scores: %v", len(samples), samplesErr, err)
		}
	})
}
