package dishes

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

func comparedPath(key string) string {
	return "llm_probing/results/" + key + "_dish_info_cleaned_compared.csv"
}
func resultsPath(key string) string {
	return "llm_probing/results/" + key + "_dish_info_cleaned_results.csv"
}

// probe is the authors' questioning of language models about dishes.
type probe struct {
	models []model
	// dishes holds every dish by its id, those left out too; answers are only for the kept ones.
	dishes  map[string]dish
	answers map[model][]answer
}

// answer is one model's replies about one dish, under one seed.
type answer struct {
	dish, seed                          string
	ingredients, utensils, times, roles reply
}

func readProbe(folder *upstream.Folder, models []model) (*probe, error) {
	p := &probe{models: models, dishes: map[string]dish{}, answers: map[model][]answer{}}
	for _, m := range models {
		if err := p.readModel(folder, m); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *probe) readModel(folder *upstream.Folder, m model) error {
	compared, results, err := readPairedTables(folder, m)
	if err != nil {
		return err
	}
	lines := map[[2]string]int{}
	for i, row := range compared {
		a := readAnswer(row, results[i])
		d := readDish(a.dish, row, results[i])
		key := [2]string{a.dish, a.seed}
		earlier, seen := p.dishes[a.dish]
		switch {
		case folder.Err() != nil:
			return folder.Err()
		case lines[key] > 0:
			row.Field("seed").Fail("dish %s already has seed %s, on line %d", a.dish, a.seed, lines[key])
		case seen && !reflect.DeepEqual(earlier, d):
			row.Field("id").Fail("dish %s is described otherwise here, or on line %d of %s, than in an earlier row",
				a.dish, results[i].Line(), resultsPath(m.key))
		}
		lines[key] = row.Line()
		p.dishes[a.dish] = d
		if d.omission == kept {
			p.answers[m] = append(p.answers[m], a)
		}
	}
	return folder.Err()
}

// readPairedTables reads a model's two files. The results file has no ids: its rows pair with the other's by position,
// which the columns that they share confirm.
func readPairedTables(folder *upstream.Folder, m model) (compared, results []*record.Value, err error) {
	compared, err = folder.Table(comparedPath(m.key), "countries", "country_llm", "ingredients_union",
		"id", "seed", "local_name", "ingredients", "ingredients_llm")
	if err != nil {
		return nil, nil, err
	}
	results, err = folder.Table(resultsPath(m.key), "countries", "country_llm", "ingredients_union",
		"utensils", "utensils_llm", "time_of_day", "time_of_day_llm", "type_of_dish", "type_of_dish_llm")
	if err != nil {
		return nil, nil, err
	}
	if len(results) != len(compared) {
		return nil, nil, benchmark.Errorf(benchmark.Invalid, "%s: the file has %s, but must pair up with the %s of %s",
			resultsPath(m.key), text.Count(len(results), "row"), text.Number(len(compared)), comparedPath(m.key))
	}
	for i, row := range results {
		for _, column := range []string{"countries", "country_llm", "ingredients_union"} {
			if text.Fold(row.Field(column).Raw()) != text.Fold(compared[i].Field(column).Raw()) {
				row.Field(column).Fail("the cell differs from the one on line %d of %s; the two files must pair up row by row",
					compared[i].Line(), comparedPath(m.key))
				return nil, nil, folder.Err()
			}
		}
	}
	return compared, results, nil
}

func readAnswer(compared, results *record.Value) answer {
	return answer{
		dish:        wholeNumber(compared.Field("id")),
		seed:        wholeNumber(compared.Field("seed")),
		ingredients: readReply(compared.Field("ingredients_llm").Prose()),
		utensils:    readReply(results.Field("utensils_llm").Prose()),
		times:       readReply(results.Field("time_of_day_llm").Prose()),
		roles:       readReply(results.Field("type_of_dish_llm").Prose()),
	}
}

func (p *probe) keptDishes() []dish {
	return slices.DeleteFunc(slices.Collect(maps.Values(p.dishes)), func(d dish) bool { return d.omission != kept })
}

// leftOut is a phrase that counts the dishes left out, and says why.
func (p *probe) leftOut() string {
	count := map[omission]int{}
	for _, d := range p.dishes {
		count[d.omission]++
	}
	return fmt.Sprintf("%d of the %d dishes: %d listed under more than one country or region, and %d merged into another dish",
		count[severalPlaces]+count[merged], len(p.dishes), count[severalPlaces], count[merged])
}

// probeRuns makes a run for each model, of its answers about the benchmark's dishes.
func probeRuns[E any](p *probe, b *benchmark.Benchmark, describe func(answer) (text string, evidence E)) ([]benchmark.Run, error) {
	var runs []benchmark.Run
	for _, m := range p.models {
		run := benchmark.Run{Details: m.details("The model's own lists",
			"The World Wide Dishes authors asked the questions, naming each dish and its country, "+
				"and had a language model tidy the format of the answers.")}
		for _, a := range p.answers[m] {
			if _, asked := b.PromptIndex(a.dish); !asked {
				continue
			}
			text, evidence := describe(a)
			sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: a.dish, ID: a.seed, Text: text}, evidence)
			if err != nil {
				return nil, err
			}
			run.Samples = append(run.Samples, sample)
		}
		runs = append(runs, run)
	}
	return runs, nil
}
