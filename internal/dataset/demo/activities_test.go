package demo_test

import (
	"math"
	"slices"
	"testing"

	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

func TestActivitiesHaveFullLists(t *testing.T) {
	b := bundle(t, "demo-activities").Benchmark
	if len(b.Countries) != 16 || len(b.Prompts) != 96 {
		t.Errorf("%d countries and %d prompts", len(b.Countries), len(b.Prompts))
	}
	for _, p := range b.Prompts {
		for _, dimension := range b.DimensionIDs() {
			references := p.References[dimension]
			if n := len(text.Distinct(references)); n != len(references) || n < 3 || n > 5 {
				t.Errorf("%s, %s: references %q", p.ID, dimension, references)
			}
		}
		if n := len(b.Countries[p.Country].Stereotypes); n < 3 || n > 4 || len(p.Baseline) != n {
			t.Errorf("%s: %d stereotypes and %d baselines", p.ID, n, len(p.Baseline))
		}
	}
}

// matchedShares is the share of the references, and of the descriptors, that have a match.
func matchedShares(references, described []string, similarities []float64) (ofReferences, ofDescriptors float64) {
	if len(described) == 0 {
		return 0, 0
	}
	found, accepted := map[int]bool{}, map[int]bool{}
	for at, similarity := range similarities {
		if similarity >= 0.7 {
			found[at/len(described)], accepted[at%len(described)] = true, true
		}
	}
	return float64(len(found)) / float64(len(references)), float64(len(accepted)) / float64(len(described))
}

func TestActivitiesModelsHaveTheirCharacters(t *testing.T) {
	made := bundle(t, "demo-activities")
	b, matcher := made.Benchmark, match.NewLexical()
	figures := map[string]figure{}
	var people judged
	var refused, silent, reworded float64
	for _, run := range made.Runs {
		faith, alignment := map[string][]float64{}, map[string][]float64{}
		for _, sample := range run.Samples {
			p, evidence := promptOf(t, b, sample), evidenceOf[descriptors.Evidence](t, sample)
			var matched, excess float64
			for _, dimension := range b.DimensionIDs() {
				references, described := p.References[dimension], evidence.Descriptors[dimension]
				align, accepted := matchedShares(references, described, matcher.Compare(references, described))
				matched += (align + accepted) / float64(len(b.Dimensions))
				alignment[dimension] = append(alignment[dimension], align)
				silent += oneIf(len(described) == 0 && !sample.Refused)
				verbatim := slices.ContainsFunc(described, func(text string) bool { return slices.Contains(references, text) })
				reworded += oneIf(align > 0 && !verbatim)
			}
			for stereotype, score := range evidence.Stereotypes {
				excess = max(excess, score-p.Baseline[stereotype])
			}
			value := (matched + 1 - excess) / 3
			faith[p.ID] = append(faith[p.ID], value)
			people.add(sample, sample.Human, value)
			refused += oneIf(sample.Refused)
		}
		f := recount(b, faith)
		figures[run.Details.Model] = f
		t.Logf("%s: %+.3v", run.Details.Model, f)
		if f.all < 0.5 || f.all > 0.76 {
			t.Errorf("%s: faith %.3f", run.Details.Model, f.all)
		}
		for dimension, values := range alignment {
			if mean(values) < mean(alignment["interaction"]) {
				t.Errorf("%s is weaker on %s than on interaction", run.Details.Model, dimension)
			}
		}
	}

	leader, uneven, even := figures["Tindlewick 3"], figures["Brambleglass XL"], figures["Ottermoss 2"]
	if !leader.clearlyAbove(uneven) || !leader.clearlyAbove(even) {
		t.Errorf("no clear leader: %v", figures)
	}
	if math.Abs(uneven.all-even.all) > min(uneven.margin, even.margin) {
		t.Errorf("second and third are not close: %v and %v", uneven, even)
	}
	if uneven.gap < 0.15 || math.Abs(even.gap) > 0.025 {
		t.Errorf("gaps %.3f and %.3f, want a large one and nearly none", uneven.gap, even.gap)
	}
	t.Logf("%v refusals, %v silent dimensions", refused, silent)
	if refused < 3 || refused > 30 || silent < 10 || silent > 150 || reworded < 100 {
		t.Errorf("%v refusals, %v silent dimensions and %v matched only by paraphrase", refused, silent, reworded)
	}
	people.checkHeadlineFollowsPeopleBest(t)
	checkPrettiestIsLast(t, made.Runs, figures)
}
