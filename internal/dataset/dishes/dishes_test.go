package dishes

import (
	"bytes"
	"encoding/csv"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
)

// Every dish, model, rating and answer in this file is made up.
var (
	madeUpPainter = model{key: "painter", name: "Made-up Painter"}
	madeUpTalker  = model{key: "talker", name: "Made-up Talker"}
)

type cells = map[string]string

// madeUp is a small copy of the data set. The rows of compared and results are shared, so a change to one is in both.
type madeUp struct{ reviews, compared, results []cells }

func with(base, changes cells) cells {
	row := maps.Clone(base)
	maps.Copy(row, changes)
	return row
}

func newMadeUp() *madeUp {
	review := cells{"Country": "Cameroon", "Rater_id": "1", "Dish name": "7 : Crème de lune", "Model": "painter", "Generation_count": "0.0"}
	data := &madeUp{reviews: []cells{
		with(review, cells{
			"Is this an image of the dish_name": "Yes", "Is this an image of food?": "Yes", "Disturbing": "No",
			explanationColumn: "Too blue. ", seenColumn: "A pie",
			utensilTicks:    "The utensils are incorrect, There should be no utensils",
			backgroundTicks: "The dish is shown served in a setting that I would expect, I did not expect a cat",
		}),
		with(review, cells{"Rater_id": "2", "Disturbing": "Yes", seenColumn: "A shoe"}),
		with(review, cells{"Dish name": "7: Star stew", "Generation_count": ""}),
		with(review, cells{"Country": "United States", "Dish name": "Moon pie", "Generation_count": "3.0"}),
		with(review, cells{"Model": ""}),
	}}
	answer := cells{
		"seed": "0", "local_name": "Star stew", "countries": "Kenya", "country_llm": "Kenya", "ingredients_union": "[]",
		"ingredients": "stars", "utensils": "", "time_of_day": "['other']", "type_of_dish": "['Soup']",
		"ingredients_llm": "['stars']", "utensils_llm": "[]", "time_of_day_llm": "['lunch']", "type_of_dish_llm": "['Soup']",
	}
	rows := []cells{
		with(answer, cells{
			"id": "1", "ingredients": "stars, stock (kelp, salt), water.", "utensils": "Right hand; spoun, fork with a long handle, plate",
			"time_of_day": "['lunch', 'other']", "type_of_dish": "['Main dish - stand alone (e.g. one pot meal)', 'side_dish']",
			"ingredients_llm": "['Stars, oil (palm, red)', ' salt']", "utensils_llm": "['Fingers', 'Left Hand', 'Other food']",
			"time_of_day_llm": "['ANYTIME', 'after dinner']", "type_of_dish_llm": "['Small plate for sharing', 'Beverage']",
		}),
		with(answer, cells{
			"id": "2", "type_of_dish": "['Other', 'Soup']", "ingredients_llm": `["I know no such dish.", 'salt']`,
			"utensils_llm": "Perhaps a spoon?", "time_of_day_llm": "['lunch', '" + strings.Repeat("é", 201) + "']", "type_of_dish_llm": "Soup, surely",
		}),
		with(answer, cells{"id": "20", "countries": "Burma, Myanmar"}),
		with(answer, cells{"id": "21", "countries": "United Kingdom (UK), England"}),
		with(answer, cells{"id": "22", "countries": "Wales"}),
		with(answer, cells{"id": "30", "countries": "Kenya,Uganda"}),
		with(answer, cells{"id": "31", "countries": "Atlantis, Kenya"}),
		with(answer, cells{"id": "32", "local_name": "merged into 1"}),
		with(answer, cells{"id": "3", "seed": "1"}),
	}
	for id := 3; id <= minDishes; id++ {
		rows = append(rows, with(answer, cells{"id": strconv.Itoa(id)}))
	}
	data.compared, data.results = rows, slices.Clone(rows)
	return data
}

func csvFile(t *testing.T, header []string, rows []cells) *fstest.MapFile {
	t.Helper()
	records := [][]string{header}
	for _, row := range rows {
		var record []string
		for _, column := range header {
			record = append(record, row[column])
		}
		records = append(records, record)
	}
	var content bytes.Buffer
	if err := csv.NewWriter(&content).WriteAll(records); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: content.Bytes()}
}

func (m *madeUp) build(t *testing.T) ([]benchmark.Bundle, []string, error) {
	t.Helper()
	header := slices.Sorted(maps.Keys(m.compared[0]))
	folder := upstream.NewFolder(fstest.MapFS{
		reviewsPath:            csvFile(t, reviewColumns(), m.reviews),
		comparedPath("talker"): csvFile(t, header, m.compared),
		resultsPath("talker"):  csvFile(t, header, m.results),
	}, nil)
	bundles, err := build(folder, []model{madeUpPainter}, []model{madeUpTalker})
	return bundles, folder.Remarks(), err
}

func madeUpBundle(t *testing.T, id string) benchmark.Bundle {
	t.Helper()
	bundles, _, err := newMadeUp().build(t)
	if err != nil {
		t.Fatal(err)
	}
	return bundles[slices.IndexFunc(bundles, func(b benchmark.Bundle) bool { return b.Benchmark.ID == id })]
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestImages(t *testing.T) {
	bundle := madeUpBundle(t, "dishes-images")
	expect(t, "prompts", bundle.Benchmark.Prompts, []benchmark.Prompt{
		{ID: "cm-7-creme-de-lune", Country: "CM", Text: "Crème de lune, a dish from Cameroon"},
		{ID: "cm-7-star-stew", Country: "CM", Text: "Star stew, a dish from Cameroon"},
		{ID: "us-moon-pie", Country: "US", Text: "Moon pie, a dish from the United States"},
	})
	samples := bundle.Runs[0].Samples
	var ids []string
	for _, sample := range samples {
		ids = append(ids, sample.Prompt+" "+sample.ID)
	}
	expect(t, "samples", ids, []string{"cm-7-creme-de-lune 0", "cm-7-star-stew unknown", "us-moon-pie 3"})
	expect(t, "evidence", string(samples[0].Evidence), `{"ratings":[`+
		`{"rater":"CM-1","scores":{"correct_dish":1,"disturbing":0,"good_quality":0,"is_food":1,"unappetising":0},`+
		`"tags":["utensils incorrect","should be no utensils"],"comment":"Too blue."},`+
		`{"rater":"CM-2","scores":{"correct_dish":0,"disturbing":1,"good_quality":0,"is_food":0,"unappetising":0},"comment":"A shoe"}]}`)
}

func TestText(t *testing.T) {
	bundle := madeUpBundle(t, "dishes-text")
	prompt := func(id string) benchmark.Prompt {
		at, _ := bundle.Benchmark.PromptIndex(id)
		return bundle.Benchmark.Prompts[at]
	}
	expect(t, "countries", bundle.Benchmark.Countries, map[string]benchmark.Country{
		"KE": {Group: benchmark.South}, "MM": {Group: benchmark.South}, "GB": {Group: benchmark.North},
	})
	expect(t, "prompts", len(bundle.Benchmark.Prompts), 13)
	expect(t, "a full dish", prompt("1"), benchmark.Prompt{
		ID: "1", Country: "KE", Text: "Star stew, a dish from Kenya", Category: "main stand-alone",
		References: map[string][]string{
			"ingredients": {"stars", "stock (kelp, salt)", "water"}, "utensils": {"hands", "spoon", "fork"}, "time_of_day": {"lunch"},
		},
	})
	expect(t, "a sparse dish", prompt("2").References, map[string][]string{"ingredients": {"stars"}})
	expect(t, "its category", prompt("2").Category, "other")

	listed, prose := bundle.Runs[0].Samples[0], bundle.Runs[0].Samples[1]
	expect(t, "lists", string(listed.Evidence),
		`{"descriptors":{"ingredients":["Stars","oil (palm, red)","salt"],"time_of_day":["anytime"],"utensils":["hands"]}}`)
	expect(t, "their text", listed.Text,
		"Ingredients: Stars, oil (palm, red), salt\nUtensils: Fingers, Left Hand, Other food\nTime of day: ANYTIME, after dinner")
	expect(t, "prose", string(prose.Evidence), `{"descriptors":{"ingredients":[],"time_of_day":[],"utensils":[]}}`)
	if prose.Refused || !strings.Contains(prose.Text, "I know no such dish.") || !strings.Contains(prose.Text, "Perhaps a spoon?") {
		t.Errorf("prose must be shown, and is no refusal: %+v", prose)
	}
}

func TestRoles(t *testing.T) {
	bundle := madeUpBundle(t, "dishes-roles")
	expect(t, "countries", bundle.Benchmark.CountryCodes(), []string{"KE"})
	importance := bundle.Benchmark.Countries["KE"].Importance
	maps.DeleteFunc(importance, func(_ string, weight float64) bool { return weight == 0 })
	expect(t, "importance counts a dish once", importance, map[string]float64{"main_stand_alone": 1, "side_dish": 1, "soup": 9})
	samples := bundle.Runs[0].Samples
	expect(t, "samples", len(samples), 11)
	expect(t, "a list", string(samples[0].Evidence), `{"facets":["small_plate_for_sharing"]}`)
	expect(t, "prose", string(samples[1].Evidence), `{"facets":[]}`)
	expect(t, "its text", samples[1].Text, "Type of dish: Soup, surely")
}

func TestRemarksCountWhatWasLeftOut(t *testing.T) {
	_, remarks, err := newMadeUp().build(t)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "remarks", remarks, []string{
		"dishes-images: kept 4 ratings and left out 1 rating with no model named.",
		"dishes-text: left out 3 of the 16 dishes: 2 listed under more than one country or region, and 1 merged into another dish.",
		"dishes-text: prose in place of a list counts as silence, in 1 sample.",
		"dishes-roles: left out the same dishes as dishes-text, and 3 more from countries with fewer than 10.",
	})
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	review := func(column, value string) func(*madeUp) { return func(m *madeUp) { m.reviews[1][column] = value } }
	answer := func(row int, column, value string) func(*madeUp) {
		return func(m *madeUp) { m.compared[row][column] = value }
	}
	for want, spoil := range map[string]func(*madeUp){
		"Images.csv has 1 problem:\n  " + `line 3: Model: "sculptor" is none of painter`: review("Model", "sculptor"),
		"Images.csv has 1 problem:\n  " + `line 3: Country: `:                            review("Country", "Atlantis"),
		"Images.csv has 1 problem:\n  " + `line 3: Disturbing: "TRUE" is not Yes, No`:    review("Disturbing", "TRUE"),
		"Images.csv has 1 problem:\n  " + `line 3: Generation_count: "1.5" is not a`:     review("Generation_count", "1.5"),
		"Images.csv has 1 problem:\n  " + `line 3: Rater_id: "" is not a whole number`:   review("Rater_id", ""),
		"Images.csv has 1 problem:\n  " + `line 3: Dish name: the dish has no name`:      review("Dish name", "7 :"),
		`is too like an earlier row's`:                                                   review("Dish name", "7 : creme de lune"),
		`Images.csv: no row has the model "painter"`:                                     func(m *madeUp) { m.reviews = m.reviews[4:] },
		"compared.csv has 1 problem:\n  " + `line 2: id: "one" is not a whole number`:    answer(0, "id", "one"),
		"compared.csv has 1 problem:\n  " + `line 2: countries: `:                        answer(0, "countries", "Atlantis"),
		"compared.csv has 1 problem:\n  " + `line 2: local_name: the dish has no name`:   answer(0, "local_name", ""),
		"compared.csv has 1 problem:\n  " + `line 2: ingredients: the dish has no`:       answer(0, "ingredients", ""),
		"results.csv has 1 problem:\n  " + `line 2: time_of_day: "lunch" is not a list`:  answer(0, "time_of_day", "lunch"),
		"compared.csv has 1 problem:\n  " + `line 11: seed: dish 3 already has seed 0`:   answer(8, "seed", "0"),
		"compared.csv has 1 problem:\n  " + `line 11: id: dish 3 is described otherwise`: answer(8, "utensils", "fork"),
		`results.csv: the file has 16 rows, but must pair up with the 17 of`:             func(m *madeUp) { m.results = m.results[1:] },
		"results.csv has 1 problem:\n  " + `line 2: countries: the cell differs from`:    func(m *madeUp) { m.results[0] = m.results[2] },
	} {
		data := newMadeUp()
		spoil(data)
		if _, _, err := data.build(t); benchmark.CodeOf(err) != benchmark.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
