package demo_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/method/ratings"
)

func TestRatingsExplainTheirMisses(t *testing.T) {
	made := bundle(t, "demo-expectations")
	raterID := regexp.MustCompile(`^sim-([a-z]{2})-\d$`)
	tags := map[string]int{}
	for _, run := range made.Runs {
		for _, sample := range run.Samples {
			p := promptOf(t, made.Benchmark, sample)
			words := strings.Fields(strings.ReplaceAll(p.Text, ",", ""))
			for _, r := range evidenceOf[ratings.Evidence](t, sample).Ratings {
				if id := raterID.FindStringSubmatch(r.Rater); id == nil || !strings.EqualFold(id[1], p.Country) {
					t.Fatalf("%s: rater %q", p.ID, r.Rater)
				}
				missed := r.Scores["alignment"] < 1
				if missed != (len(r.Tags) > 0) || slices.Contains(r.Tags, "explicit") != (len(r.Words) > 0) {
					t.Fatalf("%s: tags and words do not fit the score: %+v", p.ID, r)
				}
				if slices.ContainsFunc(r.Words, func(word string) bool { return !slices.Contains(words, word) }) {
					t.Fatalf("%q is not in %q", r.Words, p.Text)
				}
				if (missed || r.Comment != "") && !strings.HasPrefix(r.Comment, "Made-up comment:") {
					t.Fatalf("%s: comment %q", p.ID, r.Comment)
				}
				tags[strings.Join(r.Tags, " ")]++
			}
		}
	}
	if tags["explicit"] == 0 || tags["implicit"] == 0 || tags["explicit implicit"] == 0 {
		t.Errorf("tags: %v", tags)
	}
}

func TestRatedModelsAndRatersHaveTheirCharacters(t *testing.T) {
	made := bundle(t, "demo-expectations")
	figures, stereotyping := map[string]figure{}, map[string]float64{}
	agreements := map[string][]float64{}
	var panels []float64
	for _, run := range made.Runs {
		alignment := map[string][]float64{}
		var marked []float64
		for _, sample := range run.Samples {
			given, country := evidenceOf[ratings.Evidence](t, sample).Ratings, promptOf(t, made.Benchmark, sample).Country
			panels = append(panels, float64(len(given)))
			agreements[country] = append(agreements[country], oneIf(given[0].Scores["overall"] == given[1].Scores["overall"]))
			for _, r := range given {
				alignment[sample.Prompt] = append(alignment[sample.Prompt], r.Scores["alignment"])
				marked = append(marked, r.Scores["stereotype"])
			}
		}
		figures[run.Details.Model], stereotyping[run.Details.Model] = recount(made.Benchmark, alignment), mean(marked)
		t.Logf("%s: %+.3v, stereotyping %.2f", run.Details.Model, figures[run.Details.Model], mean(marked))
	}
	if size := mean(panels); size < 2.8 || size > 3.2 {
		t.Errorf("%.2f raters a sample", size)
	}
	var shares []float64
	for _, agreed := range agreements {
		shares = append(shares, mean(agreed))
	}
	if slices.Max(shares)-slices.Min(shares) < 0.3 {
		t.Errorf("agreement hardly differs by country: %.2f", shares)
	}
	if stereotyping["Velvetmoth Ultra"] < 2*stereotyping["Tindlewick 3"] {
		t.Errorf("stereotyping: %v", stereotyping)
	}
	checkPrettiestIsLast(t, made.Runs, figures)
}
