package study

import (
	"errors"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/text"
)

// maxSpellings is several for every country there is. A column with more holds something else.
const maxSpellings = 1000

// Spelling is one way in which the table names a country.
type Spelling struct {
	Text string
	Rows int
	// Code, Name and Group are blank where it was not understood. Suggestions then has the names that may be meant.
	Code, Name  string
	Group       benchmark.Group
	Suggestions []string

	line    int
	failure error
	// isPlanned marks a spelling whose meaning the plan gives.
	isPlanned bool
}

// spell understands each distinct cell of a column of countries. "NA" is Namibia here, and no blank.
func spell(c *column, meant map[string]string) []Spelling {
	byFold := map[string]string{}
	for _, spelling := range slices.Sorted(maps.Keys(meant)) {
		if text.Fold(meant[spelling]) != "" {
			byFold[text.Fold(spelling)] = meant[spelling]
		}
	}
	var spellings []Spelling
	for _, cell := range c.distinct[1:min(len(c.distinct), 1+maxSpellings)] {
		s := Spelling{Text: cell.text, Rows: cell.count, line: cell.line}
		name, isPlanned := byFold[text.Fold(cell.text)]
		if !isPlanned {
			name = text.CollapseSpace(cell.text)
		}
		s.isPlanned = isPlanned
		s.Code, s.failure = geo.Lookup(name)
		if unknown, ok := errors.AsType[*geo.UnknownError](s.failure); ok {
			s.Suggestions = unknown.Likely
		} else {
			s.Name, s.Group = geo.Name(s.Code), benchmark.DefaultGroup(s.Code)
		}
		spellings = append(spellings, s)
	}
	return spellings
}

// countries gives a row's country by its code, or "". It reports each spelling that is wrong once.
func (t *table) countries(c *column, meant map[string]string) func(row int) string {
	if c == nil {
		return func(int) string { return "" }
	}
	codes := make([]string, len(c.distinct))
	code := func(row int) string { return codes[c.index(row)] }
	if len(c.distinct) > maxSpellings {
		t.Problems.Addf(t.Line, c.header, "has %s different values, so it cannot be the column of countries",
			text.Number(len(c.distinct)-1))
		return code
	}
	spellings := spell(c, meant)
	hasNames := slices.ContainsFunc(spellings, func(s Spelling) bool { return len(s.Text) > len("NA") })
	var unknown []string
	before := len(t.Problems.List)
	for i, s := range spellings {
		codes[i+1] = s.Code
		switch {
		case s.failure != nil && s.isPlanned:
			t.Problems.Addf(0, "countries", "for %s: %v", text.Quote(s.Text), s.failure)
		case s.failure != nil:
			cause := s.failure.Error()
			if s.Rows > 1 {
				cause += " (" + text.Count(s.Rows, "row") + ")"
			}
			t.Problems.Addf(s.line, c.header, "%s", cause)
			unknown = append(unknown, text.Quote(s.Text))
		case s.Text == "NA" && hasNames && !s.isPlanned:
			t.Problems.Addf(s.line, c.header, `"NA" may be Namibia or a blank; write the country's name (%s)`,
				text.Count(s.Rows, "row"))
		}
	}
	if len(unknown) > len(t.Problems.List)-before { // some were listed as one
		t.Problems.Notef("The countries that are not known are %s.", text.JoinSome(unknown, benchmark.MaxProblems))
	}
	return code
}

// warnOfCountries tells of what will surprise the author on the board.
func (r *reading) warnOfCountries() {
	const few, many = 4, 10
	b := r.benchmark
	prompts, groups, most := map[string]int{}, map[benchmark.Group]bool{}, 0
	for _, prompt := range b.Prompts {
		prompts[prompt.Country]++
		most = max(most, prompts[prompt.Country])
		groups[b.Countries[prompt.Country].Group] = true
	}
	if len(groups) == 1 {
		side := text.Upper(string(b.Countries[b.Prompts[0].Country].Group))
		r.warn(benchmark.Problem{Cause: "every country is in the Global " + side +
			", so the board will show no gap between North and South"})
	}
	var thin []string
	for _, code := range b.CountryCodes() {
		if prompts[code] < few {
			thin = append(thin, geo.Name(code))
		}
	}
	if r.given == nil && len(thin) > 0 && most >= many {
		r.warn(benchmark.Problem{Cause: "every country counts the same in the means, even with under " +
			text.Count(few, "prompt") + ", as " + text.JoinSome(thin, 5) +
			"; `min_prompts` in a benchmark file leaves such countries out"})
	}
}
