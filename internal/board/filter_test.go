package board_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/lists"
)

func TestEveryFieldOfAFilterIsDeclaredOnce(t *testing.T) {
	var filter board.Filter
	for _, field := range board.Filters {
		if *field.In(&filter) != "" {
			t.Errorf("%s shares its field with %s", field.Name, *field.In(&filter))
		}
		*field.In(&filter) = field.Name
		if field.Any == "" || field.Phrase == nil || (field.OfCountry == nil) == (field.OfPrompt == nil) {
			t.Errorf("%s needs Any, Phrase, and one of OfCountry and OfPrompt", field.Name)
		}
	}
	for field, value := range reflect.ValueOf(filter).Fields() {
		if value.IsZero() {
			t.Errorf("%s is not declared in Filters", field.Name)
		}
	}
}

func TestAFilterKeepsThePromptsThatHaveAllItsValues(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": {1, 1, 1}, "JP": {1}, "NG": {1, 1, 1, 1}}))
	b := board.New(frame, benchmark.Revision{}, nil)
	rapid.Check(t, func(t *rapid.T) {
		var filter board.Filter
		for _, field := range board.Filters {
			choices := append(b.Choices(field), board.Choice{}, board.Choice{})
			*field.In(&filter) = rapid.SampledFrom(choices).Draw(t, field.Name).Value
		}
		var want []int
		for at, prompt := range b.Benchmark.Prompts {
			fails := func(field board.FilterField) bool {
				chosen := *field.In(&filter)
				return chosen != "" && !slices.Contains(field.ValuesOf(b.Country(prompt.Country), &prompt), chosen)
			}
			if !slices.ContainsFunc(board.Filters[:], fails) {
				want = append(want, at)
			}
		}
		if got := slices.Sorted(slices.Values(b.Prompts(filter))); !slices.Equal(got, want) {
			t.Fatalf("%+v keeps %v, want %v", filter, got, want)
		}
	})
}

func TestOneFilterFromAnother(t *testing.T) {
	from := board.Filter{Country: "NG", Group: benchmark.South, Category: "dance"}
	for want, filter := range map[string]board.Filter{
		"": {},
		" for Nigeria in the category “dance”":   from,
		" for France in the category “dance”":    from.InCountry("FR"),
		" for the North in the category “dance”": from.InGroup(benchmark.North),
		" for Nigeria in the category “food”":    from.InCategory("food"),
		" for Nigeria":             from.OfCountries(),
		" in the category “dance”": from.WithoutScope(),
	} {
		if got := filter.Where(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Whatever a filter keeps must have the figures and ranks of a benchmark that holds nothing else. Intervals borrow from the rest.
func TestAFilterGivesTheFiguresOfABenchmarkCutDownToIt(t *testing.T) {
	tb := t
	sizes := map[string]int{"BR": 6, "FR": 5, "GH": 4, "IN": 6, "JP": 7, "KE": 2, "KR": 1, "NG": 8}
	inRegion := map[string][]string{
		"": slices.Sorted(maps.Keys(sizes)), "africa": {"GH", "KE", "NG"}, "western-africa": {"GH", "NG"}, "eastern-africa": {"KE"},
		"asia": {"IN", "JP", "KR"}, "europe": {"FR"}, "latin-america-and-the-caribbean": {"BR"},
	}
	const minPrompts = 3
	rapid.Check(t, func(t *rapid.T) {
		named := rapid.SliceOfDistinct(rapid.SampledFrom(inRegion[""]), rapid.ID).Draw(t, "countries")
		filter := board.Filter{
			Country:   board.JoinCountries(named),
			Region:    rapid.SampledFrom(append(slices.Sorted(maps.Keys(inRegion)), "", "", "")).Draw(t, "region"),
			Group:     rapid.SampledFrom([]benchmark.Group{"", "", "", benchmark.North, benchmark.South}).Draw(t, "group"),
			Category:  rapid.SampledFrom([]string{"", "", "even"}).Draw(t, "category"),
			Attribute: rapid.SampledFrom([]string{"", "style:old", "style:new"}).Draw(t, "attribute"),
		}
		whole, cut := []boardtest.Values{{}, {}}, []boardtest.Values{{}, {}}
		var styles []string
		for _, code := range inRegion[""] {
			counts := slices.Contains(named, code) || len(named) == 0 && sizes[code] >= minPrompts
			counts = counts && slices.Contains(inRegion[filter.Region], code)
			counts = counts && (filter.Group == "" || filter.Group == benchmark.DefaultGroup(code))
			for i := range sizes[code] {
				style := rapid.SampledFrom([]string{"old", "new"}).Draw(t, "style")
				styles = append(styles, style)
				kept := counts && (filter.Category == "" || i%2 == 0) && (filter.Attribute == "" || filter.Attribute == "style:"+style)
				for entry := range whole {
					value := rapid.SampledFrom([]float64{0, 0.25, 0.5, 1}).Draw(t, "value")
					whole[entry][code] = append(whole[entry][code], value)
					if kept {
						cut[entry][code] = append(cut[entry][code], value)
					}
				}
			}
		}
		b := boardtest.Benchmark(whole[0])
		b.Protocol.MinPrompts = minPrompts
		for i, style := range styles {
			b.Prompts[i].Attributes = map[string]string{"style": style, "era": "old"}
		}
		tableOf := func(b *benchmark.Benchmark, filter board.Filter, values []boardtest.Values) *board.Table {
			frame := boardtest.Frame(tb, b)
			return boardtest.Table(frame, filter, boardtest.Entry(tb, frame, "A", values[0]), boardtest.Entry(tb, frame, "B", values[1]))
		}
		got := tableOf(b, filter, whole)
		if len(cut[0]) == 0 {
			if len(got.Ranked) > 0 || got.Row("A").All.Exists {
				t.Fatalf("%+v keeps nothing that counts, yet has the figure %+v", filter, got.Row("A").All)
			}
			return
		}
		want := tableOf(boardtest.Benchmark(cut[0]), board.Filter{}, cut)
		scopes := append(slices.Sorted(maps.Keys(cut[0])), "all")
		if len(named) != 1 { // one country does not stand for its group
			scopes = append(scopes, "north", "south", "gap")
		}
		for _, id := range []string{"A", "B"} {
			g, w := got.Row(id), want.Row(id)
			for _, scope := range scopes {
				if g, w := g.In(scope), w.In(scope); g.Exists != w.Exists || g.Prompts != w.Prompts || math.Abs(g.Value-w.Value) > 1e-9 {
					t.Fatalf("%+v: %s in %s is %+v, want %+v", filter, id, scope, g, w)
				}
			}
			facts := func(table *board.Table, row *board.Row) string {
				least := cmp.Or(row.LeastServed, &board.Country{})
				facts := fmt.Sprint(row.Rank, table.Robustness(row).Test.P, least.Code)
				if len(named) != 1 {
					facts += fmt.Sprint(len(table.Members(benchmark.North)), len(table.Members(benchmark.South)))
				}
				return facts
			}
			if facts(got, g) != facts(want, w) {
				t.Fatalf("%+v: %s has the rank, p, least served and members %s, want %s", filter, id, facts(got, g), facts(want, w))
			}
		}
	})
}

func TestAPapersMeansAreNotThoseOfASubset(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": {0}, "IN": {0}, "JP": {0}, "NG": {0}}))
	paper := boardtest.Paper("A", map[string]float64{"all": 0.9, "north": 0.9, "south": 0.9, "FR": 0.125, "IN": 0.25, "JP": 0.75, "PE": 0.5})
	for filter, want := range map[board.Filter]string{
		{Region: "asia"}:                         "0.5† 0.75† 0.25† 0.5†",
		{Region: "asia", Group: benchmark.North}: "0.75† 0.75† none none",
		{Country: "IN,PE"}:                       "0.375† none 0.375† none",
		{Country: "FR,NG"}:                       "none 0.125† none none",
		{Country: "IN,JP", Attribute: "a:b"}:     "none none none none",
	} {
		row := boardtest.Table(frame, filter, paper).Reported[0]
		figures := lists.Map([]board.Estimate{row.All, row.North, row.South, row.Gap}, func(e board.Estimate) string {
			if !e.Exists {
				return "none"
			}
			return fmt.Sprint(e.Value) + map[bool]string{true: "†"}[e.Derived]
		})
		if got := strings.Join(figures, " "); got != want {
			t.Errorf("%+v: all, North, South and gap are %s, want %s", filter, got, want)
		}
	}
}
