package board_test

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/scoring"
)

func TestAMixSetsSharesBesidePeoples(t *testing.T) {
	b := boardtest.Benchmark(boardtest.Values{"FR": make([]float64, 10), "NG": make([]float64, 10)})
	b.Method, b.Dimensions = "facets", []benchmark.Dimension{{ID: "food"}, {ID: "music"}, {ID: "faith"}}
	b.Countries["FR"] = benchmark.Country{Group: benchmark.North, Importance: map[string]float64{"food": 1, "music": 2, "faith": 1}}
	b.Countries["NG"] = benchmark.Country{Group: benchmark.South, Importance: map[string]float64{"food": 1, "music": 3, "faith": 6}}
	type part struct {
		facet         string
		people, model float64
	}
	for country, want := range map[string][]part{
		"":   {{"faith", 0.425, 0}, {"music", 0.4, 0.25}, {"food", 0.175, 0.75}},
		"FR": {{"music", 0.5, 0.5}, {"food", 0.25, 0.5}, {"faith", 0.25, 0}},
	} {
		mix := oneEntry(t, b, board.Filter{Country: country}, func(_ int, prompt benchmark.Prompt) facets.Evidence {
			return facets.Evidence{Facets: map[string][]string{"FR": {"food", "music"}, "NG": {"food"}}[prompt.Country]}
		}).Mix()
		for i, got := range mix.Parts {
			if w := want[i]; got.Share.Dimension != w.facet || !near(got.People, board.Point(w.people)) || !near(got.Shares[0], board.Point(w.model)) || math.Abs(got.Errors[0].Value-w.model+w.people) > 1e-9 {
				t.Errorf("in %q: %+v, want %+v", country, got, w)
			}
		}
		over, under := mix.Told(0, 1), mix.Told(0, -1)
		if len(over) != 1 || over[0].Share.Dimension != "food" || under[0].Share.Dimension != "faith" || len(under) != map[string]int{"": 2, "FR": 1}[country] {
			t.Errorf("in %q: over-told %+v, under-told %+v", country, over, under)
		}
		// Two equal shares have an entropy of ln 2, and France's people one of 1.5 ln 2.
		if flatness := mix.Flatness[0].Value; country == "FR" && math.Abs(flatness+0.5*math.Ln2/math.Log(3)) > 1e-9 {
			t.Errorf("the flatness is %g", flatness)
		}
	}
}

func TestWhatAllOverTellIsJudgedOnTheRowsThatAreNotShownToo(t *testing.T) {
	b := boardtest.Benchmark(boardtest.Values{"NG": make([]float64, 12)})
	b.Method, b.Dimensions = "facets", []benchmark.Dimension{{ID: "food"}, {ID: "music"}, {ID: "faith"}}
	b.Countries["NG"] = benchmark.Country{Group: benchmark.South, Importance: map[string]float64{"food": 1, "music": 2, "faith": 6}}
	frame := boardtest.Frame(t, b)
	rapid.Check(t, func(r *rapid.T) {
		var entries []*board.Entry
		for n := range 3 {
			tallies := scoring.Tallies{scoring.Covered: slices.Repeat([]float64{1}, 12)}
			for _, slot := range frame.Layout.Names() {
				tallies[slot] = rapid.SliceOfN(rapid.SampledFrom([]float64{1, 1, 0}), 12, 12).Draw(r, slot)
			}
			tallies[frame.Layout.Names()[0]] = tallies[scoring.Covered]
			entries = append(entries, &board.Entry{Entry: benchmark.Entry{ID: strconv.Itoa(n), Evidence: benchmark.Recomputed}, Tallies: tallies})
		}
		all := board.New(frame, benchmark.Revision{}, entries)
		table := all.Table(all.DefaultQuery(), board.NoIntervals)
		whole, page := table.Mix(), table.MixOf(table.Rows()[2:])
		for _, sign := range []int{1, -1} {
			clearInAll := lists.Filter(whole.Told(0, sign), func(part board.MixPart) bool {
				return !slices.ContainsFunc(part.Errors, func(e board.Estimate) bool { return e.Sign() != sign })
			})
			if got := page.ToldByAll(sign); (got == nil) != (len(clearInAll) == 0) || got != nil && got.Error != clearInAll[0].Error {
				r.Fatalf("sign %d: %+v, want the first of %+v", sign, got, clearInAll)
			}
		}
		for i, part := range page.Parts {
			if want := whole.Parts[i]; part.People != want.People || part.Errors[0] != want.Errors[2] || !maps.Equal(part.Countries, want.Countries) {
				r.Fatalf("%+v, want the last row of %+v", part, want)
			}
		}
	})
}
