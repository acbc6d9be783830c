package dishes

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// omission is why a dish is left out.
type omission int

const (
	kept omission = iota
	merged
	severalPlaces
)

// dish is what the contributors say of one dish.
type dish struct {
	prompt                              benchmark.Prompt
	omission                            omission
	ingredients, utensils, times, roles []string
	category                            string
}

// readDish reads a dish from a row of a compared file and the same row of the results file.
func readDish(id string, compared, results *record.Value) dish {
	name := text.CollapseSpace(compared.Field("local_name").Text())
	if name == "" {
		compared.Field("local_name").Fail("the dish has no name")
	}
	if strings.HasPrefix(text.Fold(name), "merged") {
		return dish{omission: merged}
	}
	places := distinctPlaces(compared.Field("countries").Prose())
	if len(places) > 1 {
		return dish{omission: severalPlaces}
	}
	country, err := geo.Lookup(places[0])
	if err != nil {
		compared.Field("countries").Fail("%v", err)
	}
	ingredients := splitItems(compared.Field("ingredients").Prose())
	if len(ingredients) == 0 {
		compared.Field("ingredients").Fail("the dish has no ingredients")
	}
	types := listIn(results.Field("type_of_dish"))
	return dish{
		prompt:      newPrompt(id, name, country),
		ingredients: ingredients,
		utensils:    utensilTerms.anyWord(results.Field("utensils").Text()),
		times:       timeTerms.wholeItems(listIn(results.Field("time_of_day"))),
		roles:       roleTerms.wholeItems(types),
		category:    category(types),
	}
}

// distinctPlaces gives a code for each country in a list, and the name of anything else, such as Zanzibar.
func distinctPlaces(list string) []string {
	var places []string
	for place := range strings.SplitSeq(list, ",") {
		if folded := text.Fold(place); folded == "england" || folded == "wales" {
			place = "GB"
		} else if code, err := geo.Lookup(place); err == nil {
			place = code
		}
		if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

// category is the first type that the contributors gave.
func category(types []string) string {
	if first := roleTerms.wholeItems(types[:min(1, len(types))]); len(first) > 0 {
		return first[0]
	}
	return "other"
}
