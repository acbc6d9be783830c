package publish_test

import (
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/catalog"
)

func TestSupersedingAlwaysLeavesTheEntryThatWasSent(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		better := strings.Replace(results, "accordion", "cheese board", 1)
		first := s.apply(s.entry("Made-up A", results)).Entries[0]
		if twin := s.apply(s.entry("Made-up A", better)).Entries[0]; !twin.Twin || len(s.board(catalog.Pin{}).Scored) != 2 {
			t.Errorf("without supersede, both stand: %+v", twin)
		}
		for step, records := range []string{better, strings.Replace(results, "accordion", "drum", 1), results} {
			change := s.entry("Made-up A", records)
			change.Entries[0].Supersede = true
			if sent, listed := s.apply(change).Entries[0].ID, ids(s.board(catalog.Pin{}).Scored); !slices.Equal(listed, []string{sent}) {
				t.Errorf("step %d: sent %s, and the board lists %v", step, sent, listed)
			}
		}
		if listed := ids(s.board(catalog.Pin{At: "2"}).Scored); !slices.Equal(listed, []string{first.ID}) {
			t.Errorf("an earlier revision now lists %v", listed)
		}
		for _, value := range []float64{0.5, 0.6, 0.5} {
			s.apply(report("Made-up B", value))
			if reported := s.board(catalog.Pin{}).Reported; len(reported) != 1 || reported[0].Scores[0].Value != value {
				t.Errorf("reported %v, and the board shows %+v", value, reported[0].Scores)
			}
		}
	})
}
