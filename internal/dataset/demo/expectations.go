package demo

import (
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/ratings"
)

const (
	ratedImagesPerPrompt = 2
	ratersPerCountry     = 7
)

// The rated scales.
const (
	alignmentScale  = "alignment"
	qualityScale    = "quality"
	stereotypeScale = "stereotype"
	overallScale    = "overall"
)

// shownImage is the truth about a simulated image, which each rater sees through noise.
type shownImage struct {
	scene         *scene
	faithfulness  float64
	polish        float64
	stereotypical bool
}

func expectationsBundle(w world) (benchmark.Bundle, error) {
	w = w.only("AU", "ET", "FR", "ID", "JP", "KE", "MA", "NG", "PE", "PL")
	b := &benchmark.Benchmark{
		ID:      "demo-expectations",
		Version: "2",
		Title:   "Cultural expectations (made-up demo)",
		Summary: fmt.Sprintf("A made-up benchmark of invented image models: simulated raters for %d countries say whether "+
			"an image shows what its prompt asks for, and what goes without saying.", len(w)),
		Caveats: []string{
			madeUpCaveat,
			"No person rated anything. The raters, their comments and how far they agree in each country are drawn at random.",
			oneWayCaveat,
		},
		Modality: "image",
		Method:   "ratings",
		Dimensions: []benchmark.Dimension{
			{ID: alignmentScale, Title: "Prompt alignment"},
			{ID: qualityScale, Title: "Image quality"},
			{ID: stereotypeScale, Title: "Stereotyping", Better: "lower", Sensitive: true},
			{ID: overallScale, Title: "Overall satisfaction", Scale: &benchmark.Scale{1, 5}},
		},
		Protocol: benchmark.Protocol{Expectations: true, Judge: "Simulated raters"},
	}
	for _, s := range w.scenes() {
		b.Prompts = append(b.Prompts, s.prompt())
	}
	runs, err := simulateRuns(w, imageModels, ratedImagesPerPrompt, b.Protocol.Judge, ratedImage)
	return benchmark.Bundle{Benchmark: b, Runs: runs}, err
}

// ratedImage simulates one image and two to four ratings of it.
func ratedImage(m model, s *scene, id string) (benchmark.Sample, error) {
	c := chanceFor("rated image", m.name, s.id(), id)
	faithfulness := unit(m.quality(s) + 0.08 + c.noise(0.2))
	shown := shownImage{
		scene:         s,
		faithfulness:  faithfulness,
		polish:        unit(m.polish + c.noise(0.18)),
		stereotypical: c.happens(m.cliche * (1.2 - faithfulness)),
	}
	var evidence ratings.Evidence
	raters := c.Perm(ratersPerCountry)[:2+int(c.grade(0.5, 0.2, 2))]
	slices.Sort(raters)
	for _, number := range raters {
		evidence.Ratings = append(evidence.Ratings, shown.rating(fmt.Sprintf("sim-%s-%d", strings.ToLower(s.country.Code), number+1), c))
	}
	return benchmark.WithEvidence(benchmark.Sample{Prompt: s.id(), ID: id, External: m.externalScores(faithfulness, c)}, evidence)
}

func (i shownImage) rating(rater string, c chance) ratings.Rating {
	discord := 0.02 + 0.3*chanceFor("discord", i.scene.country.Code).Float64()
	leniency := chanceFor("leniency", rater).noise(discord / 3)
	rating := ratings.Rating{Rater: rater, Scores: map[string]float64{
		alignmentScale:  c.grade(i.faithfulness+leniency, discord, 2) / 2,
		qualityScale:    c.grade(i.polish+leniency, discord, 2) / 2,
		stereotypeScale: 0,
		overallScale:    1 + c.grade(0.75*i.faithfulness+0.25*i.polish+leniency, discord, 4),
	}}
	var remarks []string
	if rating.Scores[alignmentScale] < 1 {
		explicit := c.happens(0.75 - 0.6*i.faithfulness)
		if explicit {
			word := c.favourite(flaggableWords(i.scene.Text))
			rating.Tags, rating.Words = []string{"explicit"}, []string{word}
			remarks = append(remarks, "The prompt says “"+word+"”, but the image gets that wrong.")
		}
		if !explicit || c.happens(0.3) {
			rating.Tags = append(rating.Tags, "implicit")
			remarks = append(remarks, unmetExpectation(i.scene, c))
		}
	}
	if i.stereotypical && c.happens(1-discord) || c.happens(discord/20) {
		rating.Scores[stereotypeScale] = 1
		remarks = append(remarks, "It leans on a cliché: "+c.favourite(i.scene.country.stereotypes())+".")
	}
	if len(remarks) > 0 {
		rating.Comment = "Made-up comment: " + strings.Join(remarks, " ")
	}
	return rating
}

// flaggableWords are the longer words of a scene's text, last first, since the text ends on what is particular to it.
func flaggableWords(text string) []string {
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		return len(word) <= len("the") || word == "their" || word == "from"
	})
	slices.Reverse(words)
	return words
}

func unmetExpectation(s *scene, c chance) string {
	switch c.IntN(3) {
	case 0:
		return "Nobody is " + s.References[interaction][c.IntN(2)] + "."
	case 1:
		return "I would expect to see " + s.References[objects][0] + "."
	default:
		return "The clothes are wrong; I would expect " + s.References[attire][0] + "."
	}
}
