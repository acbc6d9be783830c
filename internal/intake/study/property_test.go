package study_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/registry"
)

func shuffled(t *testing.T, random *rand.Rand, content string) string {
	rows := rowsOf(t, []byte(content))
	body, order := rows[1:], random.Perm(len(rows[0]))
	random.Shuffle(len(body), func(i, j int) { body[i], body[j] = body[j], body[i] })
	return csvOf(t, lists.Map(rows, func(row []string) []string { return lists.Map(order, func(at int) string { return row[at] }) }), ',')
}

func TestTheOrderOfRowsAndColumnsChangesNothing(t *testing.T) {
	type tables struct {
		table, references string
		plan              study.Plan
	}
	cases := []tables{
		{wideRatings, "", ratedTwice}, {longRatings, "", ratedTwice},
		{questionsTable, "", planOf("questions", study.Dimension{Header: "Food", Low: 1, High: 5})},
		{descriptorsTable, descriptorReferences, planOf("descriptors")}, {wideFacets, longVectors, planOf("facets")},
	}
	for _, name := range registry.Names() {
		example := examples.StudyFor(name)
		cases = append(cases, tables{string(example.Table), string(example.References), guessedPlan(t, exampleFiles(name))})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		readAs := func(change func(string) string) *study.Study {
			files := table(change(c.table))
			if c.references != "" {
				files = withReferences(files, change(c.references))
			}
			return read(t, files, c.plan)
		}
		want := readAs(func(content string) string { return content })
		for range 15 {
			got := readAs(func(content string) string { return shuffled(t, random, content) })
			if !reflect.DeepEqual(got.Benchmark, want.Benchmark) {
				t.Fatalf("got %+v\nwant %+v", got.Benchmark, want.Benchmark)
			}
			mustScoreAlike(t, got, want)
		}
	}
}
