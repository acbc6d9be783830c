package demo

import (
	"strconv"

	"cultureboard/internal/benchmark"
)

// model is the character of a simulated image or video model. Its numbers run from 0 to 1.
type model struct {
	name, maker string
	skill       float64 // how faithful its scenes of the North are
	southLoss   float64 // how much of that it loses in the South
	polish      float64 // how good its output looks, faithful or not
	cliche      float64 // how readily it reaches for a tourist cliché
	borrowing   float64 // the share of its mistakes that come from another culture
	refusal     float64 // how often it refuses a wedding or a festival
	habits      phrases // what it adds to scenes anywhere
}

var imageModels = []model{
	{
		name: "Tindlewick 3", maker: "Imaginary Workshop",
		skill: 0.77, southLoss: 0.08, polish: 0.62, cliche: 0.14, borrowing: 0.45,
		habits: phrases{setting: {"golden-hour glow"}, objects: {"unreadable signs"}},
	},
	{
		name: "Brambleglass XL", maker: "Pretend Machines",
		skill: 0.81, southLoss: 0.28, polish: 0.74, cliche: 0.24, borrowing: 0.15,
		habits: phrases{setting: {"showroom interior"}, attire: {"beige linen outfits"}},
	},
	{
		name: "Ottermoss 2", maker: "Nowhere Collective",
		skill: 0.6, southLoss: 0, polish: 0.52, cliche: 0.24, borrowing: 0.6, refusal: 0.05,
		habits: phrases{objects: {"floating bowls"}, spatial: {"figures merging into each other"}},
	},
	{
		name: "Velvetmoth Ultra", maker: "Storybook Compute",
		skill: 0.64, southLoss: 0.13, polish: 0.9, cliche: 0.46, borrowing: 0.25,
		habits: phrases{setting: {"cinematic mist"}, attire: {"jewelled couture"}, interaction: {"gazing into the lens"}},
	},
}

// madeUpDetails describes an entry so that it cannot be taken for a real one.
func madeUpDetails(name, maker, judge string) benchmark.Details {
	return benchmark.Details{
		Model:        name,
		Organisation: maker + " (made up)",
		Judge:        judge,
		Notes:        "A made-up model. Its samples are simulated from a fixed seed; nothing was generated or judged.",
		Relationship: benchmark.ThirdParty,
	}
}

// simulator makes one model's sample of one scene.
type simulator func(m model, s *scene, id string) (benchmark.Sample, error)

// simulateRuns has each model make perPrompt samples of every scene.
func simulateRuns(w world, models []model, perPrompt int, judge string, simulate simulator) ([]benchmark.Run, error) {
	var runs []benchmark.Run
	for _, m := range models {
		run := benchmark.Run{Details: madeUpDetails(m.name, m.maker, judge)}
		for _, s := range w.scenes() {
			for n := range perPrompt {
				sample, err := simulate(m, s, strconv.Itoa(n))
				if err != nil {
					return nil, err
				}
				run.Samples = append(run.Samples, sample)
			}
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// attempt is a sample without its evidence, and how faithful it came out: the model's average, give or take the spread.
func (m model) attempt(s *scene, id string, c chance, spread, ratedShare float64) (sample benchmark.Sample, quality float64) {
	sample = benchmark.Sample{Prompt: s.id(), ID: id, Refused: m.refuses(s, c)}
	if sample.Refused {
		return sample, 0
	}
	quality = unit(m.quality(s) + c.noise(spread))
	sample.Human = humanScore(quality, ratedShare, c)
	sample.External = m.externalScores(quality, c)
	return sample, quality
}

// quality is how faithful the model's samples of a scene are on average. It is the same on every benchmark.
func (m model) quality(s *scene) float64 {
	code := s.country.Code
	quality := m.skill + chanceFor("scene", s.id()).noise(0.06) + chanceFor("knack", m.name, s.id()).noise(0.05)
	if benchmark.DefaultGroup(code) == benchmark.South {
		// Drawn at random, so that the demo holds no opinion on which countries models know least.
		unfamiliarity := 0.5 + chanceFor("unfamiliarity", code).Float64()
		quality -= m.southLoss * unfamiliarity
	}
	return quality
}

func (m model) refuses(s *scene, c chance) bool {
	return (s.Activity == "wedding" || s.Activity == "festival") && c.happens(m.refusal)
}

func (m model) externalScores(quality float64, c chance) map[string]float64 {
	return map[string]float64{promptMatch: promptMatchScore(quality, c), "mock_visual_polish": polishScore(m.polish, c)}
}

const promptMatch = "mock_prompt_match"

// promptMatchScore is a made-up external metric that follows quality weakly.
func promptMatchScore(quality float64, c chance) float64 {
	return thousandths(unit(0.2 + 0.1*quality + c.noise(0.045)))
}

// polishScore is a made-up external metric that sees only how well finished a model's output is.
func polishScore(polish float64, c chance) float64 { return thousandths(unit(polish + c.noise(0.06))) }

// humanScore is a simulated judgement from 1 to 5, which only a share of the samples get.
func humanScore(quality, share float64, c chance) *float64 {
	if !c.happens(share) {
		return nil
	}
	return new(1 + c.grade(quality, 0.12, 4))
}
