package correction_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/correction"
	"cultureboard/internal/intake"
)

func sameAs(text, other string) benchmark.Correction {
	c := reference(benchmark.Same, "", "objects", text)
	c.SameAs = other
	return c
}

// withMeal is the example in which France's objects are a meal, which stands for bread and soup.
func withMeal(t *testing.T) *benchmark.Benchmark {
	t.Helper()
	b := example(t, "descriptors")
	b.StandsFor = map[string]map[string][]string{"objects": {"meal": {"bread", "soup"}, "loaf": {"bread"}}}
	b.Prompts[0].References["objects"] = []string{"Meal", "wine"}
	return b
}

func TestSameAsLeavesNoChainAndRefusesWhatItCannotMean(t *testing.T) {
	for _, c := range []struct {
		text, other, says string
		// gives is what then stands for other things than before.
		gives map[string][]string
	}{
		{"maggi", "stock cubes", "in the whole benchmark (Objects)", map[string][]string{"maggi": {"stock cubes"}}},
		{"supper", "MEAL", "as “MEAL” does", map[string][]string{"supper": {"bread", "soup"}}},
		{"Bread", "naan", "what “loaf”", map[string][]string{"Bread": {"naan"}, "loaf": {"naan"}, "meal": {"naan", "soup"}}},
		{"soup", "bread", "what “meal” stood for", map[string][]string{"soup": {"bread"}, "meal": {"bread"}}},
		{"LOAF", "bread", "Nothing changes", map[string][]string{}},
		{"bread", "loaf", "Nothing changes", map[string][]string{}},
		{"loaf", "cake", "stands for “bread” already", nil},
		{"soup", "meal", "which stands for more", nil},
	} {
		b := withMeal(t)
		after, effects, err := correction.Apply(b, []benchmark.Correction{sameAs(c.text, c.other)}, intake.DefaultLimits())
		if !reflect.DeepEqual(b, withMeal(t)) {
			t.Errorf("%s: the original was changed", c.text)
		}
		if c.gives == nil {
			if benchmark.CodeOf(err) != benchmark.Conflict || !strings.Contains(err.Error(), c.says) {
				t.Errorf("%s as %s: want a refusal that says %q, got %v", c.text, c.other, c.says, err)
			}
			continue
		}
		check(t, err)
		maps.Copy(b.StandsFor["objects"], c.gives)
		if !reflect.DeepEqual(after.StandsFor, b.StandsFor) || !strings.Contains(effects[0].Said, c.says) || effects[0].Everywhere != (len(c.gives) > 0) {
			t.Errorf("%s as %s: %+v, and %v", c.text, c.other, effects, after.StandsFor)
		}
	}
}

func TestWordingsThatWereMadeTheSameStaySo(t *testing.T) {
	wordings := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"meal", "loaf", "bread", "soup", "naan", "roti"}), 2, 2, rapid.ID)
	start := withMeal(t)
	rapid.Check(t, func(t *rapid.T) {
		b := start
		var made [][]string
		for _, pair := range rapid.SliceOfN(wordings, 1, 6).Draw(t, "pairs") {
			if next, _, err := correction.Apply(b, []benchmark.Correction{sameAs(pair[0], pair[1])}, intake.DefaultLimits()); err == nil {
				b, made = next, append(made, pair)
			}
		}
		replacer := b.Replacer()
		for _, pair := range made {
			one, other := replacer.Replace("objects", pair[:1]), replacer.Replace("objects", pair[1:])
			if !slices.Equal(slices.Sorted(slices.Values(one)), slices.Sorted(slices.Values(other))) {
				t.Fatalf("%q come to %q and %q", pair, one, other)
			}
		}
	})
}

func TestAListIsCorrectedAsItIsScored(t *testing.T) {
	for _, c := range []struct {
		verdict benchmark.Verdict
		text    string
		want    []string
	}{
		{benchmark.Wrong, "soup", []string{"bread", "wine"}},
		{benchmark.Wrong, "meal", []string{"wine"}},
		{benchmark.Belongs, "soup", []string{"Meal", "wine"}},
		{benchmark.Belongs, "loaf", []string{"Meal", "wine"}},
		{benchmark.Belongs, "cake", []string{"Meal", "wine", "cake"}},
	} {
		corrections := []benchmark.Correction{reference(c.verdict, "fr-dinner", "objects", c.text)}
		after, effects, err := correction.Apply(withMeal(t), corrections, intake.DefaultLimits())
		check(t, err)
		if got := after.Prompts[0].References["objects"]; !slices.Equal(got, c.want) {
			t.Errorf("%s %s: got %q, want %q. %s", c.text, c.verdict, got, c.want, effects[0].Said)
		}
	}
}

func TestOneCorrectionIsPreviewedOnTopOfThoseAccepted(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addEntry("descriptors", "Says loaf", `{"prompt": "fr-dinner", "descriptors": {"objects": ["loaf"]}}`+"\n"+
			`{"prompt": "ng-dinner", "descriptors": {"objects": ["loaf", "drum"]}}`)
		on := f.board("descriptors")
		// It is sent first and accepted last, and matters only because of the other.
		bread := f.propose(on, reference(benchmark.Belongs, "ng-dinner", "objects", "bread"))
		loaf := f.accept(on, sameAs("loaf", "bread"))
		if loaf.SameAs != "bread" {
			t.Fatalf("stored as %+v", loaf)
		}
		first, err := f.PreviewOne(t.Context(), on, loaf)
		check(t, err)
		second, err := f.PreviewOne(t.Context(), on, bread)
		check(t, err)
		if first.Others != 0 || second.Others != 1 || len(second.Effects) != 1 || !strings.HasPrefix(second.Effects[0].Said, "Adds") {
			t.Errorf("the previews are %+v and %+v", first, second)
		}
		if reflect.DeepEqual(figures(first.After), figures(on)) || !reflect.DeepEqual(figures(second.Before), figures(first.After)) {
			t.Error("the second preview should start where the first one leads")
		}

		rival := f.propose(on, sameAs("loaf", "cake"))
		_, err = f.PreviewOne(t.Context(), on, rival)
		wantCode(t, "previewing a second meaning", err, benchmark.Conflict)
		wantCode(t, "accepting a second meaning", f.Accept(t.Context(), on, rival, "ada"), benchmark.Conflict)

		check(t, f.Accept(t.Context(), on, bread, "ada"))
		check(t, f.Release(t.Context(), on, "2", "", "ada"))
		f.finishRelease()
		if released := figures(f.board("descriptors")); !reflect.DeepEqual(released, figures(second.After)) {
			t.Errorf("previewed\n%v\nreleased\n%v", figures(second.After), released)
		}
	})
}
