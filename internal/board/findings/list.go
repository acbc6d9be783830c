package findings

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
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

// Row is one finding in a list.
type Row struct {
	Finding
	Frequency
	// Entries counts the entries that have it on the list's prompts, whichever entry the list is about.
	Entries int
	// Contrast is set in the distinctive order.
	Contrast *Contrast
}

// Listing is one page of a list.
type Listing struct {
	Total int
	Rows  []Row
}

// candidate is a finding on its way into a list.
type candidate struct {
	id      uint32
	samples int32
	score   float64
}

// List sorts the findings that pass a filter, and gives those from start up to end.
func (x *Index) List(f Filter, order Order, start, end int) Listing {
	s, passing := x.selection(f), x.findingFilter(f)
	counts, chances := x.count(s), x.denominators(s)
	var contrasts contraster
	if order == Distinctive {
		contrasts = x.contraster(s, counts)
	}
	best := x.newTopList(end)
	for id, samples := range counts {
		c := candidate{id: uint32(id), samples: samples, score: float64(samples)}
		if samples == 0 || !passing.passes(c.id) {
			continue
		}
		switch order {
		case ByRate:
			c.score /= float64(chances.of(c.id))
		case Distinctive:
			c.score = contrasts.score(c.id)
		}
		best.offer(c)
	}
	rows := best.rowsFrom(start)
	for i, row := range rows {
		rows[i].Chances = chances.of(row.id)
		if contrasts != nil {
			rows[i].Contrast = contrasts.contrast(row.id)
		}
	}
	x.countEntries(rows, s.prompts)
	return Listing{best.offered, rows}
}

func (x *Index) countEntries(rows []Row, prompts []int) {
	if len(prompts) == len(x.chances) {
		for i, row := range rows {
			rows[i].Entries = int(x.entryCounts[row.id])
		}
		return
	}
	// A bit per finding stays in the processor's cache, where a map or a wider slice would not.
	wanted, rowOf := make([]uint64, len(x.findings)/64+1), map[uint32]int{}
	for _, entry := range x.entries {
		for i, row := range rows {
			wanted[row.id/64] |= 1 << (row.id % 64)
			rowOf[row.id] = i
		}
		for _, prompt := range prompts {
			for _, p := range entry.postings[prompt] {
				if id := p.id(); wanted[id/64]&(1<<(id%64)) != 0 {
					wanted[id/64] &^= 1 << (id % 64)
					rows[rowOf[id]].Entries++
				}
			}
		}
	}
}

// topList keeps the best few of many candidates without sorting them all.
type topList struct {
	x             *Index
	size, offered int
	best          []candidate
	// full means that a candidate must beat best[size-1].
	full bool
}

func (x *Index) newTopList(size int) *topList { return &topList{x: x, size: max(size, 1)} }

func (s *topList) compare(a, b candidate) int {
	if a.score != b.score || a.samples != b.samples {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.samples, a.samples))
	}
	fa, fb := s.x.findings[a.id], s.x.findings[b.id]
	if order := strings.Compare(s.x.wordings[fa.wording].plain, s.x.wordings[fb.wording].plain); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(s.x.wordings[fa.wording].spelling, s.x.wordings[fb.wording].spelling), cmp.Compare(fa.class, fb.class))
}

func (s *topList) offer(c candidate) {
	s.offered++
	if s.full && s.compare(c, s.best[s.size-1]) > 0 {
		return
	}
	s.best = append(s.best, c)
	if len(s.best)/2 >= s.size {
		slices.SortFunc(s.best, s.compare)
		s.best, s.full = s.best[:s.size], true
	}
}

func (s *topList) rowsFrom(start int) (rows []Row) {
	slices.SortFunc(s.best, s.compare)
	end := min(s.size, len(s.best))
	for _, c := range s.best[min(start, end):end] {
		rows = append(rows, Row{Finding: s.x.finding(c.id), Frequency: Frequency{Samples: int(c.samples)}})
	}
	return rows
}

// OnlyIn lists the commonest findings that one entry has and another never has, though it had the chance.
func (x *Index) OnlyIn(f Filter, has, lacks string, limit int) Listing {
	passing := x.findingFilter(f)
	f.Entry = has
	own := x.selection(f)
	f.Entry = lacks
	other := x.selection(f)
	ownChances, otherChances, otherCounts := x.denominators(own), x.denominators(other), x.count(other)
	best := x.newTopList(limit)
	for id, samples := range x.count(own) {
		if samples > 0 && otherCounts[id] == 0 && passing.passes(uint32(id)) && otherChances.of(uint32(id)) > 0 {
			best.offer(candidate{uint32(id), samples, float64(samples)})
		}
	}
	rows := best.rowsFrom(0)
	for i, row := range rows {
		rows[i].Chances = ownChances.of(row.id)
	}
	return Listing{best.offered, rows}
}

// Commonest is the first few findings of one entry on one prompt, found without a pass over all findings.
func (x *Index) Commonest(entry *board.Entry, prompt, limit int) []Row {
	postings := x.entries[slices.Index(x.board.Scored, x.board.Entry(entry.ID))].postings[prompt]
	best := x.newTopList(limit)
	for i, p := range postings {
		if i == 0 || postings[i-1].id() != p.id() {
			samples := samplesWith(postings[i:], p.id())
			best.offer(candidate{p.id(), int32(samples), float64(samples)})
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
