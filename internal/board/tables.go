package board

import (
	"sync"
	"weak"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// cachedTables is how many tables with intervals a board keeps, besides its Glance. A page's next page, its card and the
// pages of its entries all start from the same one.
const cachedTables = 4

type tableKey struct {
	Query
	intervals Intervals
}

// Table ranks the board's entries. The caller may sort and narrow it.
func (b *Board) Table(query Query, intervals Intervals) *Table {
	switch {
	case intervals == NoIntervals:
		return b.newTable(query, intervals)
	case intervals == WideIntervals && query == b.DefaultQuery():
		return b.Glance().Table.clone()
	}
	key := tableKey{query, intervals}
	b.tables.ContainsOrAdd(key, sync.OnceValue(func() *Table { return b.newTable(query, intervals) }))
	if table, found := b.tables.Get(key); found {
		return table().clone()
	}
	// Other readers' tables have pushed it out already.
	return b.newTable(query, intervals)
}

func (t *Table) clone() *Table {
	copied := *t
	for _, section := range []*[]*Row{&copied.Ranked, &copied.Unranked, &copied.Reported} {
		if len(*section) > 0 {
			*section = lists.Map(*section, func(row *Row) *Row { return new(*row) })
		}
	}
	return &copied
}

type meansKey struct {
	entry *Entry
	tableKey
}

// maxMeans is how many results meansIn keeps: those of every entry and dimension under a few filters, up to about a megabyte.
func (b *Board) maxMeans() int { return max(1, min(2048, 8*len(b.all)*len(b.Benchmark.Dimensions))) }

// meansIn is a column without its countries and draws, which is small enough to keep. Pages that show one dimension or
// some entries need the same of all the others too.
func (b *Board) meansIn(entries []*Entry, query Query, intervals Intervals) []Result {
	key := tableKey{query, intervals}
	kept := func(entry *Entry) (Result, bool) { return b.means.Get(meansKey{entry, key}) }
	return b.columnWith(entries, query, intervals, kept, func(entry *Entry, result Result) Result {
		result.Countries, result.draws = nil, nil
		b.means.Add(meansKey{entry, key}, result)
		return result
	})
}

// columnWith is a column that works out only the results that have not been kept, and gives them as keep leaves them.
func (f *Frame) columnWith(entries []*Entry, query Query, intervals Intervals,
	kept func(*Entry) (Result, bool), keep func(*Entry, Result) Result,
) []Result {
	results := make([]Result, len(entries))
	var lacking []int
	for i, entry := range entries {
		var found bool
		if results[i], found = kept(entry); !found {
			lacking = append(lacking, i)
		}
	}
	for n, result := range f.Column(lists.Map(lacking, func(i int) *Entry { return entries[i] }), query.Figure, query.Filter, intervals) {
		results[lacking[n]] = keep(entries[lacking[n]], result)
	}
	return results
}

// headline is an entry's result on the figure that its board shows first, with no filter.
type headline struct {
	// figure is weak so that an entry does not keep a frame in memory.
	figure weak.Pointer[method.Figure]
	Result
}

// headlines is a column with no filter and with WideIntervals. Each entry keeps its own result, and the revisions of a
// board share their entries, so a new revision resamples only what is new in it.
func (f *Frame) headlines(entries []*Entry, figure *method.Figure) []Result {
	key := weak.Make(figure)
	kept := func(entry *Entry) (Result, bool) {
		if h := entry.headline.Load(); h != nil && h.figure == key {
			return h.Result, true
		}
		return Result{}, false
	}
	return f.columnWith(entries, Query{Figure: figure}, WideIntervals, kept, func(entry *Entry, result Result) Result {
		entry.headline.Store(&headline{key, result})
		return result
	})
}
