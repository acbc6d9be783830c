package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/board/stats"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// decisiveDraws is the number of draws (97.5%) in which a rival must be ahead to count as ahead.
const decisiveDraws = Draws * 975 / 1000

const maxCountriesNamed = 4

// Obstacles lists what keeps an entry from a rank under every query.
func (f *Frame) Obstacles(entry *Entry) []string {
	if entry.Unfit != "" {
		return []string{entry.Unfit}
	}
	var obstacles, absent []string
	for _, country := range f.Countries {
		if !country.Thin && entry.Tallies.Sum(scoring.Covered, country.Prompts) == 0 {
			absent = append(absent, geo.NameInSentence(country.Code))
		}
	}
	if len(absent) > 0 {
		obstacles = append(obstacles, "It has no results for "+text.JoinSome(absent, maxCountriesNamed)+".")
	}
	protocol, prompts := f.Benchmark.Protocol, len(f.Benchmark.Prompts)
	needed := f.Benchmark.PromptsForRank()
	if covered := f.Count(entry, scoring.Covered, Filter{}); covered < needed {
		obstacles = append(obstacles, fmt.Sprintf("It covers %s of %s; a rank needs %s.",
			text.Number(covered), text.Count(prompts, "prompt"), text.Number(needed)))
	}
	if protocol.Judge != "" && text.NameKey(entry.Judge) != text.NameKey(protocol.Judge) {
		obstacles = append(obstacles, fmt.Sprintf("Its judge is %s; this benchmark ranks only entries judged by %s.",
			cmp.Or(entry.Judge, "not stated"), protocol.Judge))
	}
	return obstacles
}

func (t *Table) sortIntoSections(rows []*Row) {
	reported, scored := lists.Split(rows, func(row *Row) bool { return row.Entry.IsReported() })
	for _, row := range scored {
		row.Unranked = strings.Join(t.Board.Obstacles(row.Entry), " ")
	}
	rankable := func(row *Row) bool { return row.Unranked == "" }
	candidates := lists.Filter(scored, rankable)
	for _, row := range candidates {
		row.Unranked = t.lacks(row, candidates)
	}
	t.Ranked, t.Unranked = lists.Split(scored, rankable)
	t.Reported = reported
	if !t.Ordered() {
		return
	}
	for _, section := range [][]*Row{t.Ranked, t.Unranked} {
		slices.SortStableFunc(section, func(a, b *Row) int { return CompareMerit(t.Figure.Better, a.All, b.All) })
	}
	slices.SortStableFunc(t.Reported, func(a, b *Row) int {
		return CompareMerit(t.Figure.Better, cmp.Or(a.All, a.South), cmp.Or(b.All, b.South))
	})
	t.rank()
}

// lacks says why a row cannot be compared with its rivals under this query: a mean over fewer countries is another figure.
func (t *Table) lacks(row *Row, rivals []*Row) string {
	if !row.All.Exists {
		return "It has no figure for " + strings.ToLower(t.Figure.Metric.Title) + " here."
	}
	if !t.Ordered() {
		return ""
	}
	var absent []string
	for _, country := range t.Board.Countries {
		if t.InMean(country) && !row.Countries[country.Code].Exists &&
			slices.ContainsFunc(rivals, func(rival *Row) bool { return rival.Countries[country.Code].Exists }) {
			absent = append(absent, geo.NameInSentence(country.Code))
		}
	}
	if len(absent) > 0 {
		return "It lacks this figure for " + text.JoinSome(absent, maxCountriesNamed) + ", where other entries have it."
	}
	return ""
}

func (t *Table) rank() {
	for i, row := range t.Ranked {
		row.Rank = i + 1
		if i > 0 && CompareMerit(t.Figure.Better, t.Ranked[i-1].All, row.All) == 0 {
			row.Rank = t.Ranked[i-1].Rank
		}
	}
	all := mapInParallel(t.Ranked, func(row *Row) merits { return row.merits(t.Figure.Better) })
	surelyBehind := mapInParallel(all, func(own merits) (rivals []int) {
		for j, rival := range all {
			if surelyAhead(own, rival) {
				rivals = append(rivals, j)
			}
		}
		return rivals
	})
	for i, row := range t.Ranked {
		row.RankBest, row.RankWorst = 1, len(t.Ranked)-len(surelyBehind[i])
	}
	for _, rivals := range surelyBehind {
		for _, j := range rivals {
			t.Ranked[j].RankBest++
		}
	}
}

// spareDraws is the number in which a rival may fail to be ahead.
const spareDraws = Draws - decisiveDraws

// merits is a result's draws, turned so that larger is better.
type merits struct {
	// draws is nil where they decide nothing.
	draws []float64
	// Half of the spareDraws at most lie below low, and as many above high.
	low, high float64
}

func (r Result) merits(better method.Direction) merits {
	if !r.All.Decides() || len(r.draws) == 0 {
		return merits{}
	}
	m := merits{draws: lists.Map(r.draws, better.Merit)}
	m.low, m.high = stats.Trim(slices.Clone(m.draws), spareDraws/2)
	return m
}

func surelyAhead(a, b merits) bool {
	switch {
	case len(a.draws) == 0 || len(b.draws) == 0:
		// Without draws nothing is known of the uncertainty, so nobody is surely ahead.
		return false
	case a.low > b.high+tolerance:
		// Most pairs of a long board lie so far apart that their draws need not be compared one by one.
		return true
	case a.high <= b.low:
		return false
	}
	// Counting a stretch at a time is quicker than deciding after each draw.
	const stretch = 40
	notAhead := 0
	for from := 0; from < Draws && notAhead <= spareDraws; from += stretch {
		ofA, ofB := (*[stretch]float64)(a.draws[from:]), (*[stretch]float64)(b.draws[from:])
		for draw := range stretch {
			if ofA[draw] <= ofB[draw]+tolerance {
				notAhead++
			}
		}
	}
	return notAhead <= spareDraws
}
