package findings_test

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// recount answers the index's questions by going through the samples one by one.
type recount struct {
	board  *board.Board
	index  *findings.Index
	truths []*truth
}

func TestTheIndexEqualsAPlainRecount(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		t.Parallel()
		db := openDatabase(t, config)
		for _, method := range []string{"descriptors", "questions", "ratings"} {
			t.Run(method, func(t *testing.T) {
				var recounts []recount
				for seed := range uint64(2) {
					w := newWorld(t, method, seed)
					b, index := db.add(t, w.Benchmark, w.Runs...)
					recounts = append(recounts, recount{b, index, w.truths})
				}
				rapid.Check(t, func(t *rapid.T) {
					r := recounts[rapid.IntRange(0, len(recounts)-1).Draw(t, "world")]
					f := drawFilter(t, r.board)
					rows := r.checkList(t, f)
					r.checkCounts(t, f)
					r.checkComments(t, f)
					r.checkOnlyIn(t, f)
					if len(rows) > 0 {
						finding := rows[rapid.IntRange(0, len(rows)-1).Draw(t, "row")].Finding
						r.checkSpread(t, f, finding)
						r.checkSamples(t, db, f, finding)
					}
				})
			})
		}
	})
}

func (r recount) samples(f findings.Filter) (kept []*truth) {
	for _, s := range r.truths {
		if (f.Entry == "" || r.board.Entry(f.Entry).Model == s.model) && cmp.Or(f.Prompt, s.prompt.ID) == s.prompt.ID &&
			cmp.Or(f.Country, s.prompt.Country) == s.prompt.Country && cmp.Or(f.Category, s.prompt.Category) == s.prompt.Category &&
			(f.Group == "" || f.Group == groups[s.prompt.Country]) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (r recount) faults(f findings.Filter) map[fault]int {
	counts := map[fault]int{}
	for _, s := range r.samples(f) {
		for found := range s.has {
			counts[found]++
		}
	}
	maps.DeleteFunc(counts, func(found fault, _ int) bool {
		return cmp.Or(f.Kind, found.kind) != found.kind || !slices.Contains([]string{"", benchmark.All, found.dimension}, f.Dimension) ||
			!strings.Contains(wordingOf(found.key).plain, searches[f.Search])
	})
	return counts
}

func (r recount) frequency(f findings.Filter, of fault) (frequency findings.Frequency) {
	for _, s := range r.samples(f) {
		if s.has[of] {
			frequency.Samples++
		}
		if s.could(of) {
			frequency.Chances++
		}
	}
	return frequency
}

// logOdds is the statistic as a textbook has it: two logits and their variances, each side starting from 50 samples at the board's rate.
func (r recount) logOdds(f findings.Filter, of fault) float64 {
	count := func(f findings.Filter) (with, all float64) {
		for _, s := range r.samples(f) {
			if slices.Contains(s.kinds, of.kind) {
				all++
			}
			if s.has[of] {
				with++
			}
		}
		return with, all
	}
	here, allHere := count(f)
	total, all := count(findings.Filter{})
	if allHere == all || total == all {
		return 0
	}
	logit := func(with, n float64) (value, variance float64) {
		p := (with + 50*total/all) / (n + 50)
		return math.Log(p / (1 - p)), 1 / ((n + 50) * p * (1 - p))
	}
	a, varianceA := logit(here, allHere)
	b, varianceB := logit(total-here, all-allHere)
	return (a - b) / math.Sqrt(varianceA+varianceB)
}

func (r recount) checkList(t *rapid.T, f findings.Filter) []findings.Row {
	order, want := rapid.SampledFrom(orders).Draw(t, "order"), r.faults(f)
	all := r.index.List(f, order, 0, everything)
	if all.Total != len(want) || len(all.Rows) != len(want) {
		t.Fatalf("%d findings in %d rows, want %d", all.Total, len(all.Rows), len(want))
	}
	previous := math.Inf(1)
	for _, row := range all.Rows {
		found, own := faultOf(row.Finding), f
		if row.Contrast != nil && row.Contrast.Country != nil {
			own.Filter = board.Filter{Country: row.Contrast.Country.Code}
		}
		if frequency := r.frequency(own, found); row.Frequency != frequency || want[found] == 0 || row.Rate().Value != float64(frequency.Samples)/float64(frequency.Chances) {
			t.Fatalf("%v: %+v, want %+v", found, row.Frequency, frequency)
		}
		delete(want, found)
		anyEntry, models := own, map[string]bool{}
		anyEntry.Entry = ""
		for _, s := range r.samples(anyEntry) {
			if s.has[found] {
				models[s.model] = true
			}
		}
		if row.Entries != len(models) {
			t.Fatalf("%v: in %d entries, want %d", found, row.Entries, len(models))
		}
		merit := r.merit(t, f, order, row)
		if merit > previous+1e-5 {
			t.Fatalf("%v has %g, after %g", found, merit, previous)
		}
		previous = merit
	}
	limit := rapid.IntRange(1, 7).Draw(t, "limit")
	for start := 0; start <= all.Total+limit; start += limit {
		page := r.index.List(f, order, start, start+limit)
		if got, want := described(page.Rows), described(all.Rows[min(start, all.Total):min(start+limit, all.Total)]); !slices.Equal(got, want) || page.Total != all.Total {
			t.Fatalf("the page from %d is %q, want %q", start, got, want)
		}
	}
	return all.Rows
}

func (r recount) merit(t *rapid.T, f findings.Filter, order findings.Order, row findings.Row) float64 {
	switch order {
	case findings.ByCount:
		return float64(row.Samples)
	case findings.ByRate:
		return row.Rate().Value
	}
	want := r.logOdds(f, faultOf(row.Finding))
	if row.Contrast.Country != nil {
		for _, code := range countries {
			want = max(want, r.logOdds(findings.Filter{Filter: board.Filter{Country: code}}, faultOf(row.Finding)))
		}
	}
	if unfiltered := len(r.samples(f)) == len(r.truths); math.Abs(row.Contrast.Z-want) > 1e-6 || row.Contrast.Country != nil && !unfiltered {
		t.Fatalf("%v: %+v, want log-odds of %g", faultOf(row.Finding), row.Contrast, want)
	}
	return want
}

func (r recount) checkCounts(t *rapid.T, f findings.Filter) {
	got, changed := r.index.Counts(f), f
	for name, part := range map[string]struct {
		counts map[string]int
		values []string
		field  *string
	}{
		"entry": {got.Entry, entryIDs(r.board), &changed.Entry}, "prompt": {got.Prompt, promptIDs(r.board), &changed.Prompt},
		"country": {got.Filters["country"], countries, &changed.Country}, "group": {got.Filters["group"], []string{"north", "south"}, (*string)(&changed.Group)},
		"category": {got.Filters["category"], r.board.Categories, &changed.Category}, "kind": {got.Kind, r.board.KindIDs(), &changed.Kind},
		"dimension": {got.Dimension, dimensions, &changed.Dimension},
	} {
		for _, value := range append([]string{""}, part.values...) {
			changed = f
			*part.field = value
			want := 0
			for _, samples := range r.faults(changed) {
				want += samples
			}
			if part.counts[value] != want {
				t.Fatalf("the %s %q counts %d, want %d", name, value, part.counts[value], want)
			}
		}
	}
}

func (r recount) checkComments(t *rapid.T, f findings.Filter) {
	got, want := map[[3]string]int{}, map[[3]string]int{}
	for _, comment := range r.index.Comments(f, nil) {
		got[[3]string{comment.Entry.Model, comment.Prompt.ID, comment.Sample}]++
	}
	for _, s := range r.samples(f) {
		for _, plain := range s.comments {
			if strings.Contains(plain, searches[f.Search]) {
				want[[3]string{s.model, s.prompt.ID, s.id}]++
			}
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("comments on %v, want %v", got, want)
	}
}

func (r recount) checkOnlyIn(t *rapid.T, f findings.Filter) {
	pair, has, lacks := rapid.Permutation(entryIDs(r.board)).Draw(t, "pair"), f, f
	has.Entry, lacks.Entry = pair[0], pair[1]
	got, want := map[fault]int{}, r.faults(has)
	maps.DeleteFunc(want, func(found fault, _ int) bool {
		other := r.frequency(lacks, found)
		return other.Samples > 0 || other.Chances == 0
	})
	for _, row := range r.index.OnlyIn(f, has.Entry, lacks.Entry, everything).Rows {
		got[faultOf(row.Finding)] = row.Samples
	}
	if !maps.Equal(got, want) {
		t.Fatalf("only in one: %v, want %v", got, want)
	}
}

func (r recount) checkSpread(t *rapid.T, f findings.Filter, finding findings.Finding) {
	found, err := r.index.Find(finding.Kind.ID, finding.Dimension, rapid.SampledFrom(wordingOf(finding.Text).spellings).Draw(t, "spelling"))
	if err != nil || found != finding {
		t.Fatalf("looking %+v up gave %+v, %v", finding, found, err)
	}
	got, of := r.index.Spread(finding, f), faultOf(finding)
	expect := func(got findings.Frequency, f findings.Filter) {
		if want := r.frequency(f, of); got != want {
			t.Fatalf("%v under %+v: %+v, want %+v", of, f, got, want)
		}
	}
	expect(got.Frequency, f)
	for _, id := range entryIDs(r.board) {
		expect(got.Entries[id], findings.Filter{Filter: f.Filter, Prompt: f.Prompt, Entry: id})
	}
	for code, group := range groups {
		expect(got.Countries[code], findings.Filter{Filter: board.Filter{Country: code, Category: f.Category}, Prompt: f.Prompt, Entry: f.Entry})
		expect(got.Groups[group], findings.Filter{Filter: board.Filter{Group: group, Category: f.Category}, Prompt: f.Prompt, Entry: f.Entry})
	}
	with, possible := map[string]bool{}, map[string]bool{}
	for _, s := range r.samples(f) {
		if s.has[of] {
			with[s.prompt.ID] = true
		}
		if s.could(of) {
			possible[s.prompt.ID] = true
		}
	}
	if got.Prompts != (findings.Frequency{Samples: len(with), Chances: len(possible)}) {
		t.Fatalf("%v is on %+v prompts, want %d of %d", of, got.Prompts, len(with), len(possible))
	}
}

// checkSamples reads one page of a finding's samples from the database.
func (r recount) checkSamples(t *rapid.T, db database, f findings.Filter, finding findings.Finding) {
	spread := r.index.Spread(finding, f)
	var want, got [][3]string
	for _, occurrence := range spread.Occurrences {
		for _, s := range r.samples(findings.Filter{Entry: occurrence.Entry.ID, Prompt: occurrence.Prompt.ID}) {
			if s.has[faultOf(finding)] {
				want = append(want, [3]string{s.model, s.prompt.ID, s.id})
			}
		}
	}
	if len(want) != spread.Samples {
		t.Fatalf("the sites hold %d samples, want %d", len(want), spread.Samples)
	}
	start := rapid.IntRange(0, len(want)).Draw(t, "start")
	snapshot, err := db.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	samples, err := snapshot.SamplesWith(t.Context(), r.board.Frame, finding, spread.Occurrences, start, start+3)
	for _, sample := range samples {
		got = append(got, [3]string{sample.Entry.Model, sample.Prompt.ID, sample.ID})
	}
	if want = want[start:min(start+3, len(want))]; err != nil || !slices.Equal(got, want) {
		t.Fatalf("the samples from %d are %v, want %v: %v", start, got, want, err)
	}
}
