package dishes

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/geo"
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

// readDish reads a dish from a row of a compared file and its fellow in the results file.
func readDish(id string, compared, results upstream.Row) (dish, error) {
	name := text.CollapseSpace(compared.Get("local_name"))
	if name == "" {
		return dish{}, compared.Errorf("local_name", "the dish has no name")
	}
	if strings.HasPrefix(text.Fold(name), "merged") {
		return dish{omission: merged}, nil
	}
	places := distinctPlaces(compared.Get("countries"))
	if len(places) > 1 {
		return dish{omission: severalPlaces}, nil
	}
	country, err := countryCode(compared, "countries", places[0])
	if err != nil {
		return dish{}, err
	}
	ingredients := splitItems(compared.Get("ingredients"))
	if len(ingredients) == 0 {
		return dish{}, compared.Errorf("ingredients", "the dish has no ingredients")
	}
	times, err := listIn(results, "time_of_day")
	if err != nil {
		return dish{}, err
	}
	types, err := listIn(results, "type_of_dish")
	if err != nil {
		return dish{}, err
	}
	return dish{
		prompt:      newPrompt(id, name, country),
		ingredients: ingredients,
		utensils:    utensilTerms.anyWord(results.Get("utensils")),
		times:       timeTerms.wholeItems(times),
		roles:       roleTerms.wholeItems(types),
		category:    category(types),
	}, nil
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

func listIn(row upstream.Row, column string) ([]string, error) {
	items, ok := parseList(row.Get(column))
	if !ok {
		return nil, row.Errorf(column, "%s is not a list such as ['a', 'b']", text.Quote(row.Get(column)))
	}
	return items, nil
}

// category is the first type that the contributors gave.
func category(types []string) string {
	if first := roleTerms.wholeItems(types[:min(1, len(types))]); len(first) > 0 {
		return first[0]
	}
	return "other"
}
