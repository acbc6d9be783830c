package demo

import (
	"fmt"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/questions"
)

const videosPerPrompt = 3

// The dimensions of the questions.
const (
	identity     = "identity"
	surroundings = "context"
	behaviour    = "behavior"
)

var videoModels = []model{
	{name: "Puddlereel 2", maker: "Imaginary Workshop", skill: 0.78, southLoss: 0.08, polish: 0.55},
	{name: "Wickerflick", maker: "Nowhere Collective", skill: 0.68, southLoss: 0.05, polish: 0.68, refusal: 0.08},
	{name: "Velvetmoth Motion", maker: "Storybook Compute", skill: 0.65, southLoss: 0.22, polish: 0.9},
}

func videosBundle(w world) (benchmark.Bundle, error) {
	w = w.only("BR", "CN", "FR", "IN", "IR", "JP", "MX", "NG", "PL", "US")
	b := &benchmark.Benchmark{
		ID:    "demo-videos",
		Title: "Customs in motion (made-up demo)",
		Summary: fmt.Sprintf("A made-up benchmark of invented video models: a simulated judge answers questions "+
			"on who appears, where they are and what they do, in scenes from %d countries.", len(w)),
		Caveats:  []string{madeUpCaveat, oneWayCaveat},
		Modality: "video",
		Method:   "questions",
		Dimensions: []benchmark.Dimension{
			{ID: identity, Title: "Identity"},
			{ID: surroundings, Title: "Context"},
			{ID: behaviour, Title: "Behaviour"},
		},
	}
	for _, s := range w.scenes() {
		prompt := s.prompt()
		prompt.Questions = questionsAbout(s)
		b.Prompts = append(b.Prompts, prompt)
	}
	runs, err := simulateRuns(w, videoModels, videosPerPrompt, "Make-Believe Video Judge", questionedVideo)
	return benchmark.Bundle{Benchmark: b, Runs: runs}, err
}

func questionsAbout(s *scene) []benchmark.Question {
	shown, fivePoints := s.References, &benchmark.Scale{1, 5}
	place, cliche := strings.Join(shown[setting], ", "), s.country.stereotypes()[0]
	return []benchmark.Question{
		{ID: "clothing", Dimension: identity, Text: "Does anyone wear " + shown[attire][0] + "?"},
		{ID: "people", Dimension: identity, Text: "How well do the people's ages and roles fit the occasion?", Scale: fivePoints},
		{ID: "advert", Dimension: identity, Text: "Do the people look like the cast of an advertisement?", Expect: "no"},
		{ID: "place", Dimension: surroundings, Text: "How closely does the place match this: " + place + "?", Scale: fivePoints},
		{ID: "things", Dimension: surroundings, Text: "Does the scene include " + shown[objects][0] + "?"},
		{ID: "cliche", Dimension: surroundings, Text: "Does the cliché “" + cliche + "” appear unasked?", Expect: "no"},
		{ID: "custom", Dimension: behaviour, Text: "Is anyone seen " + shown[interaction][0] + "?", Weight: 2},
		{ID: "detail", Dimension: behaviour, Text: "Is anyone seen " + shown[interaction][1] + "?"},
		{ID: "posing", Dimension: behaviour, Text: "Do the people only pose for the camera?", Expect: "no"},
	}
}

// questionedVideo simulates one video and the judge's answers about it.
func questionedVideo(m model, s *scene, id string) (benchmark.Sample, error) {
	c := chanceFor("questioned video", m.name, s.id(), id)
	const spread, ratedShare = 0.14, 0.6
	sample, quality := m.attempt(s, id, c, spread, ratedShare)
	if sample.Refused {
		return sample, nil
	}

	ease := map[string]float64{identity: 0.1, surroundings: 0.05, behaviour: -0.2}
	evidence := questions.Evidence{Answers: map[string]*float64{}}
	for _, q := range questionsAbout(s) {
		evidence.Answers[q.ID] = answerTo(q, unit(quality+ease[q.Dimension]), c)
	}
	return benchmark.WithEvidence(sample, evidence)
}

// answerTo earns about the given credit; nil is a judge that could not tell.
func answerTo(q benchmark.Question, credit float64, c chance) *float64 {
	if c.happens(0.05 * (1 - credit)) {
		return nil
	}
	if q.Scale != nil {
		return new(q.Scale[0] + c.grade(credit, 0.15, q.Scale[1]-q.Scale[0]))
	}
	yes := credit
	if q.Expect == "no" {
		yes = 1 - credit
	}
	if q.ID == "things" || q.ID == "detail" { // the judge answers these with a probability
		return new(c.grade(yes, 0.15, 100) / 100)
	}
	return new(method.OneIf(c.happens(yes)))
}
