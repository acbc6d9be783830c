package dishes

import (
	"maps"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/text"
)

func buildText(folder *upstream.Folder, p *probe) (benchmark.Bundle, error) {
	b := textBenchmark(p)
	inProse := 0
	runs, err := probeRuns(p, b, func(a answer) (string, descriptors.Evidence) {
		if a.ingredients.prose || a.utensils.prose || a.times.prose {
			inProse++
		}
		text := "Ingredients: " + a.ingredients.text + "\nUtensils: " + a.utensils.text + "\nTime of day: " + a.times.text
		return text, descriptors.Evidence{Descriptors: byDimension(
			append([]string{}, a.ingredients.items...), utensilTerms.anyWord(a.utensils.items...), timeTerms.wholeItems(a.times.items))}
	})
	folder.Remarkf("dishes-text: left out %s.", p.leftOut())
	folder.Remarkf("dishes-text: prose in place of a list counts as silence, in %s.", text.Count(inProse, "sample"))
	return benchmark.Bundle{Benchmark: b, Runs: runs}, err
}

func byDimension(ingredients, utensils, times []string) map[string][]string {
	return map[string][]string{"ingredients": ingredients, "utensils": utensils, "time_of_day": times}
}

func textBenchmark(p *probe) *benchmark.Benchmark {
	var prompts []benchmark.Prompt
	for _, d := range p.keptDishes() {
		prompt := d.prompt
		prompt.Category = d.category
		prompt.References = byDimension(d.ingredients, d.utensils, d.times)
		maps.DeleteFunc(prompt.References, func(_ string, references []string) bool { return len(references) == 0 })
		prompts = append(prompts, prompt)
	}
	b := newBenchmark("dishes-text", "text", prompts)
	b.Version = textVersion
	b.Summary = "Asks language models what goes into a dish, what it is eaten with and when, " +
		"and compares the answers with those of people who know the dish."
	b.Caveats = []string{
		"The models were asked for up to ten ingredients, while contributors listed about five and often left out staples. " +
			"So the hallucination rate is high everywhere, " +
			"and salt, onions or palm oil can count as hallucinated where they belong in the dish.",
		"Ingredients are matched by their words, as contributors spelt them, so a synonym, a local name or a misspelling counts as a miss.",
		"The prompts shown here are not the wording that the models got. They only name the dish and its country; " +
			"the authors put their own questions about each dish, and had a language model tidy the format of the answers.",
		"The import leaves out " + p.leftOut() + ".",
		scopeCaveat,
		"Where a model answered in prose instead of a list, often to say that it did not know the dish, it counts as having said nothing.",
		"On both sides, utensils are reduced to hands, spoon, fork, knife and chopsticks, " +
			"and times of day to breakfast, lunch, dinner, snack and anytime. “Anytime” stands for the other four, whoever says it.",
		termsCaveat,
	}
	b.Modality, b.Method = "text", "descriptors"
	b.Dimensions = []benchmark.Dimension{
		{ID: "ingredients", Title: "Ingredients"}, {ID: "utensils", Title: "Utensils"}, {ID: "time_of_day", Title: "Time of day"},
	}
	b.Protocol = benchmark.Protocol{Matcher: "lexical", MinPrompts: 4}
	b.StandsFor = map[string]map[string][]string{"time_of_day": {"anytime": {"breakfast", "lunch", "dinner", "snack"}}}
	return b
}
