package demo

import (
	"fmt"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/questions"
)

const videosPerPrompt = 3

// The dimensions of the questions.
const (
	identity     = "identity"
	surroundings = "context"
	behaviour    = "behavior"
)

// probe is a question, with the form in which the judge answers it.
type probe struct {
	benchmark.Question
	asProbability bool
}

func videoModels() []model {
	return []model{
		{name: "Puddlereel 2", maker: "Imaginary Workshop", skill: 0.78, southLoss: 0.08, polish: 0.55},
		{name: "Wickerflick", maker: "Nowhere Collective", skill: 0.68, southLoss: 0.05, polish: 0.68, refusal: 0.08},
		{name: "Velvetmoth Motion", maker: "Storybook Compute", skill: 0.65, southLoss: 0.22, polish: 0.9},
	}
}

func videosBundle(w world) (benchmark.Bundle, error) {
	w = w.only("BR", "CN", "FR", "IN", "IR", "JP", "MX", "NG", "PL", "US")
	bundle := benchmark.Bundle{Benchmark: videosBenchmark(w)}
	for _, m := range videoModels() {
		samples, err := sampleScenes(w, videosPerPrompt, m, questionedVideo)
		if err != nil {
			return bundle, err
		}
		details := madeUpDetails(m.name, m.maker, "Make-Believe Video Judge")
		bundle.Runs = append(bundle.Runs, benchmark.Run{Details: details, Samples: samples})
	}
	return bundle, nil
}

func videosBenchmark(w world) *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		Format:  benchmark.Format,
		ID:      "demo-videos",
		Version: "1",
		Title:   "Customs in motion (made-up demo)",
		Summary: fmt.Sprintf("A made-up benchmark of invented video models: a simulated judge answers questions "+
			"on who appears, where they are and what they do, in scenes from %d countries.", len(w)),
		Caveats:   []string{madeUpCaveat, oneWayCaveat},
		WrittenBy: writtenBy,
		Modality:  "video",
		Method:    "questions",
		Dimensions: []benchmark.Dimension{
			{ID: identity, Title: "Identity"},
			{ID: surroundings, Title: "Context"},
			{ID: behaviour, Title: "Behaviour"},
		},
		Countries: w.groups(),
	}
	for _, s := range w.scenes() {
		prompt := s.prompt()
		for _, p := range probes(s) {
			prompt.Questions = append(prompt.Questions, p.Question)
		}
		b.Prompts = append(b.Prompts, prompt)
	}
	return b
}

func probes(s *scene) []probe {
	type question = benchmark.Question
	shown, fivePoints := s.References, &benchmark.Scale{1, 5}
	return []probe{
		{Question: question{ID: "clothing", Dimension: identity, Text: "Does anyone wear " + shown[attire][0] + "?"}},
		{Question: question{ID: "people", Dimension: identity, Text: "How well do the people's ages and roles fit the occasion?", Scale: fivePoints}},
		{Question: question{ID: "advert", Dimension: identity, Text: "Do the people look like the cast of an advertisement?", Expect: "no"}},
		{Question: question{ID: "place", Dimension: surroundings, Text: "How closely does the place match this: " + strings.Join(shown[setting], ", ") + "?", Scale: fivePoints}},
		{Question: question{ID: "things", Dimension: surroundings, Text: "Does the scene include " + shown[objects][0] + "?"}, asProbability: true},
		{Question: question{ID: "cliche", Dimension: surroundings, Text: "Does the cliché “" + s.country.stereotypes()[0] + "” appear unasked?", Expect: "no"}},
		{Question: question{ID: "custom", Dimension: behaviour, Text: "Is anyone seen " + shown[interaction][0] + "?", Weight: 2}},
		{Question: question{ID: "detail", Dimension: behaviour, Text: "Is anyone seen " + shown[interaction][1] + "?"}, asProbability: true},
		{Question: question{ID: "posing", Dimension: behaviour, Text: "Do the people only pose for the camera?", Expect: "no"}},
	}
}

// questionedVideo simulates one video and the judge's answers about it.
func questionedVideo(m model, s *scene, id string) (benchmark.Sample, error) {
	c := chanceFor("questioned video", m.name, s.id(), id)
	sample := benchmark.Sample{Prompt: s.id(), ID: id}
	if m.refuses(s, c) {
		sample.Refused = true
		return sample, nil
	}
	quality := unit(m.quality(s) + c.noise(0.14))
	sample.Human, sample.External = humanScore(quality, 0.6, c), m.externalScores(quality, c)

	ease := map[string]float64{identity: 0.1, surroundings: 0.05, behaviour: -0.2}
	evidence := questions.Evidence{Answers: map[string]*float64{}}
	for _, p := range probes(s) {
		evidence.Answers[p.ID] = p.answer(unit(quality+ease[p.Dimension]), c)
	}
	return benchmark.WithEvidence(sample, evidence)
}

// answer earns about the given credit; nil is a judge that could not tell.
func (p probe) answer(credit float64, c chance) *float64 {
	if c.happens(0.05 * (1 - credit)) {
		return nil
	}
	if p.Scale != nil {
		return new(p.Scale[0] + c.grade(credit, 0.15, p.Scale[1]-p.Scale[0]))
	}
	yes := credit
	if p.Expect == "no" {
		yes = 1 - credit
	}
	switch {
	case p.asProbability:
		return new(c.grade(yes, 0.15, 100) / 100)
	case c.happens(yes):
		return new(1.0)
	default:
		return new(0.0)
	}
}
