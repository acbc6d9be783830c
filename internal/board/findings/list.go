package findings

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Order is how a list of findings is sorted.
type Order string

// The orders.
const (
	ByCount     Order = "count"
	ByRate      Order = "rate"
	Distinctive Order = "distinctive"
)

// ParseOrder reads a sort parameter; "" is by count.
func ParseOrder(given string) (Order, error) {
	switch order := Order(given); order {
	case "", "samples":
		return ByCount, nil
	case ByCount, ByRate, Distinctive:
		return order, nil
	}
	return "", benchmark.Errorf(benchmark.Invalid, "unknown sort %s (valid: count, rate and distinctive)", text.Quote(given))
}

// Frequency is how often a finding occurred.
type Frequency struct {
	// Samples counts those that have it, and Chances those in which it could have occurred.
	Samples, Chances int
}

// Rate is Samples over Chances. It does not exist where there was no chance.
func (f Frequency) Rate() board.Estimate {
	return board.Point(float64(f.Samples) / float64(f.Chances))
}

// Row is one finding in a list. All its figures but Against are of the same prompts: the list's or, where the Contrast
// names a country, that country's.
type Row struct {
	Finding
	Frequency
	// Entries counts the entries that have it, whichever entry the list is about.
	Entries int
	// Against is its frequency on the listing's other side.
	Against Frequency
	// Contrast is set in the distinctive order.
	Contrast *Contrast

	rates *entryRates
}

// Listing is one page of a list.
type Listing struct {
	Total int
	Rows  []Row

	// Only List sets the rest.

	// Entries is those that have samples of the list's prompts, whichever entry it is about.
	Entries []*board.Entry
	// Against is nil unless the list is of some countries only.
	Against *Side
	Staples Staples
}

// Staples is those that pass a list's filter, whether or not it hides them.
type Staples struct {
	Total int
	// Commonest is the first few.
	Commonest []Row
}

// candidate is a finding on its way into a list.
type candidate struct {
	id      uint32
	samples int32
	score   float64
}

// List sorts the findings that pass a filter, and gives those from start up to end.
func (x *Index) List(f Filter, order Order, start, end int) Listing {
	const staplesNamed = 3
	g, s := x.grouped(f.Merged), x.selection(f)
	withStaples := f
	withStaples.HideStaples = false
	passing, counts := g.findingFilter(withStaples), g.count(s)
	var chances denominators
	var contrasts contraster
	switch order {
	case ByRate:
		chances = g.denominators(s)
	case Distinctive:
		contrasts = g.contraster(s, counts)
	}
	best, staples := g.newTopList(end), g.newTopList(staplesNamed)
	for id, samples := range counts {
		if samples == 0 || !passing.passes(uint32(id)) {
			continue
		}
		c := candidate{id: uint32(id), samples: samples, score: float64(samples)}
		if g.staples.has(c.id) {
			staples.offer(c)
			if f.HideStaples {
				continue
			}
		}
		switch order {
		case ByRate:
			c.score /= float64(chances.of(c.id))
		case Distinctive:
			c.score = contrasts.score(c.id)
		}
		best.offer(c)
	}
	list := Listing{Total: best.offered, Rows: best.rowsFrom(start), Against: x.otherSide(f)}
	list.Staples = Staples{staples.offered, staples.rowsFrom(0)}
	list.Entries = lists.Map(x.sampled(s.prompts), func(e int) *board.Entry { return x.board.Scored[e] })
	if order != ByRate {
		chances = g.denominatorsOf(s, g.membersOf(list.Rows, list.Staples.Commonest))
	}
	for i, row := range list.Rows {
		list.Rows[i].Chances = chances.of(row.id)
		if contrasts != nil {
			list.Rows[i].Contrast = contrasts.contrast(row.id)
		}
	}
	for i, row := range list.Staples.Commonest {
		list.Staples.Commonest[i].Chances = chances.of(row.id)
	}
	g.addRates(list.Rows, s.prompts)
	if list.Against != nil && len(list.Rows) > 0 {
		g.addAgainst(x.selection(Filter{Filter: list.Against.Filter, Entry: f.Entry}), list.Rows, list.Staples.Commonest)
	}
	return list
}

// OnWholeBoard counts rows again over all samples, whichever country each stands for.
func (x *Index) OnWholeBoard(rows []Row, merged bool) []Row {
	g, all := x.grouped(merged), x.selection(Filter{})
	chances, whole := g.denominators(all), make([]Row, len(rows))
	recounted := make([]*Row, len(rows))
	for i, row := range rows {
		whole[i] = Row{Finding: row.Finding, Frequency: Frequency{int(g.totals[row.id]), chances.of(row.id)}, Contrast: row.Contrast}
		recounted[i] = &whole[i]
	}
	g.addEntryRates(recounted, all.prompts)
	return whole
}

// StandsForACountry holds in the distinctive order of a list that has all samples.
func (r Row) StandsForACountry() bool { return r.Contrast != nil && r.Contrast.Country != nil }

// addRates gives rows their entries' own rates. A row that stands for a country gets all its figures from there.
func (g *grouping) addRates(rows []Row, prompts []int) {
	byCountry := map[*board.Country][]*Row{}
	for i, row := range rows {
		var country *board.Country
		if row.Contrast != nil {
			country = row.Contrast.Country
		}
		byCountry[country] = append(byCountry[country], &rows[i])
	}
	for country, some := range byCountry {
		if country == nil {
			g.addEntryRates(some, prompts)
			continue
		}
		g.addEntryRates(some, country.Prompts)
		for _, row := range some {
			row.Frequency = Frequency{}
			for _, own := range row.ByEntry() {
				row.add(own.Frequency)
			}
		}
	}
}

// topList keeps the best few of many candidates without sorting them all.
type topList struct {
	g             *grouping
	size, offered int
	best          []candidate
	// full means that a candidate must beat best[size-1].
	full bool
}

func (g *grouping) newTopList(size int) *topList { return &topList{g: g, size: max(size, 1)} }

// compare puts the best candidate first, and equal ones in alphabetical order.
func (x *Index) compare(a, b candidate) int {
	if a.score != b.score || a.samples != b.samples {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.samples, a.samples))
	}
	fa, fb := x.findings[a.id], x.findings[b.id]
	if order := strings.Compare(x.wordings[fa.wording].plain, x.wordings[fb.wording].plain); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(x.wordings[fa.wording].spelling, x.wordings[fb.wording].spelling), cmp.Compare(fa.class, fb.class))
}

func (s *topList) offer(c candidate) {
	s.offered++
	if s.full && s.g.compare(c, s.best[s.size-1]) > 0 {
		return
	}
	s.best = append(s.best, c)
	if len(s.best)/2 >= s.size {
		slices.SortFunc(s.best, s.g.compare)
		s.best, s.full = s.best[:s.size], true
	}
}

func (s *topList) rowsFrom(start int) (rows []Row) {
	slices.SortFunc(s.best, s.g.compare)
	end := min(s.size, len(s.best))
	for _, c := range s.best[min(start, end):end] {
		rows = append(rows, Row{Finding: s.g.finding(c.id), Frequency: Frequency{Samples: int(c.samples)}})
	}
	return rows
}

// OnlyIn lists the commonest findings that one entry has and another never has, though it had the chance.
func (x *Index) OnlyIn(f Filter, has, lacks string, limit int) Listing {
	g := x.grouped(f.Merged)
	passing := g.findingFilter(f)
	f.Entry = has
	own := x.selection(f)
	f.Entry = lacks
	other := x.selection(f)
	ownChances, otherChances, otherCounts := g.denominators(own), g.denominators(other), g.count(other)
	best := g.newTopList(limit)
	for id, samples := range g.count(own) {
		if samples > 0 && otherCounts[id] == 0 && passing.passes(uint32(id)) && otherChances.of(uint32(id)) > 0 {
			best.offer(candidate{uint32(id), samples, float64(samples)})
		}
	}
	rows := best.rowsFrom(0)
	for i, row := range rows {
		rows[i].Chances = ownChances.of(row.id)
	}
	return Listing{Total: best.offered, Rows: rows}
}

// CommonestUnder is the first few findings of one entry on one prompt, found without a pass over all findings. Of the
// filter it heeds only Merged and HideStaples.
func (x *Index) CommonestUnder(f Filter, entry *board.Entry, prompt, limit int) []Row {
	g, counts := x.grouped(f.Merged), map[uint32]int32{}
	for _, p := range x.entries[slices.Index(x.board.Scored, x.board.Entry(entry.ID))].postings[prompt] {
		counts[g.head(p.id())] += g.samples(p)
	}
	best := g.newTopList(limit)
	for id, samples := range counts {
		if !f.HideStaples || !g.staples.has(id) {
			best.offer(candidate{id, samples, float64(samples)})
		}
	}
	return best.rowsFrom(0)
}

// Caveats lists what must be said of the kinds among some rows.
func Caveats(rows []Row) []string {
	var caveats []string
	for _, row := range rows {
		if caveat := row.Kind.Caveat; caveat != "" && !slices.Contains(caveats, caveat) {
			caveats = append(caveats, caveat)
		}
	}
	return caveats
}
