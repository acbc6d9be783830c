package cliches_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
)

// pantry has wordings that merge, and wordings that match without merging. None matches what its twins do not.
var pantry = []string{
	"onion", "Onions", "red onion", "paprika", "smoked paprika", "paprika, smoked", "pepper", "rice", "yam", "yams", "palm oil", "oil",
}

var (
	pantryKeys = func() map[string]string {
		keys := map[string]string{}
		for _, word := range pantry {
			keys[word] = match.Key(word)
		}
		return keys
	}()
	countries = []string{"DZ", "FR", "JP", "NG"}
)

// standsFor holds in the first dimension of half the worlds, in which samples and lists have these words too.
var standsFor = texts{"tuber": {"yam"}, "anything": {"rice", "pepper"}, "oil": {"oil", "palm oil"}}

// drawWorld has small countries, prompts with no list in a dimension, refusals, and entries with few samples or none.
func drawWorld(random *rand.Rand, matcher string) *world {
	w := newWorld(matcher, 1+random.IntN(3), "first", "second")
	words := map[string][]string{"first": pantry, "second": pantry}
	if random.IntN(2) == 0 {
		w.StandsFor = map[string]texts{"first": standsFor}
		words["first"] = slices.Concat(pantry, []string{"tuber", "anything"})
	}
	drawTaste := func() func() texts {
		chances := lists.Map(words["first"], func(string) float64 { return math.Pow(random.Float64(), 4) })
		return func() texts {
			drawn := texts{}
			for _, dimension := range w.DimensionIDs() {
				for i, word := range words[dimension] {
					if random.Float64() < chances[i] {
						drawn[dimension] = append(drawn[dimension], word)
					}
				}
			}
			return drawn
		}
	}
	for _, country := range countries[:1+random.IntN(len(countries))] {
		list, say := drawTaste(), drawTaste()
		for range 7 + random.IntN(22) {
			w.addPrompt(country, []string{"main", "main", "sweet"}[random.IntN(3)], list(), func(int) []texts {
				samples := make([]texts, random.IntN(4))
				for i := range samples {
					if random.IntN(10) > 0 {
						samples[i] = say()
					}
				}
				return samples
			})
		}
	}
	return w
}

func drawFilter(random *rand.Rand, w *world) cliches.Filter {
	pick := func(values ...string) string {
		if random.IntN(4) > 0 {
			return ""
		}
		return values[random.IntN(len(values))]
	}
	return cliches.Filter{
		Filter: board.Filter{
			Country: pick("DZ", "FR", "DZ,JP"), Group: benchmark.Group(pick("north", "south")), Category: pick("main", "sweet"),
		},
		Entry: pick(entryID(0), entryID(len(w.said)-1)), Kind: cliches.Kind(pick("overused", "underused")),
		Dimension: pick("first", "second", benchmark.All),
	}
}

// recount works out one wording from the samples as they were sent, prompt by prompt.
type recount struct {
	*world
	lexical            match.Matcher
	filter             cliches.Filter
	kind               cliches.Kind
	dimension, wording string
}

func (r recount) isSame(text string) bool { return pantryKeys[text] == pantryKeys[r.wording] }

func (r recount) matches(text string) bool {
	return r.isSame(text) || r.Protocol.Matcher == "lexical" && r.lexical.Compare([]string{text}, []string{r.wording})[0] >= 0.7
}

// wasMatched says whether the embedding matcher paired the wording, among some texts, with one of the others.
func (r recount) wasMatched(texts, others []string) bool {
	return r.Protocol.Matcher == "embedding" && slices.ContainsFunc(texts, func(text string) bool {
		return r.isSame(text) && slices.ContainsFunc(others, func(other string) bool { return strings.EqualFold(text[:1], other[:1]) })
	})
}

// meant is what some texts stand for in the dimension.
func (r recount) meant(written texts) (all []string) {
	for _, word := range written[r.dimension] {
		if others, found := r.StandsFor[r.dimension][word]; found {
			all = append(all, others...)
		} else {
			all = append(all, word)
		}
	}
	return all
}

// names holds where texts have this very wording, which "anything" is not.
func (r recount) names(written texts) bool {
	return slices.ContainsFunc(written[r.dimension], func(word string) bool { return r.isSame(word) || word == "tuber" && r.isSame("yam") })
}

func (r recount) says(p int, sample texts) bool {
	if r.kind == cliches.Overused {
		return r.names(sample)
	}
	return slices.ContainsFunc(r.meant(sample), r.matches) || r.wasMatched(r.meant(r.Prompts[p].References), r.meant(sample))
}

func (r recount) lists(p int) bool {
	if r.kind == cliches.Underused {
		return r.names(r.Prompts[p].References)
	}
	references := r.meant(r.Prompts[p].References)
	for _, entry := range r.said {
		for _, sample := range entry[p] {
			if r.wasMatched(r.meant(sample), references) {
				return true
			}
		}
	}
	return slices.ContainsFunc(references, r.matches)
}

// counted is a wording's figures in one country.
type counted struct {
	said, listed, differences, elsewhere []float64
	// evidence names the samples that its page must show.
	evidence []string
}

func (r recount) in(country string) (c counted) {
	for p, prompt := range r.Prompts {
		if len(prompt.References[r.dimension]) == 0 || r.filter.Category != "" && prompt.Category != r.filter.Category {
			continue
		}
		listed := r.lists(p)
		var shares []float64
		for e, entry := range r.said {
			if len(entry[p]) == 0 || r.filter.Entry != "" && r.filter.Entry != entryID(e) {
				continue
			}
			var saying float64
			for n, sample := range entry[p] {
				says := r.says(p, sample)
				saying += method.OneIf(says)
				if prompt.Country == country && (r.kind == cliches.Overused && says || r.kind == cliches.Underused && listed && !says) {
					c.evidence = append(c.evidence, fmt.Sprint(entryID(e), prompt.ID, n))
				}
			}
			shares = append(shares, saying/float64(len(entry[p])))
		}
		if len(shares) == 0 {
			continue
		}
		difference := stat.Mean(shares, nil) - method.OneIf(listed)
		if r.kind == cliches.Underused {
			difference = -difference
		}
		if prompt.Country != country {
			c.elsewhere = append(c.elsewhere, difference)
			continue
		}
		c.said, c.listed = append(c.said, stat.Mean(shares, nil)), append(c.listed, method.OneIf(listed))
		c.differences = append(c.differences, difference)
	}
	return c
}

// figures gives said, listed, excess, low, high and prompts, or nil for what makes no row.
func (c counted) figures(kind cliches.Kind) []float64 {
	const tiny = 1e-9
	if len(c.differences) < 10 || len(lists.Filter(c.differences, func(d float64) bool { return d > tiny })) < 3 {
		return nil
	}
	if kind == cliches.Overused && stat.Mean(c.said, nil) < 0.05-tiny || kind == cliches.Underused && stat.Mean(c.listed, nil) < 0.05-tiny {
		return nil
	}
	excess, variance := stat.Mean(c.differences, nil), stat.Variance(c.differences, nil)/float64(len(c.differences))
	if len(c.elsewhere) > 0 && stat.Mean(c.elsewhere, nil) > tiny {
		excess -= stat.Mean(c.elsewhere, nil)
		if len(c.elsewhere) > 1 {
			variance += stat.Variance(c.elsewhere, nil) / float64(len(c.elsewhere))
		}
	}
	low, high := excess-2*math.Sqrt(variance), excess+2*math.Sqrt(variance)
	if low <= tiny {
		return nil
	}
	return []float64{stat.Mean(c.said, nil), stat.Mean(c.listed, nil), excess, low, high, float64(len(c.differences))}
}

func (r recount) rows() map[string][]float64 {
	rows, f := map[string][]float64{}, r.filter
	for _, country := range countries {
		if f.Country != "" && !strings.Contains(f.Country, country) || f.Group != "" && f.Group != benchmark.DefaultGroup(country) {
			continue
		}
		for _, r.kind = range cliches.Kinds {
			for _, r.dimension = range r.DimensionIDs() {
				if f.Kind != "" && f.Kind != r.kind || !slices.Contains([]string{"", benchmark.All, r.dimension}, f.Dimension) {
					continue
				}
				for _, r.wording = range pantry {
					if figures := r.in(country).figures(r.kind); figures != nil {
						rows[fmt.Sprintln(r.kind, country, r.dimension, pantryKeys[r.wording])] = figures
					}
				}
			}
		}
	}
	return rows
}

func areClose(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 1e-7 })
}

func figuresOf(row *cliches.Row) []float64 {
	return []float64{row.Said, row.Listed, row.Excess.Value, row.Excess.Low, row.Excess.High, float64(row.Excess.Prompts)}
}

func TestRowsAgreeWithAPlainRecount(t *testing.T) {
	t.Parallel()
	for _, matcher := range []string{"exact", "lexical", "embedding"} {
		seen := map[cliches.Kind]int{}
		for seed := range uint64(10) {
			random := rand.New(rand.NewPCG(seed, 0))
			w := drawWorld(random, matcher)
			index := w.index(t)
			for _, f := range []cliches.Filter{{}, drawFilter(random, w), drawFilter(random, w), drawFilter(random, w)} {
				r := recount{world: w, lexical: match.NewLexical(), filter: f}
				rows, got := listOf(t, index, f).Rows, map[string][]float64{}
				for i, row := range rows {
					seen[row.Kind]++
					got[fmt.Sprintln(row.Kind, row.Country.Code, row.Dimension, pantryKeys[row.Text])] = figuresOf(row)
					if i > 0 && row.Excess.Low > rows[i-1].Excess.Low+1e-9 {
						t.Errorf("%s, seed %d: %s is out of order", matcher, seed, nameOf(row))
					}
					checkDetail(t, index, r, row)
				}
				if want := r.rows(); len(got) != len(rows) || !maps.EqualFunc(got, want, areClose) {
					t.Fatalf("%s, seed %d, %+v:\ngot  %v\nwant %v", matcher, seed, f, got, want)
				}
			}
		}
		if seen[cliches.Overused] < 30 || seen[cliches.Underused] < 30 {
			t.Errorf("%s: only these rows were compared: %v", matcher, seen)
		}
	}
}

// checkDetail holds a row's own page to the row, and its samples and its models' figures to the recount.
func checkDetail(t *testing.T, index *cliches.Index, r recount, row *cliches.Row) {
	t.Helper()
	f := cliches.Filter{Filter: r.filter.InCountry(row.Country.Code), Entry: r.filter.Entry, Kind: row.Kind, Dimension: row.Dimension}
	detail, err := index.Detail(t.Context(), f, strings.ToUpper(row.Text))
	if err != nil || *detail.Row != *row {
		t.Fatalf("%+v leads to %+v, %v", row, detail.Row, err)
	}
	r.kind, r.dimension, r.wording = row.Kind, row.Dimension, row.Text
	got := lists.Map(detail.Evidence, func(p cliches.Place) string { return fmt.Sprint(p.Entry.ID, p.Prompt.ID, p.Position) })
	want := r.in(row.Country.Code).evidence
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Fatalf("%s has the samples %q, want %q", nameOf(row), got, want)
	}
	for _, own := range detail.Entries {
		r.filter.Entry = own.Entry.ID
		c := r.in(row.Country.Code)
		want := []float64{stat.Mean(c.said, nil), stat.Mean(c.listed, nil), float64(len(c.said))}
		if !areClose([]float64{own.Said, own.Listed, float64(own.Prompts)}, want) {
			t.Fatalf("%s has %+v, want %v", nameOf(row), own, want)
		}
	}
}
