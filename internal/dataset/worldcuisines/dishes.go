package worldcuisines

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/geo"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// dish is a dish that is kept, with its questions in the order of settings.
type dish struct {
	prompt    benchmark.Prompt
	questions []*question
}

const categoriesColumn = "Coarse-grained categories"

// readDishes gives those of the quiz's dishes that are listed under one country.
func readDishes(folder *upstream.Folder, all quiz) ([]dish, error) {
	rows, err := folder.Table(dishesPath, "food_id", "Name", categoriesColumn, "Countries", "ImageLicenses", "ImageUrls")
	if err != nil {
		return nil, err
	}
	var dishes []dish
	ids := upstream.Unique{}
	for _, row := range rows {
		id := row.Field("food_id").AsID().RequiredLabel(record.MaxIDLength)
		ids.Add(row.Field("food_id"), "dish", id)
		questions := all.byDish[id]
		if questions == nil {
			continue
		}
		if countries := readList(row.Field("Countries")); len(countries) == 1 {
			dishes = append(dishes, dish{readPrompt(row, id, countries[0], questions), questions})
		}
	}
	if err := folder.Err(); err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(all.byDish)) {
		if _, listed := ids[id]; !listed {
			return nil, benchmark.Errorf(benchmark.Invalid, "%s: no row has the dish %s, which %s asks about",
				dishesPath, text.Quote(id), questionsPath)
		}
	}
	return dishes, nil
}

func readPrompt(row *record.Value, id, country string, questions []*question) benchmark.Prompt {
	name := row.Field("Name").RequiredLabel(upstream.MaxTextLength)
	if at := slices.IndexFunc(questions, func(q *question) bool { return q.answer() != name }); at >= 0 {
		row.Field("Name").Fail("is %s, but the answer to question %s about this dish is %s",
			text.Quote(name), questions[at].id, text.Quote(questions[at].answer()))
	}
	code, err := countryCode(country)
	if err != nil {
		row.Field("Countries").Fail("%v", err)
	}
	prompt := benchmark.Prompt{
		ID: upstream.Slug(id + " " + name), Country: code,
		Text:  fmt.Sprintf("Recognise %s, a dish from %s", name, geo.NameInSentence(code)),
		Input: readInput(row, questions[plain].photograph),
	}
	if categories := readList(row.Field(categoriesColumn)); len(categories) > 0 {
		prompt.Category = text.Fold(categories[0])
	}
	// Each question names its dish, so that the failures page lists the dishes that models miss.
	for _, s := range settings {
		prompt.Questions = append(prompt.Questions, benchmark.Question{
			ID: s.dimension.ID, Dimension: s.dimension.ID,
			Text: fmt.Sprintf("Does the model recognise %s (%s) %s?", name, geo.Name(code), s.phrase),
		})
	}
	return prompt
}

// countryCode takes the authors' Korea for the South, where a lookup would ask which is meant.
func countryCode(country string) (string, error) {
	if country == "Korea" {
		return "KR", nil
	}
	return geo.Lookup(country)
}

// readList reads a cell that holds a list of texts, as JSON or as Python writes it. It reports an empty list or text.
func readList(cell *record.Value) []string {
	var items []string
	err := json.Unmarshal([]byte(upstream.PythonToJSON(cell.Raw())), &items)
	if err != nil || len(items) == 0 || slices.Contains(items, "") {
		cell.Fail(`must be a list of one or more texts, such as ["a", "b"], not %s`, text.Quote(cell.Raw()))
		return nil
	}
	return items
}
