package board

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Entry is an entry with its scoring on one benchmark version.
type Entry struct {
	benchmark.Entry
	ScoringID int64
	Unfit     string
	Tallies   scoring.Tallies
	Raters    map[string][]string
	// HasComments marks an entry on whose samples raters wrote something.
	HasComments bool
	// Scores is a reported entry's figures.
	Scores []benchmark.Score

	headline atomic.Pointer[headline]
}

// Is reports whether two are the same entry. Their pointers may differ, since an index can outlive the board that it was made
// from. The other may be nil.
func (e *Entry) Is(other *Entry) bool { return other != nil && e.ID == other.ID }

// Sources lists where a reported entry's figures were published.
func (e *Entry) Sources() []string {
	return text.Distinct(lists.Map(e.Scores, func(score benchmark.Score) string { return score.Source }))
}

// Board is a benchmark's entries as they stood at one revision. It never changes.
type Board struct {
	*Frame
	Revision benchmark.Revision
	// Scored is the entries that have samples, and Reported those from papers that no such entry stands in for.
	Scored, Reported []*Entry
	// Shown is the benchmark's countries and any that only reported figures name.
	Shown  []*Country
	all    []*Entry
	byID   map[string]*Entry
	means  *lru.Cache[meansKey, Result]
	tables *lru.Cache[tableKey, func() *Table]
	// glance and contrasts are worked out when they are first asked for.
	glance    func() Glance
	contrasts func() map[string]*Contrast
}

// New puts entries on a frame.
func New(frame *Frame, revision benchmark.Revision, entries []*Entry) *Board {
	b := &Board{Frame: frame, Revision: revision, all: slices.Clone(entries), byID: map[string]*Entry{}}
	// These fail only for a size below 1.
	b.means, _ = lru.New[meansKey, Result](b.maxMeans())
	b.tables, _ = lru.New[tableKey, func() *Table](cachedTables)
	b.glance = sync.OnceValue(b.newGlance)
	b.contrasts = sync.OnceValue(func() map[string]*Contrast { return b.Glance().Table.Quotable().Contrasts() })
	slices.SortStableFunc(b.all, compareNames)
	shown := maps.Clone(frame.byCode)
	for _, entry := range b.all {
		b.byID[entry.ID] = entry
		if !entry.IsReported() {
			b.Scored = append(b.Scored, entry)
		} else if b.Counterpart(entry) == nil {
			b.Reported = append(b.Reported, entry)
		}
		for _, score := range entry.Scores {
			if isCountry(score.Scope) {
				shown[score.Scope] = frame.countryOrDefault(score.Scope)
			}
		}
	}
	b.Shown = slices.SortedFunc(maps.Values(shown), byName)
	return b
}

func compareNames(a, b *Entry) int {
	return cmp.Or(text.Compare(a.Model, b.Model), text.Compare(a.Variant, b.Variant),
		a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
}

// Demo reports whether the board's figures are made up.
func (b *Board) Demo() bool { return b.Revision.Demo }

// ScoredOtherwise reports whether the entries were scored by another formula than this program's. Nothing that is scored
// now may then stand beside them. A board of no revision has only just been scored.
func (b *Board) ScoredOtherwise() bool {
	return b.Revision.ID != 0 && len(b.Scored) > 0 && b.Revision.Formula != b.Formula
}

// Listed is the entries that have a row.
func (b *Board) Listed() []*Entry { return slices.Concat(b.Scored, b.Reported) }

// Entries is every entry of the revision, also the papers' figures that have moved to another entry's page.
func (b *Board) Entries() []*Entry { return b.all }

// Entry finds an entry by its id, or nil.
func (b *Board) Entry(id string) *Entry {
	return b.byID[id]
}

// ShownCountry finds one of Shown by its code, or nil.
func (b *Board) ShownCountry(code string) *Country {
	return lists.Find(b.Shown, func(c *Country) bool { return c.Code == code })
}

// Counterpart pairs a paper's figures with the scored entry of the same model and variant, either way round, or is nil.
func (b *Board) Counterpart(entry *Entry) *Entry {
	return lists.Find(b.all, func(other *Entry) bool {
		return other.IsReported() != entry.IsReported() && other.Unfit == "" && other.SameRow(entry.Details)
	})
}

// HasFigures reports whether any listed entry has the figure, in any scope.
func (b *Board) HasFigures(figure *method.Figure) bool {
	count := b.Layout.Names()[figure.Slots[0]]
	return slices.ContainsFunc(b.Listed(), func(entry *Entry) bool {
		return slices.ContainsFunc(entry.Tallies[count], func(n float64) bool { return n > 0 }) ||
			slices.ContainsFunc(entry.Scores, func(s benchmark.Score) bool {
				return s.Metric == figure.Metric.ID && s.Dimension == cmp.Or(figure.SameAs, figure.Dimension)
			})
	})
}

// HasComments reports whether raters wrote anything that the benchmark may show.
func (b *Board) HasComments() bool {
	return !b.Benchmark.Restricted && slices.ContainsFunc(b.Scored, func(entry *Entry) bool { return entry.HasComments })
}

// FindingsHaveDimensions reports whether any kind of finding belongs to one dimension.
func (b *Board) FindingsHaveDimensions() bool {
	return slices.ContainsFunc(b.Kinds, func(kind method.FindingKind) bool { return kind.PerDimension })
}

// DefaultFigure is the headline, or else the first figure that any entry has. With a dimension, only figures in it are
// considered, and it is nil where there is none.
func (b *Board) DefaultFigure(dimension string) *method.Figure {
	var candidates []*method.Figure
	for _, metric := range slices.Concat([]*method.Metric{b.Metric(b.Headline)}, b.Metrics) {
		candidates = append(candidates, metric.Figures...)
	}
	candidates = slices.DeleteFunc(candidates, func(f *method.Figure) bool { return dimension != "" && f.Dimension != dimension })
	if len(candidates) == 0 {
		return nil
	}
	return candidates[max(0, slices.IndexFunc(candidates, b.HasFigures))]
}

// Raters counts the distinct raters of a country over some entries.
func Raters(entries []*Entry, country string) int {
	distinct := map[string]bool{}
	for _, entry := range entries {
		for _, rater := range entry.Raters[country] {
			distinct[rater] = true
		}
	}
	return len(distinct)
}

// Count adds one of the scoring.Covered, Samples or Refused slots of an entry under a filter.
func (f *Frame) Count(entry *Entry, slot string, filter Filter) int {
	if filter == (Filter{}) {
		return int(floats.Sum(entry.Tallies[slot]))
	}
	return int(entry.Tallies.Sum(slot, f.Prompts(filter)))
}

// Scores lists every figure of an entry under a filter. The figures that `keep` turns down are not worked out.
func (f *Frame) Scores(entry *Entry, filter Filter, keep func(*method.Figure) bool) []benchmark.Score {
	scores := []benchmark.Score{}
	for _, metric := range f.Metrics {
		for _, figure := range metric.Figures {
			if keep != nil && !keep(figure) {
				continue
			}
			result := f.Column([]*Entry{entry}, figure, filter, AllIntervals)[0]
			add := func(scope string, estimate Estimate) {
				if estimate.Exists {
					scores = append(scores, estimate.score(figure, scope))
				}
			}
			// Under a narrower filter, `all` would only repeat the group's or the country's figure.
			if filter.OneCountry() == "" && filter.Group == "" {
				add(filter.Scope(), result.All)
			}
			add(filter.scopeWithin(string(benchmark.North)), result.North)
			add(filter.scopeWithin(string(benchmark.South)), result.South)
			add(filter.scopeWithin(benchmark.Gap), result.Gap)
			for _, code := range slices.Sorted(maps.Keys(result.Countries)) {
				add(code, result.Countries[code])
			}
		}
	}
	return scores
}
