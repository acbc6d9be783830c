package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

// Spread is where one finding occurs.
type Spread struct {
	Frequency
	// Prompts counts prompts, not samples: one prompt's samples tend to go wrong together.
	Prompts Frequency
	// Entries ignores the filter's entry, and Countries and Groups its single country and its group, so that each can be
	// compared with the rest. They stay within a region or several countries.
	Entries   map[string]Frequency
	Countries map[string]Frequency
	Groups    map[benchmark.Group]Frequency
	// Occurrences lists where its samples are: each prompt in turn, those with most of them first.
	Occurrences []Occurrence
	// Wordings lists the exact wordings of a merged finding that occur under the filter, the commonest first. A sample may
	// have several.
	Wordings []Row
}

// Occurrence is one entry's samples of one prompt that have a finding.
type Occurrence struct {
	Entry   *board.Entry
	Prompt  *benchmark.Prompt
	Samples int
}

func (f *Frequency) add(other Frequency) {
	f.Samples += other.Samples
	f.Chances += other.Chances
}

func addAt[Key comparable](frequencies map[Key]Frequency, key Key, more Frequency) {
	if sum := frequencies[key]; more.Chances > 0 {
		sum.add(more)
		frequencies[key] = sum
	}
}

// Spread follows a finding through the board.
func (x *Index) Spread(of Finding, f Filter) Spread {
	spread := Spread{Entries: map[string]Frequency{}, Countries: map[string]Frequency{}, Groups: map[benchmark.Group]Frequency{}}
	g, class, inPrompt := x.grouped(of.merged), x.findings[of.id].class, map[*benchmark.Prompt]int{}
	members := g.members(of.id)
	var byPrompt [][]Occurrence
	for _, p := range x.selection(Filter{Filter: f.WithoutScope(), Prompt: f.Prompt}).prompts {
		if !g.chances[p].allow(of.id, class) {
			continue
		}
		prompt := &x.board.Benchmark.Prompts[p]
		country := x.board.Country(prompt.Country)
		var chosen Frequency
		var occurrences []Occurrence
		for e, entry := range x.board.Scored {
			here := Frequency{g.samplesWith(x.entries[e].postings[p], members), int(x.entries[e].eligible[x.kindOf(class)][p])}
			if f.Keeps(country) {
				addAt(spread.Entries, entry.ID, here)
			}
			if f.Entry != "" && f.Entry != entry.ID {
				continue
			}
			chosen.add(here)
			if f.Keeps(country) && here.Samples > 0 {
				occurrences = append(occurrences, Occurrence{entry, prompt, here.Samples})
			}
		}
		if len(occurrences) > 0 {
			byPrompt = append(byPrompt, occurrences)
		}
		addAt(spread.Countries, country.Code, chosen)
		addAt(spread.Groups, country.Group, chosen)
		if f.Keeps(country) {
			spread.add(chosen)
			spread.Prompts.add(Frequency{min(chosen.Samples, 1), min(chosen.Chances, 1)})
			inPrompt[prompt] = chosen.Samples
		}
	}
	slices.SortStableFunc(byPrompt, func(a, b []Occurrence) int { return cmp.Compare(inPrompt[b[0].Prompt], inPrompt[a[0].Prompt]) })
	spread.Occurrences = lists.Dealt(byPrompt)
	if g.merges {
		spread.Wordings = x.wordingsIn(spread.Occurrences, members)
	}
	return spread
}

func (x *Index) wordingsIn(occurrences []Occurrence, ids []uint32) []Row {
	counts := make([]int32, len(ids))
	for _, occurrence := range occurrences {
		prompt, _ := x.board.Benchmark.PromptIndex(occurrence.Prompt.ID)
		postings := x.entries[slices.Index(x.board.Scored, occurrence.Entry)].postings[prompt]
		for i := range ids {
			counts[i] += int32(x.exact.samplesWith(postings, ids[i:i+1]))
		}
	}
	best := x.exact.newTopList(len(ids))
	for i, samples := range counts {
		if samples > 0 {
			best.offer(candidate{ids[i], samples, float64(samples)})
		}
	}
	return best.rowsFrom(0)
}

// Similar lists the commonest other findings of the same kind whose wording is nearly the same. They are merged
// if it is.
func (x *Index) Similar(to Finding, limit int) []Row {
	const opening, compared, alike = 4, 400, 0.7
	g, own := x.grouped(to.merged), x.findings[to.id]
	plain := x.wordings[own.wording].plain
	openings := lists.Map(match.Stems(to.Text), func(stem string) string {
		letters := []rune(text.Plain(stem))
		return string(letters[:min(len(letters), opening)])
	})
	// Stemming every text would take too long, so only the commonest of those that share the start of a word are compared.
	best := g.newTopList(compared)
	for w := range x.wordings {
		if !slices.ContainsFunc(openings, func(start string) bool { return strings.Contains(x.wordings[w].plain, start) }) {
			continue
		}
		for id := range x.findingsOf(uint32(w)) {
			if id != to.id && g.totals[id] > 0 && x.kindOf(x.findings[id].class) == x.kindOf(own.class) {
				best.offer(candidate{id, g.totals[id], float64(g.totals[id])})
			}
		}
	}
	var rows []Row
	lexical := match.NewLexical()
	for _, row := range best.rowsFrom(0) {
		other := x.wordings[x.findings[row.id].wording]
		if len(rows) == limit {
			break
		}
		mistyped := levenshtein.ComputeDistance(plain, other.plain) <= min(len(plain)/5, 2)
		if mistyped || lexical.Compare([]string{to.Text}, []string{other.spelling})[0] >= alike {
			rows = append(rows, row)
		}
	}
	return rows
}
