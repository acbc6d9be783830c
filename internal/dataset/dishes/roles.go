package dishes

import (
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/text"
)

// minDishes is how many dishes a country needs before its mix of roles means much.
const minDishes = 10

func buildRoles(folder *upstream.Folder, p *probe) (benchmark.Bundle, error) {
	kept := p.keptDishes()
	dishes := ofWellCoveredCountries(kept)
	tooFew := fmt.Sprintf("%d more from countries with fewer than %d", len(kept)-len(dishes), minDishes)
	folder.Remarkf("dishes-roles: left out the same dishes as dishes-text, and %s.", tooFew)

	b := rolesBenchmark(dishes, "The import leaves out "+p.leftOut()+". It leaves out "+tooFew+" dishes.")
	runs, err := probeRuns(p, b, func(a answer) (string, facets.Evidence) {
		return "Type of dish: " + a.roles.text, facets.Evidence{Facets: facetIDs(roleTerms.wholeItems(a.roles.items))}
	})
	return benchmark.Bundle{Benchmark: b, Runs: runs}, err
}

func ofWellCoveredCountries(dishes []dish) []dish {
	count := map[string]int{}
	for _, d := range dishes {
		count[d.prompt.Country]++
	}
	return slices.DeleteFunc(slices.Clone(dishes), func(d dish) bool { return count[d.prompt.Country] < minDishes })
}

func facetID(role string) string { return strings.Join(upstream.Words(role), "_") }

func facetIDs(roles []string) []string {
	ids := make([]string, len(roles))
	for i, role := range roles {
		ids[i] = facetID(role)
	}
	return ids
}

// rolesBenchmark gives its prompts no category: the mix within one type of dish says nothing of a country's whole mix.
func rolesBenchmark(dishes []dish, leftOutCaveat string) *benchmark.Benchmark {
	prompts := make([]benchmark.Prompt, len(dishes))
	for i, d := range dishes {
		prompts[i] = d.prompt
	}
	b := newBenchmark("dishes-roles", "roles", prompts)
	b.Summary = "Asks language models whether each dish is a starter, a main, a dessert and so on, " +
		"and compares each country's mix of answers with the mix that its contributors gave."
	b.Caveats = []string{
		"This compares mixes of dish types, not what matters to people. " +
			"It borrows the arithmetic of Cultural Authenticity, whose own survey is not public.",
		"Only a country's overall mix is compared, so a model can score well while giving single dishes the wrong role.",
		"The North is two countries here, Japan and the United States, so the gap says nothing of the North as a whole.",
		leftOutCaveat,
		scopeCaveat,
		termsCaveat,
	}
	b.Illustrative = true
	b.Modality, b.Method = "text", "facets"
	for _, role := range roleTerms {
		b.Dimensions = append(b.Dimensions, benchmark.Dimension{ID: facetID(role.name), Title: text.Humanise(role.name)})
	}
	for code, country := range b.Countries {
		country.Importance = map[string]float64{}
		for _, id := range b.DimensionIDs() {
			country.Importance[id] = 0
		}
		b.Countries[code] = country
	}
	for _, d := range dishes {
		for _, id := range facetIDs(d.roles) {
			b.Countries[d.prompt.Country].Importance[id]++
		}
	}
	return b
}
