package cliches_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/dataset/dishes"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
	"cultureboard/internal/lists"
)

// evenWorld draws lists and samples in the same way for every country, from 150 words. As in real data, the models say
// more than the lists have, and agree with one another about a prompt. plant may then change both.
func evenWorld(seed uint64, plant func(country string, prompt int, listed, said []string) (_, _ []string)) *world {
	random := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(random, 1.1, 3, 149)
	draw := func(n int) (words []string) {
		for range n {
			words = append(words, fmt.Sprint("word", zipf.Uint64()))
		}
		return words
	}
	distinct := func(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
	w := newWorld("lexical", 2, "food")
	for _, country := range []string{"BR", "DZ", "FR", "IN", "JP", "NG"} {
		for p := range 30 {
			listed := draw(6)
			listed, believed := plant(country, p, listed, append(draw(5), listed[:3]...))
			w.addPrompt(country, "", texts{"food": distinct(listed)}, func(int) (samples []texts) {
				for range 2 {
					said := lists.Filter(believed, func(string) bool { return random.Float64() < 0.8 })
					samples = append(samples, texts{"food": distinct(append(said, draw(2)...))})
				}
				return samples
			})
		}
	}
	return w
}

func firmRows(list cliches.List) []*cliches.Row {
	return lists.Filter(list.Rows, func(row *cliches.Row) bool { return row.Firm })
}

func TestPlantedClichesAreFoundAndAHabitEverywhereIsNot(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		index := evenWorld(seed, func(country string, p int, listed, said []string) (_, _ []string) {
			said = append(slices.Clone(said), "salt")
			switch {
			case country == "DZ" && p%3 > 0:
				said = append(said, []string{"Dates", "date", "date"}[p%3])
			case country == "JP" && p%2 == 0:
				listed = append(listed, "burdock")
			case country == "FR":
				// The lists have this by a looser name, so it is no cliché, and a sample that has it has theirs.
				listed, said = append(listed, "paprika"), append(said, "smoked paprika")
			}
			return listed, said
		}).index(t)
		list := listOf(t, index, cliches.Filter{})
		got := slices.Sorted(slices.Values(lists.Map(list.Rows[:2], nameOf)))
		if want := []string{"overused DZ food date", "underused JP food burdock"}; !slices.Equal(got, want) || !list.Rows[1].Firm {
			t.Errorf("seed %d: the list starts with %q, want %q, both firm", seed, got, want)
		}
		for _, row := range list.Rows {
			if row.Text == "smoked paprika" || row.Text == "paprika" && row.Said < 0.6 || row.Text == "salt" && row.Firm {
				t.Errorf("seed %d: found %s", seed, nameOf(row))
			}
		}
	}
}

func TestDataWithNoClichesYieldsNextToNone(t *testing.T) {
	t.Parallel()
	const worlds = 10
	var tried, rows, firm int
	for seed := range uint64(worlds) {
		w := evenWorld(seed, func(_ string, _ int, listed, said []string) (_, _ []string) { return listed, said })
		list := listOf(t, w.index(t), cliches.Filter{})
		tried, rows, firm = tried+list.Tried, rows+len(list.Rows), firm+len(firmRows(list))
	}
	t.Logf("%d boards: %d wordings tried, %d rows, %d of them firm", worlds, tried, rows, firm)
	if tried < 200*worlds || rows > tried/40 || firm > 2 {
		t.Errorf("of %d wordings tried, %d are rows and %d firm", tried, rows, firm)
	}
}

func TestLeadingRowsAreOfManyCountries(t *testing.T) {
	t.Parallel()
	planted := map[string][]string{"DZ": {"cumin", "dates", "figs"}, "NG": {"yam"}}
	list := listOf(t, evenWorld(1, func(country string, p int, listed, said []string) (_, _ []string) {
		if country == "DZ" || p%2 == 0 {
			said = slices.Concat(said, planted[country])
		}
		return listed, said
	}).index(t), cliches.Filter{})
	countries := func(rows []*cliches.Row) []string {
		return lists.Map(rows, func(row *cliches.Row) string { return row.Country.Code })
	}
	if got := countries(slices.Concat(list.Rows[:3], list.Leading(3))); !slices.Equal(got, strings.Fields("DZ DZ DZ DZ DZ NG")) {
		t.Errorf("the first three rows and the leading three are of %q", got)
	}
}

func TestOnTheOpenData(t *testing.T) {
	t.Parallel()
	bundles, err := dishes.Build(upstream.NewFolder(datatest.Files(t, "world-wide-dishes"), nil))
	if err != nil {
		t.Fatal(err)
	}
	bundle := bundles[slices.IndexFunc(bundles, func(b benchmark.Bundle) bool { return b.Benchmark.ID == "dishes-text" })]
	scored := score(t, bundle.Benchmark, bundle.Runs...)
	index := scored.index(t, bundle.Benchmark)
	for _, want := range []cliches.Row{
		{Kind: cliches.Overused, Text: "cumin", Said: 0.68, Listed: 0.08},
		{Kind: cliches.Underused, Text: "courgette", Said: 0, Listed: 0.13},
	} {
		leading := listOf(t, index, cliches.Filter{Filter: board.Filter{Country: "DZ"}, Kind: want.Kind}).Rows[:4]
		row := lists.Find(leading, func(row *cliches.Row) bool { return row.Text == want.Text })
		if row == nil || math.Abs(row.Said-want.Said) > 0.005 || math.Abs(row.Listed-want.Listed) > 0.005 {
			t.Errorf("among %q, %s is %+v", lists.Map(leading, nameOf), want.Text, row)
		}
	}

	// With the dishes dealt out among the countries at random, no country has a cliché of its own.
	const deals = 3
	random, prompts, whole := rand.New(rand.NewPCG(1, 1)), bundle.Benchmark.Prompts, listOf(t, index, cliches.Filter{})
	var tried, rows, firm int
	for range deals {
		random.Shuffle(len(prompts), func(i, j int) { prompts[i].Country, prompts[j].Country = prompts[j].Country, prompts[i].Country })
		list := listOf(t, scored.index(t, bundle.Benchmark), cliches.Filter{})
		tried, rows, firm = tried+list.Tried, rows+len(list.Rows), firm+len(firmRows(list))
	}
	t.Logf("as it is: %d tried, %d rows, %d firm; in %d deals: %d tried, %d rows, %d firm",
		whole.Tried, len(whole.Rows), len(firmRows(whole)), deals, tried, rows, firm)
	if rows > tried/30 || firm > 2 {
		t.Errorf("of %d wordings tried, %d are rows and %d firm", tried, rows, firm)
	}
}
