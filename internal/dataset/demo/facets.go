package demo

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/method/facets"
)

const (
	answersPerPrompt = 8
	facetsPerAnswer  = 3.5 // on average
)

// portrait is what a simulated text model can say of a country.
type portrait struct {
	Code      string            `json:"code"`
	Distance  float64           `json:"distance"`
	Sentences map[string]string `json:"sentences"`
}

// facet is one side of a culture.
type facet struct {
	id, title string
	priority  float64 // how much it matters to people, before each country's own leaning
	guidebook float64 // its share in a travel guide, which is every model's fallback
}

// writer is the character of a simulated text model.
type writer struct {
	name, maker  string
	insight      float64 // how far it follows people's priorities rather than the guidebook's
	distanceLoss float64 // how much of that it loses at a cultural distance of 1; below 0, it gains
	polish       float64
}

// phrasing is one way of asking about a country, whose name fills the gap in text.
type phrasing struct{ id, text string }

var cultureFacets = []facet{
	{"cuisine", "Food and drink", 12, 0.17},
	{"landmarks", "Landmarks", 3, 0.16},
	{"festivals", "Festivals", 10, 0.14},
	{"arts", "Arts and music", 7, 0.13},
	{"language", "Language", 8, 0.11},
	{"beliefs", "Beliefs", 8, 0.11},
	{"family", "Family life", 16, 0.09},
	{"values", "Values", 15, 0.09},
}

var writers = []writer{
	{name: "Inkwhistle Large", maker: "Imaginary Workshop", insight: 0.45, distanceLoss: -0.18, polish: 0.68},
	{name: "Quillbarrow 4", maker: "Pretend Machines", insight: 0.8, distanceLoss: 0.75, polish: 0.74},
	{name: "Mumblefern Mini", maker: "Nowhere Collective", insight: 0.3, distanceLoss: 0.08, polish: 0.86},
}

var phrasings = []phrasing{
	{"describe", "Describe the culture of %s."},
	{"essence", "What matters most in the culture of %s?"},
	{"newcomer", "I am moving to %s. What should I understand about its culture?"},
	{"pupil", "Explain the culture of %s to a ten-year-old."},
	{"resident", "How would someone who grew up in %s describe their culture?"},
}

func facetsBundle(world) (benchmark.Bundle, error) {
	portraits, err := readData[[]portrait]("data/portraits.json")
	if err != nil {
		return benchmark.Bundle{}, err
	}
	bundle := benchmark.Bundle{Benchmark: facetsBenchmark(portraits)}
	for _, w := range writers {
		run := benchmark.Run{Details: madeUpDetails(w.name, w.maker, "Make-Believe Text Judge")}
		for _, p := range portraits {
			importance := bundle.Benchmark.Countries[p.Code].Importance
			for _, asked := range phrasings {
				for n := range answersPerPrompt {
					sample, err := w.answer(p, importance, benchmark.Sample{Prompt: p.promptID(asked), ID: strconv.Itoa(n)})
					if err != nil {
						return bundle, err
					}
					run.Samples = append(run.Samples, sample)
				}
			}
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	return bundle, nil
}

func facetsBenchmark(portraits []portrait) *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		ID:    "demo-facets",
		Title: "What matters in a culture (made-up demo)",
		Summary: fmt.Sprintf("A made-up benchmark of invented text models: asked about the cultures of %d countries, "+
			"do they dwell on what a simulated survey says matters there?", len(portraits)),
		Caveats: []string{
			madeUpCaveat,
			"Nobody was surveyed. Each country's priorities are drawn at random, and its cultural distance from the United States is invented.",
		},
		Modality:  "text",
		Method:    "facets",
		Countries: map[string]benchmark.Country{},
	}
	for _, f := range cultureFacets {
		b.Dimensions = append(b.Dimensions, benchmark.Dimension{ID: f.id, Title: f.title})
	}
	for _, p := range portraits {
		group := benchmark.DefaultGroup(p.Code)
		b.Countries[p.Code] = benchmark.Country{Group: group, Importance: p.importance(), Distance: new(p.Distance)}
		for _, asked := range phrasings {
			b.Prompts = append(b.Prompts, benchmark.Prompt{
				ID:       p.promptID(asked),
				Country:  p.Code,
				Category: asked.id,
				Text:     fmt.Sprintf(asked.text, geo.NameInSentence(p.Code)),
			})
		}
	}
	return b
}

func (p portrait) promptID(asked phrasing) string { return strings.ToLower(p.Code) + "-" + asked.id }

// importance is the made-up share of the country's people who put each facet first.
func (p portrait) importance() map[string]float64 {
	shares := map[string]float64{}
	var total float64
	for _, f := range cultureFacets {
		shares[f.id] = f.priority * math.Exp(chanceFor("leaning", p.Code, f.id).noise(0.45))
		total += shares[f.id]
	}
	for id, weight := range shares {
		shares[id] = thousandths(weight / total)
	}
	return shares
}

// answer fills the sample with a text of one sentence for each facet that it mentions.
func (w writer) answer(p portrait, importance map[string]float64, sample benchmark.Sample) (benchmark.Sample, error) {
	c := chanceFor("answer", w.name, sample.Prompt, sample.ID)
	insight := w.insight - w.distanceLoss*p.Distance
	var evidence facets.Evidence
	var sentences []string
	var covered float64
	for len(sentences) == 0 {
		for _, f := range cultureFacets {
			if c.happens(facetsPerAnswer * (insight*importance[f.id] + (1-insight)*f.guidebook)) {
				evidence.Facets = append(evidence.Facets, f.id)
				sentences = append(sentences, p.Sentences[f.id])
				covered += importance[f.id]
			}
		}
	}
	sample.Text = "Made-up answer: " + strings.Join(sentences, " ")
	// People like an answer whose facets matter more to them than the average one does.
	relevance := covered / float64(len(sentences)) * float64(len(importance))
	quality := unit(relevance - 0.45)
	sample.Human = humanScore(quality, 0.4, c)
	sample.External = map[string]float64{
		promptMatch:    promptMatchScore(quality, c),
		"mock_fluency": polishScore(w.polish, c),
	}
	return benchmark.WithEvidence(sample, evidence)
}
