package cliches

import (
	"cmp"
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

// OfEntry is a row's figures as they are with one entry chosen.
type OfEntry struct {
	Entry        *board.Entry
	Said, Listed float64
	Prompts      int
}

// ByEntry gives a row's figures for each entry that has samples there, whichever entry the filter has chosen.
func (x *Index) ByEntry(row *Row, f Filter) (entries []OfEntry) {
	t := &x.terms[row.term]
	prompts := x.promptsOf(row, f)
	for e, entry := range x.board.Scored {
		var sum sums
		own := between(t.samples, x.starts[e*len(x.countryOf)], x.starts[(e+1)*len(x.countryOf)])
		for _, prompt := range prompts {
			if start, end := x.samplesOf(e, prompt); end > start {
				said := float64(len(between(own, start, end))) / float64(end-start)
				sum.add(sums{prompts: 1, said: said, listed: method.OneIf(t.isListedAt(prompt))})
			}
		}
		if sum.prompts > 0 {
			entries = append(entries, OfEntry{entry, sum.share(sum.said), sum.share(sum.listed), sum.prompts})
		}
	}
	return entries
}

// promptsOf lists the prompts of a row's country that pass the filter and have a list in its dimension.
func (x *Index) promptsOf(row *Row, f Filter) []int {
	hasList := x.hasList[x.terms[row.term].dimension]
	prompts := slices.Clone(f.scope().prompts.Prompts(row.Country))
	return slices.DeleteFunc(prompts, func(prompt int) bool { return !hasList[prompt] })
}

func (t *term) isListedAt(prompt int) bool {
	_, found := slices.BinarySearch(t.prompts, uint32(prompt))
	return found
}

// Detail is all that stands behind one wording in one country, whether or not it stands out there.
type Detail struct {
	*Row
	Tried   int
	Entries []OfEntry
	// Countries has the wording's row in each country with enough prompts, and in its own: the largest excess first.
	// Absent counts those that are left out, because nothing there says or lists it.
	Countries []*Row
	Absent    int
	// Samples counts all of the row's, and Saying those that say it. ListedPrompts counts the prompts that list it.
	Samples, Saying, ListedPrompts int
	// Evidence is the samples that have an overused wording, or that lack an underused one which their prompt lists.
	Evidence []Place
}

// Place is where a sample is found.
type Place struct {
	Entry  *board.Entry
	Prompt *benchmark.Prompt
	// Position counts among the entry's samples of the prompt, from 0.
	Position int
	// Listed says that the prompt's references have the wording.
	Listed bool
}

// Detail follows a wording, in any of its spellings. The filter must name its kind, its dimension and one country.
func (x *Index) Detail(ctx context.Context, f Filter, wording string) (Detail, error) {
	country := slices.Index(x.board.Countries, x.board.Country(f.OneCountry()))
	dimension := slices.Index(x.board.Benchmark.DimensionIDs(), f.Dimension)
	if country < 0 || dimension < 0 || f.Kind == "" {
		return Detail{}, benchmark.Errorf(benchmark.Invalid,
			"a cliché or blind spot needs a kind, a dimension and one country with prompts; the list of clichés leads to each")
	}
	key := match.Key(wording)
	at := slices.IndexFunc(x.terms, func(t term) bool { return t.key == key && t.kind == f.Kind && t.dimension == dimension })
	if at < 0 {
		return Detail{}, benchmark.Errorf(benchmark.NotFound,
			"%s is too rare on this board to be %s in any country; the list of clichés has those that are", text.Quote(wording), f.Kind)
	}
	list, err := x.listOf(ctx, f.scope())
	if err != nil {
		return Detail{}, err
	}
	m := x.measurer(f.scope())
	all := m.measure(&x.terms[at])
	if m.countries[country].prompts == 0 {
		return Detail{}, benchmark.Errorf(benchmark.NotFound, "no prompt%s has both samples and a reference list under %s here",
			f.Where(), text.Quote(x.board.Benchmark.DimensionName(f.Dimension)))
	}
	d := Detail{Tried: list.Tried}
	for c, here := range m.countries {
		if here.prompts < MinPrompts && c != country {
			continue
		}
		if here.said == 0 && here.listed == 0 && c != country {
			d.Absent++
			continue
		}
		row := m.row(at, c, all)
		row.Firm = slices.ContainsFunc(list.Rows, func(r *Row) bool { return r.Firm && r.term == at && r.Country == row.Country })
		d.Countries = append(d.Countries, &row)
		if c == country {
			d.Row = &row
		}
	}
	slices.SortStableFunc(d.Countries, func(a, b *Row) int { return cmp.Compare(b.Excess.Value, a.Excess.Value) })
	d.Entries = x.ByEntry(d.Row, f)
	x.addEvidence(&d, f)
	return d, nil
}

func (x *Index) addEvidence(d *Detail, f Filter) {
	t := &x.terms[d.term]
	firstEntry, endEntry := x.entriesOf(f.scope())
	// A sample whose list has an overused wording counts as saying it, but shows no fault, and so comes last.
	var against, agreeing [][]Place
	for _, p := range x.promptsOf(d.Row, f) {
		var places []Place
		listed, before := t.isListedAt(p), d.Samples
		for e := firstEntry; e < endEntry; e++ {
			start, end := x.samplesOf(e, p)
			saying := between(t.samples, start, end)
			d.Samples += int(end - start)
			d.Saying += len(saying)
			for sample := start; sample < end; sample++ {
				_, says := slices.BinarySearch(saying, sample)
				if t.kind == Overused && says || t.kind == Underused && listed && !says {
					places = append(places, Place{x.board.Scored[e], &x.board.Benchmark.Prompts[p], int(sample - start), listed})
				}
			}
		}
		if listed && d.Samples > before {
			d.ListedPrompts++
		}
		if listed && t.kind == Overused {
			agreeing = append(agreeing, places)
		} else {
			against = append(against, places)
		}
	}
	d.Evidence = slices.Concat(lists.Dealt(longestFirst(against)), lists.Dealt(longestFirst(agreeing)))
}

func longestFirst(prompts [][]Place) [][]Place {
	slices.SortStableFunc(prompts, func(a, b []Place) int { return cmp.Compare(len(b), len(a)) })
	return prompts
}

// Phrases marks what counts as the row's wording in a sample and in its list.
func (x *Index) Phrases(row *Row, found []benchmark.Finding) findings.Phrases {
	listed, isListed := x.board.Method.(method.Listed)
	if !isListed {
		return findings.Phrases{}
	}
	key, finder := x.terms[row.term].key, listed.Matching().NewFinder([]string{row.Text})
	return findings.PhrasesOf(x.board, row.Dimension, found, func(f benchmark.Finding, isSaid bool) bool {
		if isStrictSide := isSaid == (row.Kind == Overused); isStrictSide {
			return match.Key(f.Text) == key && !x.replacer.IsBroad(f.Dimension, f.Written)
		}
		return match.Key(f.Text) == key || len(finder.Matching(f.Text)) > 0
	})
}
