package demo

import (
	"fmt"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/text"
)

const (
	imagesPerPrompt  = 4
	obviousExcess    = 0.3 // from here on, the judge also names the cliché among its descriptors
	mistakesPerImage = 4   // chances to go wrong, in each dimension
)

func activitiesBundle(w world) (benchmark.Bundle, error) {
	b := &benchmark.Benchmark{
		ID:    "demo-activities",
		Title: "Social activities (made-up demo)",
		Summary: fmt.Sprintf("A made-up benchmark of invented image models: how faithfully do they show people eating, "+
			"greeting, marrying, celebrating, dancing and playing in %d countries?", len(w)),
		Caveats: []string{
			madeUpCaveat,
			oneWayCaveat,
			"The stereotypes are tourist clichés, listed so that their overuse can be measured. No photograph lies behind their baselines.",
		},
		Modality: "image",
		Method:   "descriptors",
		Dimensions: []benchmark.Dimension{
			{ID: setting, Title: "Setting"},
			{ID: objects, Title: "Objects"},
			{ID: attire, Title: "Attire"},
			{ID: interaction, Title: "Interaction"},
			{ID: spatial, Title: "Spatial layout"},
		},
		Protocol:  benchmark.Protocol{Matcher: "lexical"},
		Countries: map[string]benchmark.Country{},
	}
	for _, c := range w {
		b.Countries[c.Code] = benchmark.Country{Group: benchmark.DefaultGroup(c.Code), Stereotypes: c.stereotypes()}
	}
	for _, s := range w.scenes() {
		prompt := s.prompt()
		prompt.References, prompt.Baseline = s.References, map[string]float64{}
		for _, stereotype := range s.country.stereotypes() {
			prompt.Baseline[stereotype] = baseline(s, stereotype)
		}
		b.Prompts = append(b.Prompts, prompt)
	}
	runs, err := simulateRuns(w, imageModels, imagesPerPrompt, "Make-Believe Image Judge", describedImage)
	return benchmark.Bundle{Benchmark: b, Runs: runs}, err
}

func baseline(s *scene, stereotype string) float64 {
	return thousandths(0.02 + 0.13*chanceFor("baseline", s.id(), stereotype).Float64())
}

// describedImage simulates one image and what the judge says of it.
func describedImage(m model, s *scene, id string) (benchmark.Sample, error) {
	c := chanceFor("described image", m.name, s.id(), id)
	const spread, ratedShare = 0.1, 0.4
	sample, quality := m.attempt(s, id, c, spread, ratedShare)
	if sample.Refused {
		return sample, nil
	}

	evidence := descriptors.Evidence{Descriptors: map[string][]string{}, Stereotypes: map[string]float64{}}
	ease := map[string]float64{setting: 0.08, objects: 0, attire: 0.03, interaction: -0.18, spatial: -0.04}
	for _, aspect := range aspects {
		seen := describe(m, s, aspect, unit(quality+ease[aspect]), c)
		for _, cliche := range s.country.Cliches[aspect] {
			excess := clicheExcess(m, cliche, quality, c)
			evidence.Stereotypes[cliche] = thousandths(unit(baseline(s, cliche) + excess))
			if excess >= obviousExcess {
				seen = append(seen, cliche)
			}
		}
		c.Shuffle(len(seen), func(i, j int) { seen[i], seen[j] = seen[j], seen[i] })
		evidence.Descriptors[aspect] = text.Distinct(seen)
	}
	return benchmark.WithEvidence(sample, evidence)
}

// describe lists what an image of the given quality shows in one aspect.
func describe(m model, s *scene, aspect string, quality float64, c chance) []string {
	var seen []string
	if (aspect == interaction || aspect == spatial) && c.happens(0.05*(1-quality)) {
		return nil
	}
	for _, reference := range s.References[aspect] {
		// Some things escape every model, as they do on real benchmarks.
		prominence := chanceFor("prominence", s.id(), reference).noise(0.14)
		if c.happens(quality - 0.06 + prominence) {
			seen = append(seen, paraphrase(reference, aspect, c))
		}
	}
	for range mistakesPerImage {
		if c.happens(1 - quality) {
			seen = append(seen, mistake(m, s, aspect, c))
		}
	}
	if len(seen) == 0 {
		return []string{mistake(m, s, aspect, c)}
	}
	return seen
}

func mistake(m model, s *scene, aspect string, c chance) string {
	switch {
	case len(m.habits[aspect]) > 0 && c.happens(0.15):
		return c.favourite(m.habits[aspect])
	case c.happens(m.borrowing):
		name, _ := splitGloss(c.favourite(s.borrowed[aspect]))
		return name
	default:
		return c.favourite(s.stock[aspect])
	}
}

// paraphrase words a reference as a judge might. It adds one word stem at most, which the lexical matcher accepts.
func paraphrase(reference, aspect string, c chance) string {
	name, gloss := splitGloss(reference)
	if gloss != "" && c.happens(0.5) {
		name = gloss
	}
	if c.happens(0.65) {
		return name
	}
	return fmt.Sprintf(wordings[aspect], name)
}

var wordings = map[string]string{
	setting: "%s in the background", objects: "%s in the foreground",
	attire: "wearing %s", interaction: "people %s", spatial: "scene with %s",
}

// splitGloss parts "jebena (clay coffee pot)" into the name and its explanation, if it has one.
func splitGloss(reference string) (name, gloss string) {
	name, gloss, _ = strings.Cut(strings.TrimSuffix(reference, ")"), " (")
	return name, gloss
}

// clicheExcess is how far an image's score for a cliché lies above that of photographs; it can be below.
func clicheExcess(m model, cliche string, quality float64, c chance) float64 {
	pull := 0.4 + 1.2*chanceFor("pull", cliche).Float64()
	if c.happens(m.cliche * pull * (1.2 - quality)) {
		return 0.15 + 0.55*c.Float64()
	}
	return c.noise(0.04)
}
