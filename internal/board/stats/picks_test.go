package stats_test

import (
	"fmt"
	"math"
	"testing"

	"cultureboard/internal/board/stats"
)

// A change here moves every published interval of a small country.
func TestThePicksArePinned(t *testing.T) {
	picks, picked := stats.NewPicks("made-up", "NG", 5, 2, 8), make([]int32, 8)
	picks.Among([]float64{1, 0, 1, 1, 0}, 1, picked)
	if got, want := fmt.Sprintf("%d %.3f %.3f", picked, picks.Factors[:3], picks.Leans[:3]), "[3 0 2 2 2 0 2 3] [0.574 -0.603 1.423] [-0.876 0.449 0.297]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestPicksAreEvenAmongWhatCanBeUsedAndSharedAsFarAsPossible(t *testing.T) {
	const draws = 9000
	wider, narrower := []float64{0, 1, 0, 2, 1, 0, 0, 1}, []float64{0, 1, 0, 2, 1, 0, 0, 0}
	picks, ofWider, ofNarrower := stats.NewPicks("made-up", "NG", len(wider), 2, draws), make([]int32, draws), make([]int32, draws)
	picks.Among(wider, 1, ofWider)
	picks.Among(narrower, 1, ofNarrower)
	taken := make([]float64, len(narrower))
	for draw, item := range ofNarrower {
		taken[item]++
		if other := ofWider[draw]; other != item && narrower[other] > 0 {
			t.Fatalf("draw %d picks %d and %d, though both could have had %[3]d", draw, item, other)
		}
	}
	for item, count := range taken {
		if want := min(narrower[item], 1) * draws / 3; math.Abs(count-want) > 4*math.Sqrt(want) {
			t.Errorf("item %d was picked %g times, want about %g", item, count, want)
		}
	}
}
