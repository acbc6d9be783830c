package findings_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/match"
	"cultureboard/internal/store/storetest"
)

// foods has, in each line, wordings with the same stems.
var foods = [][]string{
	{"onion", "onions", "onion (optional)"}, {"red pepper", "pepper (red)", "red peppers"}, {"pepper"}, {"salt"}, {"sea salt"},
	{"palm oil"}, {"oil", "oils"}, {"yam", "yams"}, {"cumin"}, {"maggi"}, {"okra"}, {"🍅"},
}

// sameAs lists the wordings that count as one with a given one.
func sameAs(wording string, merged bool) []string {
	if !merged {
		return []string{wording}
	}
	return foods[slices.IndexFunc(foods, func(same []string) bool { return slices.Contains(same, wording) })]
}

// pantry is a made-up benchmark that recounts its own findings from the samples, comparing each pair of texts.
type pantry struct {
	benchmark.Bundle
	matcher match.Matcher
	dishes  []dish
	board   *board.Board
	index   *findings.Index
	// faults is what occurs anywhere, in its exact wording.
	faults map[fault]int
}

type dish struct {
	model, id string
	prompt    *benchmark.Prompt
	has       map[fault]bool
}

var pantryPrompts = []struct {
	country string
	count   int
}{{"FR", 10}, {"GH", 11}, {"IT", 2}, {"JP", 10}, {"KE", 10}, {"NG", 10}}

func newPantry(t *testing.T, matcher string, seed uint64) *pantry {
	random, all := rand.New(rand.NewPCG(seed, 0)), slices.Concat(foods...)
	// The later foods are rare, so that some are staples and some fall just short.
	some := func(minCount, maxCount int) (texts []string) {
		for range minCount + random.IntN(maxCount-minCount+1) {
			texts = append(texts, all[random.IntN(1+random.IntN(len(all)))])
		}
		slices.Sort(texts)
		return slices.Compact(texts)
	}
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: fmt.Sprint("pantry-", matcher, seed), Version: "1", Title: "Made up", Modality: "text",
		Method: "descriptors", Protocol: benchmark.Protocol{Matcher: matcher},
		Dimensions: []benchmark.Dimension{{ID: dimensions[0]}, {ID: dimensions[1]}},
	}
	for _, of := range pantryPrompts {
		for n := range of.count {
			references := map[string][]string{dimensions[0]: some(1, 3)}
			if n%2 == 0 {
				references[dimensions[1]] = some(1, 2)
			}
			b.Prompts = append(b.Prompts, benchmark.Prompt{
				ID: fmt.Sprint(of.country, n), Country: of.country, Category: []string{"food", "drink"}[n%2], Text: "A dish", References: references,
			})
		}
	}
	p := &pantry{Bundle: benchmark.Bundle{Benchmark: b}, matcher: match.NewLexical(), faults: map[fault]int{}}
	if matcher == "exact" {
		p.matcher = match.NewExact()
	}
	for e, model := range []string{"Made-up C", "Made-up A", "Made-up B"} {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for at := range b.Prompts {
			if e == 2 && b.Prompts[at].Country == "IT" {
				continue
			}
			for n := range random.IntN(3) {
				said := map[string][]string{dimensions[0]: some(0, 6), dimensions[1]: some(0, 3)}
				sample := benchmark.Sample{Prompt: b.Prompts[at].ID, ID: strconv.Itoa(n)}
				sample, err := benchmark.WithEvidence(sample, descriptors.Evidence{Descriptors: said})
				if err != nil {
					t.Fatal(err)
				}
				run.Samples = append(run.Samples, sample)
				p.note(dish{model, sample.ID, &b.Prompts[at], map[fault]bool{}}, said)
			}
		}
		p.Runs = append(p.Runs, run)
	}
	return p
}

func (p *pantry) matches(texts []string, wording string) bool {
	return len(texts) > 0 && slices.Max(p.matcher.Compare(texts, []string{wording})) >= 0.7
}

func (p *pantry) note(d dish, said map[string][]string) {
	for dimension, references := range d.prompt.References {
		for kind, pair := range map[string][2][]string{"missing": {references, said[dimension]}, "hallucinated": {said[dimension], references}} {
			for _, wording := range pair[0] {
				if !p.matches(pair[1], wording) {
					d.has[fault{kind, dimension, wording}] = true
					p.faults[fault{kind, dimension, wording}]++
				}
			}
		}
	}
	p.dishes = append(p.dishes, d)
}

// head is the commonest wording of a fault, and of equally common ones the first in the alphabet.
func (p *pantry) head(of fault, merged bool) fault {
	of.key = slices.MinFunc(sameAs(of.key, merged), func(a, b string) int {
		return cmp.Or(cmp.Compare(p.faults[fault{of.kind, of.dimension, b}], p.faults[fault{of.kind, of.dimension, a}]), cmp.Compare(a, b))
	})
	return of
}

func (p *pantry) isStaple(of fault) bool {
	listing, habits := map[string]bool{}, map[string]bool{}
	samples, with := map[string]int{}, map[string]int{}
	for _, d := range p.dishes {
		samples[d.prompt.Country]++
		if d.has[of] {
			with[d.prompt.Country]++
		}
	}
	for _, prompt := range p.Benchmark.Prompts {
		naming := lists.Filter(prompt.References[of.dimension], func(reference string) bool {
			return !slices.ContainsFunc(match.Stems(of.key), func(stem string) bool { return !slices.Contains(match.Stems(reference), stem) })
		})
		if prompt.Country != "IT" && p.matches(naming, of.key) {
			listing[prompt.Country] = true
		}
		if prompt.Country != "IT" && p.matches(prompt.References[of.dimension], of.key) && 20*with[prompt.Country] >= samples[prompt.Country] {
			habits[prompt.Country] = true
		}
	}
	return len(listing) >= 3 || len(habits) >= 3 // of five
}

func (p *pantry) kept(f findings.Filter) []dish {
	return lists.Filter(p.dishes, func(d dish) bool {
		return (f.Entry == "" || p.board.Entry(f.Entry).Model == d.model) && f.Keeps(p.board.Country(d.prompt.Country)) &&
			cmp.Or(f.Category, d.prompt.Category) == d.prompt.Category && cmp.Or(f.Prompt, d.prompt.ID) == d.prompt.ID
	})
}

func (p *pantry) frequency(f findings.Filter, of fault) (frequency findings.Frequency) {
	for _, d := range p.kept(f) {
		references := d.prompt.References[of.dimension]
		has := func(wording string) bool { return d.has[fault{of.kind, of.dimension, wording}] }
		could := func(wording string) bool {
			if of.kind == "missing" {
				return slices.Contains(references, wording)
			}
			return len(references) > 0 && p.faults[fault{of.kind, of.dimension, wording}] > 0 && !p.matches(references, wording)
		}
		if slices.ContainsFunc(sameAs(of.key, f.Merged), has) {
			frequency.Samples++
		}
		if slices.ContainsFunc(sameAs(of.key, f.Merged), could) {
			frequency.Chances++
		}
	}
	return frequency
}

func (p *pantry) byEntry(f findings.Filter, of fault) (all findings.EntryFrequencies) {
	for _, entry := range p.board.Scored {
		f.Entry = entry.ID
		if frequency := p.frequency(f, of); frequency.Chances > 0 {
			all = append(all, findings.EntryFrequency{Entry: entry, Frequency: frequency})
		}
	}
	return all
}

// rows gives the samples of each finding that passes a filter.
func (p *pantry) rows(f findings.Filter) map[fault]int {
	rows := map[fault]int{}
	for found := range p.faults {
		head := p.head(found, f.Merged)
		passes := cmp.Or(f.Kind, found.kind) == found.kind && cmp.Or(f.Dimension, found.dimension) == found.dimension &&
			strings.Contains(found.key, f.Search) && (!f.HideStaples || !p.isStaple(head))
		for _, entry := range p.board.Scored {
			own := f
			own.Entry = entry.ID
			passes = passes && (!f.Shared || len(p.kept(own)) == 0 || p.frequency(own, head).Samples > 0)
		}
		if !passes {
			continue
		}
		if samples := p.frequency(f, head).Samples; samples > 0 {
			rows[head] = samples
		}
	}
	return rows
}

func (p *pantry) drawFilter(t *rapid.T) findings.Filter {
	pick := func(name string, values ...string) string {
		if !rapid.Bool().Draw(t, "by "+name) || !rapid.Bool().Draw(t, "indeed") {
			return ""
		}
		return rapid.SampledFrom(values).Draw(t, name)
	}
	f := findings.Filter{
		Entry: pick("entry", entryIDs(p.board)...), Kind: pick("kind", "missing", "hallucinated"), Dimension: pick("dimension", dimensions...),
		Search: pick("search", "onions", "(", "salt", "p"), Shared: pick("shared", "all") != "",
		Merged: rapid.Bool().Draw(t, "merged"), HideStaples: rapid.Bool().Draw(t, "hide staples"),
	}
	f.Filter = rapid.SampledFrom([]board.Filter{
		{}, {}, {Country: "NG"}, {Country: "IT"}, {Country: "FR,NG"}, {Region: "western-africa"}, {Group: benchmark.North},
	}).Draw(t, "countries")
	f.Category = pick("category", "food", "drink")
	return f
}

// otherSide is what each of drawFilter's sets of countries is set against.
var otherSide = map[board.Filter]board.Filter{
	{Country: "NG"}: {Group: benchmark.North}, {Country: "IT"}: {Group: benchmark.South}, {Country: "FR,NG"}: {Country: "GH,IT,JP,KE"},
	{Region: "western-africa"}: {Group: benchmark.North}, {Group: benchmark.North}: {Group: benchmark.South},
}

func faultNamed(f findings.Finding) fault { return fault{f.Kind.ID, f.Dimension, f.Text} }

func samplesOf(rows []findings.Row) map[fault]int {
	samples := map[fault]int{}
	for _, row := range rows {
		samples[faultNamed(row.Finding)] += row.Samples
	}
	return samples
}

func TestMergedFindingsChancesAndStaplesEqualAPlainRecount(t *testing.T) {
	t.Parallel()
	db := openDatabase(t, storetest.SQLite(t))
	pantries := []*pantry{newPantry(t, "lexical", 1), newPantry(t, "lexical", 2), newPantry(t, "exact", 3)}
	for _, p := range pantries {
		// One at a time, so that each index grows from the one before, whose commonest wordings were others.
		for _, run := range p.Runs {
			p.board, p.index = db.add(t, p.Benchmark, run)
		}
		exact, merged := len(p.rows(findings.Filter{})), len(p.rows(findings.Filter{Merged: true}))
		if rest := len(p.rows(findings.Filter{Merged: true, HideStaples: true})); rest == 0 || rest == merged || merged == exact {
			t.Fatalf("%s has %d findings, %d once merged and %d without staples, which tests too little", p.Benchmark.ID, exact, merged, rest)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p := pantries[rapid.IntRange(0, len(pantries)-1).Draw(t, "pantry")]
		f := p.drawFilter(t)
		want := p.rows(f)
		list := p.index.List(f, findings.ByCount, 0, everything)
		if got := samplesOf(list.Rows); !maps.Equal(got, want) || list.Total != len(want) {
			t.Fatalf("the list has %v, want %v", got, want)
		}
		p.checkTotals(t, db, f, want)
		rows := p.index.List(f, rapid.SampledFrom(orders).Draw(t, "order"), 0, everything).Rows
		for i := 0; i < 4 && len(rows) > 0; i++ {
			p.checkRow(t, f, rows[rapid.IntRange(0, len(rows)-1).Draw(t, "row")])
		}
	})
}

// checkTotals holds the hits and the filters' counts to the list.
func (p *pantry) checkTotals(t *rapid.T, db database, f findings.Filter, want map[fault]int) {
	walked, seen := map[fault]int{}, 0
	for hit, err := range p.index.Hits(t.Context(), findings.HitQuery{Filter: f}, db.Findings) {
		head := p.head(fault{hit.Kind, hit.Dimension, hit.Text}, f.Merged)
		if err != nil || hit.Listed != head.key || hit.Staple != p.isStaple(head) {
			t.Fatalf("the hits have %+v: %v", hit, err)
		}
		walked[head]++
		seen++
	}
	if !maps.Equal(walked, want) {
		t.Fatalf("the hits are %v, want %v", walked, want)
	}
	if counted := p.index.Counts(f).Kind[f.Kind]; counted != seen {
		t.Fatalf("the filters count %d, want %d", counted, seen)
	}
}

func (p *pantry) checkRow(t *rapid.T, f findings.Filter, row findings.Row) {
	of := faultNamed(row.Finding)
	if side, found := otherSide[f.OfCountries()]; found {
		other := f
		other.Filter = side.InCategory(f.Category)
		if want := p.frequency(other, of); row.Against != want {
			t.Fatalf("%v on the other side: %+v, want %+v", of, row.Against, want)
		}
	}
	if row.Contrast != nil && row.Contrast.Country != nil {
		f.Country = row.Contrast.Country.Code
	}
	if want := p.frequency(f, of); row.Frequency != want || row.Staple != p.isStaple(of) {
		t.Fatalf("%v: %+v, want %+v and a staple: %t", of, row, want, p.isStaple(of))
	}
	if want := p.byEntry(f, of); !slices.Equal(row.ByEntry(), want) {
		t.Fatalf("%v by entry: %v, want %v", of, row.ByEntry(), want)
	}
	spread := p.index.Spread(row.Finding, f)
	if spread.Frequency != row.Frequency {
		t.Fatalf("%v has %+v on its page, and %+v in the list", of, spread.Frequency, row.Frequency)
	}
	if !f.Merged {
		return
	}
	f.Merged = false
	want := map[fault]int{}
	for _, wording := range sameAs(of.key, true) {
		one := fault{of.kind, of.dimension, wording}
		if samples := p.frequency(f, one).Samples; samples > 0 {
			want[one] = samples
		}
		if found, err := p.index.FindMerged(of.kind, of.dimension, wording); err != nil || found != row.Finding {
			t.Fatalf("%v leads to %+v: %v", one, found, err)
		}
	}
	if got := samplesOf(spread.Wordings); !maps.Equal(got, want) {
		t.Fatalf("%v merges %v, want %v", of, got, want)
	}
}

func TestARevisionOfTheFirstFormulaKeepsItsChancesForExactWordings(t *testing.T) {
	t.Parallel()
	db, p := openDatabase(t, storetest.SQLite(t)), newPantry(t, "lexical", 1)
	p.board, p.index = db.add(t, p.Benchmark, p.Runs...)
	revision := p.board.Revision
	revision.Formula = min(1, p.board.Formula-1)
	old := build(t, db, board.New(p.board.Frame, revision, p.board.Scored), nil, len(p.Runs))
	differ := 0
	for _, row := range old.List(findings.Filter{Kind: "hallucinated"}, findings.ByCount, 0, everything).Rows {
		lacking := lists.Filter(p.dishes, func(d dish) bool {
			return len(d.prompt.References[row.Dimension]) > 0 && !slices.Contains(d.prompt.References[row.Dimension], row.Text)
		})
		if row.Chances != len(lacking) {
			t.Errorf("%q has %d chances, want %d", row.Text, row.Chances, len(lacking))
		}
		if row.Frequency != p.frequency(findings.Filter{}, faultNamed(row.Finding)) {
			differ++
		}
	}
	merged := findings.Filter{Merged: true, HideStaples: true}
	if differ == 0 || !reflect.DeepEqual(inEachOrder(old, merged), inEachOrder(p.index, merged)) {
		t.Errorf("%d exact rows differ from today's; merged ones are %q", differ, inEachOrder(old, merged))
	}
}

func TestEntryFrequenciesGiveTheMedianAndTheHighestRate(t *testing.T) {
	var all findings.EntryFrequencies
	for _, counts := range [][2]int{{1, 10}, {30, 100}, {4, 5}, {0, 7}} {
		all = append(all, findings.EntryFrequency{Frequency: findings.Frequency{Samples: counts[0], Chances: counts[1]}})
	}
	if got := fmt.Sprint(all.Median().Value, all[:3].Median().Value, all.Highest().Frequency); got != "0.2 0.3 {4 5}" {
		t.Errorf("got %s", got)
	}
}
