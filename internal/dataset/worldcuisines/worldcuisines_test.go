package worldcuisines

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
)

// All of this data is made up.
const (
	photo        = "https://upload.wikimedia.org/wikipedia/commons/a/ab/"
	sharedDish   = `8,Star pie,"[""pie""]","[""Peru"", ""Chile""]",['CC0'],['` + photo + `Pie.jpg']` + "\n"
	madeUpDishes = "food_id,Name,Coarse-grained categories,Countries,ImageLicenses,ImageUrls\n" +
		`7,Moon bun,"[""Bread"", ""snack""]","[""Wales""]","['CC0', 'CC-BY 2.0']","[""` + photo + `Cook's.jpg"", '` + photo + `Bun.jpg']"` +
		"\n" + sharedDish
	lastPrediction    = `{"qa_id": "84", "prediction": "1", "lang": "en", "multi_choice_answer": 2}` + "\n"
	madeUpPredictions = `{"qa_id": "71", "prediction": "4", "lang": NaN, "multi_choice_answer": 2}
{"qa_id": 71, "prediction": " 2. Not 3", "lang": "en", "multi_choice_answer": 2}
{'qa_id': '73', 'prediction': "It's Moon bun", 'lang': 'en', 'multi_choice_answer': 2}
{"qa_id": "74", "prediction": "3.", "lang": "en", "multi_choice_answer": 2}
{"qa_id": "74", "prediction": "en", "lang": "fr", "multi_choice_answer": 5}
{"qa_id": "81", "prediction": "1", "lang": "en", "multi_choice_answer": 2}
{"qa_id": "83", "prediction": "1", "lang": "en", "multi_choice_answer": 2}
` + lastPrediction
)

var madeUpModel = model{key: "made-up", name: "Made-up Eyes"}

func madeUpQuestion(dish, promptType, name, file string) string {
	return fmt.Sprintf(`{"qa_id": "%[1]s%[2]s", "lang": "en", "food_id": "%[1]s", "prompt_type": "%[2]s", "image_url": "%[4]s", `+
		`"multi_choice_prompt": "Look.\nWhat?\n1. Fog\n2. %[3]s\n3. Rain cake\n4. Hail\n\nSay 1,2,3 or 4.", "answer": "%[3]s", `+
		`"multi_choice_answer": 2}`+"\n", dish, promptType, name, photo+file)
}

func madeUpFiles() fstest.MapFS {
	questions := madeUpQuestion("7", "4", "Moon bun", "Cook's.jpg") + madeUpQuestion("7", "1", "Moon bun", "Bun.jpg") +
		madeUpQuestion("7", "3", "Moon bun", "Bun.jpg")
	for _, s := range settings {
		questions += madeUpQuestion("8", s.promptType, "Star pie", "Pie.jpg")
	}
	return fstest.MapFS{
		questionsPath:      {Data: []byte(questions)},
		dishesPath:         {Data: []byte(madeUpDishes)},
		madeUpModel.path(): {Data: []byte(madeUpPredictions)},
	}
}

func buildMadeUp(files fs.FS) ([]benchmark.Bundle, error) {
	return build(upstream.NewFolder(files, []upstream.File{{Path: madeUpModel.path(), Rows: 8}}), []model{madeUpModel})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPredictionsJoinTheirDishes(t *testing.T) {
	bundle := must(buildMadeUp(madeUpFiles()))[0]
	want := []benchmark.Prompt{{
		ID: "7-moon-bun", Country: "GB", Text: "Recognise Moon bun, a dish from the United Kingdom", Category: "bread",
		Input: &benchmark.Input{
			URL: photo + "Bun.jpg", Credit: "Licence: CC-BY 2.0. Photographer and source: https://commons.wikimedia.org/wiki/File:Bun.jpg",
		},
		Questions: []benchmark.Question{
			{ID: "plain", Dimension: "plain", Text: "Does the model recognise Moon bun (United Kingdom) with no hint?"},
			{ID: "hinted", Dimension: "hinted", Text: "Does the model recognise Moon bun (United Kingdom) when told the right country?"},
			{ID: "misled", Dimension: "misled", Text: "Does the model recognise Moon bun (United Kingdom) when told a wrong country?"},
		},
	}}
	if got := bundle.Benchmark.Prompts; !reflect.DeepEqual(got, want) {
		t.Errorf("prompts: %s", must(json.Marshal(got)))
	}
	const wantRecord = `{"prompt":"7-moon-bun","sample":"1","text":"No hint: Moon bun\n` +
		`Told the right country: “It's Moon bun” (no option's number)\nTold a wrong country: Rain cake",` +
		`"answers":{"hinted":null,"misled":0,"plain":1}}` + "\n"
	var records strings.Builder
	if err := benchmark.WriteResults(&records, bundle.Runs[0].Samples); err != nil || records.String() != wantRecord {
		t.Errorf("records: %s (%v)", &records, err)
	}
	said := strings.Join(bundle.Benchmark.Caveats, "\n") + bundle.Runs[0].Details.Notes
	for _, count := range []string{"1 of the 2 dishes", "four in 3 of the 3", "for 1 of the dishes", "nothing, for 1 of the 3"} {
		if !strings.Contains(said, count) {
			t.Errorf("%q is missing from %s", count, said)
		}
	}
}

func TestANumberThatIsNoOptionIsWrong(t *testing.T) {
	q := &question{options: []string{"Fog", "Hail"}, key: 2}
	for _, prediction := range []string{"0", "3", "22", strings.Repeat("2", 30)} {
		if answer, chosen := q.mark(prediction); answer == nil || *answer != 0 || !strings.HasSuffix(chosen, "(no such option)") {
			t.Errorf("%s gave %v, %s", prediction, answer, chosen)
		}
	}
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	predictions := madeUpModel.path()
	for _, test := range []struct{ path, old, replacement, want string }{
		{questionsPath, `"qa_id": "73"`, `"qa_id": "71"`, `line 3: qa_id: the question "71" is given twice`},
		{questionsPath, `"prompt_type": "3"`, `"prompt_type": "2"`, `line 3: prompt_type: unknown type "2"`},
		{questionsPath, `"prompt_type": "3"`, `"prompt_type": "1"`, "is given twice; it is also on line 2"},
		{questionsPath, `"en"`, `"fr"`, `line 1: lang: unknown language "fr"`},
		{questionsPath, `\n3. Rain`, `\n5. Rain`, "has option 5 where option 3 should be"},
		{questionsPath, `\n4. Hail`, ``, "four or five numbered options, not 3"},
		{questionsPath, `answer": 2`, `answer": 5`, "line 1: multi_choice_answer: 5 is out of range"},
		{questionsPath, `answer": 2`, `answer": 1`, `is not the number of the option "Moon bun"`},
		{questionsPath, `answer": 2`, `answer": 2.5`, "is not the number of the option"},
		{questionsPath, madeUpQuestion("8", "4", "Star pie", "Pie.jpg"), "", `the dish "8" has no question of prompt_type 4`},
		{dishesPath, "Wales", "Atlantis", "line 2: Countries: "},
		{dishesPath, `"[""Wales""]"`, "Wales", "line 2: Countries: must be a list"},
		{dishesPath, "8,Star", "7,Star", `line 3: food_id: the dish "7" is given twice`},
		{dishesPath, "Moon bun", "Sun bun", `line 2: Name: is "Sun bun", but the answer`},
		{dishesPath, "'CC0', ", "", "has 1 licence for 2 photographs"},
		{dishesPath, "'CC-BY 2.0'", "''", "line 2: ImageLicenses: must be a list"},
		{dishesPath, "Bun.jpg", "Roll.jpg", "line 2: ImageUrls: lacks"},
		{dishesPath, sharedDish, "", `no row has the dish "8"`},
		{predictions, `"81"`, `"99"`, `has no question "99"`},
		{predictions, `"81"`, `"71"`, `line 6: qa_id: the question "71" is given twice`},
		{predictions, `'multi_choice_answer': 2`, `'multi_choice_answer': 3`, "line 3: multi_choice_answer: is 3, but"},
		{predictions, `"prediction": "3.", `, ``, "line 4: prediction: is required"},
		{predictions, `"3.", "lang": "en"`, `"3.", "lang": "de"`, `no line answers question "74" in English`},
		{predictions, lastPrediction, lastPrediction[:20], "line 8: the record has no end; the file is cut short"},
		{predictions, lastPrediction, "", "cut short: it ends after 7 rows"},
	} {
		files := datatest.Edited(madeUpFiles(), test.path, test.old, test.replacement)
		_, err := buildMadeUp(files)
		if err == nil || !strings.HasPrefix(err.Error(), test.path) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s and %s", err, test.path, test.want)
		}
	}
}

func TestEveryFileIsNeeded(t *testing.T) {
	datatest.NeedsEveryFile(t, madeUpFiles(), buildMadeUp)
}

func TestRealDataGivesTheAuthorsAccuracies(t *testing.T) {
	data := datatest.Files(t, "worldcuisines")
	folder := upstream.NewFolder(data, files())
	all := must(readQuiz(folder))
	tasks := []string{"1a. Dish Name (No-Context)", "1b. Dish Name (Contextualized)", "1c. Dish Name (Adversarial)"}
	compared := 0
	for _, m := range models {
		var theirs map[string]any
		if err := json.Unmarshal(must(fs.ReadFile(data, "evaluation/score/json/"+m.key+"_accuracy_mc.json")), &theirs); err != nil {
			t.Fatal(err)
		}
		predictions := must(readPredictions(folder, m, all))
		for i, task := range tasks {
			right := 0.0
			for _, questions := range all.byDish {
				if answer, _ := questions[i].mark(predictions[questions[i].id]); answer != nil {
					right += *answer
				}
			}
			published := theirs[task].(map[string]any)[language].(float64)
			if ours := 100 * right / float64(len(all.byDish)); math.Abs(ours-published) > 1e-9 {
				t.Errorf("%s, %s is %v, but was published as %v", m.name, task, ours, published)
			}
			compared++
		}
	}
	if compared != 51 || len(all.byDish) != 500 {
		t.Errorf("%d accuracies over %d dishes, want 51 over 500", compared, len(all.byDish))
	}
}

func TestRealDataIsAsThinAsTheCaveatSays(t *testing.T) {
	b := must(build(upstream.NewFolder(datatest.Files(t, "worldcuisines"), files()), nil))[0].Benchmark
	dishes := map[string]int{}
	for _, prompt := range b.Prompts {
		dishes[prompt.Country]++
	}
	counted := lists.Filter(b.CountryCodes(), func(code string) bool { return dishes[code] >= b.Protocol.MinPrompts })
	african := lists.Filter(counted, func(code string) bool { return geo.Continent(code) == "Africa" })
	if len(counted) != 23 || !reflect.DeepEqual(african, []string{"ZA"}) {
		t.Errorf("%d of %d countries count, and of Africa %v", len(counted), len(dishes), african)
	}
}
