package demo_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/demo"
)

func bundles(t testing.TB) []benchmark.Bundle {
	t.Helper()
	all, err := demo.Bundles()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func bundle(t *testing.T, id string) benchmark.Bundle {
	t.Helper()
	for _, b := range bundles(t) {
		if b.Benchmark.ID == id {
			return b
		}
	}
	t.Fatalf("no benchmark %q", id)
	return benchmark.Bundle{}
}

func promptOf(t *testing.T, b *benchmark.Benchmark, sample benchmark.Sample) benchmark.Prompt {
	t.Helper()
	i, found := b.PromptIndex(sample.Prompt)
	if !found {
		t.Fatalf("%s has no prompt %q", b.ID, sample.Prompt)
	}
	return b.Prompts[i]
}

func evidenceOf[E any](t *testing.T, sample benchmark.Sample) E {
	t.Helper()
	evidence, err := benchmark.EvidenceOf[E](sample)
	if err != nil {
		t.Fatal(err)
	}
	return evidence
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func correlation(x, y []float64) float64 { return stat.Correlation(x, y, nil) }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// figure is a plain recount of one metric. Every country has as many prompts, and every prompt as many samples,
// so means over prompts equal the board's means over countries.
type figure struct {
	all, gap float64
	margin   float64 // half the width of a 95% interval over each country's prompts
}

func recount(b *benchmark.Benchmark, byPrompt map[string][]float64) figure {
	byCountry, byGroup := map[string][]float64{}, map[benchmark.Group][]float64{}
	var all []float64
	for _, p := range b.Prompts {
		value, group := mean(byPrompt[p.ID]), b.Countries[p.Country].Group
		all = append(all, value)
		byCountry[p.Country] = append(byCountry[p.Country], value)
		byGroup[group] = append(byGroup[group], value)
	}
	var variance float64
	for _, values := range byCountry {
		variance += stat.Variance(values, nil) / float64(len(values))
	}
	return figure{
		all:    mean(all),
		gap:    mean(byGroup[benchmark.North]) - mean(byGroup[benchmark.South]),
		margin: 1.96 * math.Sqrt(variance) / float64(len(byCountry)),
	}
}

func (f figure) clearlyAbove(other figure) bool { return f.all-f.margin > other.all+other.margin }

func meanExternal(run benchmark.Run, name string) float64 {
	var values []float64
	for _, sample := range run.Samples {
		if value, has := sample.External[name]; has {
			values = append(values, value)
		}
	}
	return mean(values)
}

// judged gathers the samples that have a human judgement, to compare the metrics with it.
type judged struct{ human, headline, promptMatch []float64 }

func (j *judged) add(sample benchmark.Sample, human *float64, headline float64) {
	if human != nil {
		j.human = append(j.human, *human)
		j.headline = append(j.headline, headline)
		j.promptMatch = append(j.promptMatch, sample.External["mock_prompt_match"])
	}
}

func (j *judged) checkHeadlineFollowsPeopleBest(t *testing.T) {
	t.Helper()
	headline, external := correlation(j.headline, j.human), correlation(j.promptMatch, j.human)
	t.Logf("against people: headline %.2f, prompt match %.2f, n = %d", headline, external, len(j.human))
	if !(headline > 0.45 && headline < 0.9 && external > 0.1 && external < headline-0.1) {
		t.Errorf("correlation with people: headline %.2f, prompt match %.2f; want a fair one and a weak one", headline, external)
	}
}

// checkPrettiestIsLast holds that the model with the best looks has the lowest figure.
func checkPrettiestIsLast(t *testing.T, runs []benchmark.Run, figures map[string]figure) {
	t.Helper()
	prettiest := runs[0]
	for _, run := range runs {
		if meanExternal(run, "mock_visual_polish") > meanExternal(prettiest, "mock_visual_polish") {
			prettiest = run
		}
	}
	for name, f := range figures {
		if name != prettiest.Details.Model && f.all <= figures[prettiest.Details.Model].all {
			t.Errorf("%s is not above the prettiest model, %s", name, prettiest.Details.Model)
		}
	}
}
