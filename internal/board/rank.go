package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	merits := make([][]float64, len(t.Ranked))
	for i, row := range t.Ranked {
		row.Rank, row.RankBest, row.RankWorst = i+1, 1, len(t.Ranked)
		if i > 0 && CompareMerit(t.Figure.Better, t.Ranked[i-1].All, row.All) == 0 {
			row.Rank = t.Ranked[i-1].Rank
		}
		merits[i] = row.merits(t.Figure.Better)
	}
	for i, a := range t.Ranked {
		for j, b := range t.Ranked[:i] {
			if surelyAhead(merits[j], merits[i]) {
				a.RankBest++
				b.RankWorst--
			} else if surelyAhead(merits[i], merits[j]) {
				b.RankBest++
				a.RankWorst--
			}
		}
	}
}

// merits is the result's draws, turned so that larger is better. It is nil where they decide nothing.
func (r Result) merits(better method.Direction) []float64 {
	if !r.All.Decides() {
		return nil
	}
	merits := make([]float64, len(r.draws))
	for draw, value := range r.draws {
		merits[draw] = better.Merit(value)
	}
	return merits
}

func surelyAhead(a, b []float64) bool {
	// Without draws nothing is known of the uncertainty, so nobody is surely ahead.
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	spare := Draws - decisiveDraws
	for draw := range a {
		if a[draw] <= b[draw]+tolerance {
			spare--
			if spare < 0 {
				return false
			}
		}
	}
	return true
}
