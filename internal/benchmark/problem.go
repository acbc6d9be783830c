package benchmark

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/text"
)

// MaxProblems is how many problems of one file are listed; the rest are counted.
const MaxProblems = 100

const (
	// maxLines is how many lines of a repeated problem are named.
	maxLines = 5
	// maxApart is how many problems that differ only in their values are each listed, since each may need its own cure.
	// Those that suggest one do not count, up to maxWithCures in all.
	maxApart, maxWithCures = 3, 12
)

// Problem is one thing wrong in a file or a form.
type Problem struct {
	Line  int    `json:"line,omitempty"`
	Field string `json:"field,omitempty"`
	Cause string `json:"cause"`
	// Nearest is the valid value that was probably meant.
	Nearest string `json:"nearest,omitempty"`
	// Count is set where this stands for several problems of one cause, and Lines has the first lines of them.
	Count int   `json:"count,omitempty"`
	Lines []int `json:"lines,omitempty"`
}

func (p Problem) String() string {
	var parts []string
	if p.Line > 0 {
		parts = append(parts, "line "+strconv.Itoa(p.Line))
	}
	if p.Field != "" {
		parts = append(parts, p.Field)
	}
	s := strings.Join(append(parts, p.Cause), ": ")
	if p.Nearest != "" {
		s += "; nearest valid value: " + text.Quote(p.Nearest)
	}
	if repeats := p.Repeats(); repeats != "" {
		s += " (" + repeats + ")"
	}
	return s
}

// Repeats says how often and where a repeated problem occurs. It is "" for a single one.
func (p Problem) Repeats() string {
	if p.Count < 2 {
		return ""
	}
	count := text.Number(p.Count) + " like this"
	if len(p.Lines) < 2 {
		return count
	}
	var lines []string
	for _, line := range p.Lines {
		lines = append(lines, strconv.Itoa(line))
	}
	if len(p.Lines) == maxLines && p.Count > maxLines {
		return count + ", first on lines " + text.Join(lines)
	}
	return count + ", on lines " + text.Join(lines)
}

func (p Problem) times() int { return max(p.Count, 1) }

// suggests reports whether a problem offers a value, as a field or, for a country, in its words.
func (p Problem) suggests() bool { return p.Nearest != "" || strings.Contains(p.Cause, "did you mean") }

// Absorb makes a problem stand for another too.
func (p *Problem) Absorb(other Problem) {
	lines := slices.Concat(p.Lines, other.Lines, []int{p.Line, other.Line})
	lines = slices.DeleteFunc(lines, func(line int) bool { return line == 0 })
	slices.Sort(lines)
	lines = slices.Compact(lines)
	if other.Nearest != p.Nearest && other.Cause != p.Cause {
		p.Nearest = "" // it would be wrong for the other
	}
	p.Count, p.Lines = p.times()+other.times(), lines[:min(len(lines), maxLines)]
}

var quotedOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.,]*`)

// pattern is what problems of one cause share: their words, without the values, indexes and lines in them.
// Those that suggest a cure are a pattern of their own, so that the others cannot hide them.
func (p Problem) pattern() string {
	return strconv.FormatBool(p.suggests()) + quotedOrNumber.ReplaceAllLiteralString(p.Field+": "+p.Cause, "_")
}

// Problems gathers everything wrong with one file, so that it can be mended in one go.
type Problems struct {
	File string
	// Against names the benchmark that results were checked against.
	Against string
	// List has each cause once, and Count counts every time that one occurs.
	List  []Problem
	Count int
	// Notes are sentences that help to understand the list, such as how the file was decoded.
	Notes    []string
	Warnings []Problem

	// patterns follows List. merged holds those that have become one entry.
	patterns []string
	merged   map[string]bool
	// warned finds a warning by its field and format.
	warned map[[2]string]int
}

// Add records a problem. A repeat is counted in the entry that it repeats.
func (p *Problems) Add(problem Problem) {
	p.Count += problem.times()
	for _, listed := range p.List[len(p.patterns):] {
		p.patterns = append(p.patterns, listed.pattern())
	}
	pattern := problem.pattern()
	var alike []int
	for i, listed := range p.List {
		if p.patterns[i] != pattern {
			continue
		}
		if p.merged[pattern] || listed.Cause == problem.Cause && (problem.suggests() || listed.Field == problem.Field) {
			p.List[i].Absorb(problem)
			return
		}
		alike = append(alike, i)
	}
	if len(alike) >= maxApart && !problem.suggests() || len(alike) >= maxWithCures {
		p.List[alike[0]].Absorb(problem)
		p.mergeEntries(alike)
	} else if len(p.List) < MaxProblems {
		p.List = append(p.List, problem)
	}
}

// mergeEntries leaves only the first of some entries, which then stands for all of its pattern.
func (p *Problems) mergeEntries(alike []int) {
	first := alike[0]
	if p.merged == nil {
		p.merged = map[string]bool{}
	}
	p.merged[p.patterns[first]] = true
	for _, at := range slices.Backward(alike[1:]) {
		p.List[first].Absorb(p.List[at])
		p.List = slices.Delete(p.List, at, at+1)
	}
	p.patterns = nil
}

// Addf records a problem that has no nearest valid value.
func (p *Problems) Addf(line int, field, format string, args ...any) {
	p.Add(Problem{Line: line, Field: field, Cause: fmt.Sprintf(format, args...)})
}

// Include takes over the problems and notes of another list.
func (p *Problems) Include(other *Problems) {
	for _, problem := range other.List {
		p.Add(problem)
	}
	p.Count += other.Unlisted()
	p.Notes = append(p.Notes, other.Notes...)
	p.Against = cmp.Or(p.Against, other.Against)
}

// Notef adds a sentence that is shown below the problems, if there are any.
func (p *Problems) Notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Full reports whether there are so many problems that looking for a suggestion is no longer worth the time.
func (p *Problems) Full() bool { return p.Count >= MaxProblems }

// Unlisted counts the problems that no entry of the list stands for.
func (p *Problems) Unlisted() int {
	unlisted := p.Count
	for _, problem := range p.List {
		unlisted -= problem.times()
	}
	return unlisted
}

// Warnf records something harmless, once per field and format, and counts its repeats.
func (p *Problems) Warnf(line int, field, format string, args ...any) {
	key := [2]string{field, format}
	if at, repeated := p.warned[key]; repeated {
		if first := &p.Warnings[at]; len(first.Lines) == maxLines && line >= first.Lines[maxLines-1] {
			first.Count++ // the usual case, which may come with every row
		} else {
			first.Absorb(Problem{Line: line})
		}
		return
	}
	if len(p.Warnings) >= MaxProblems {
		return
	}
	if p.warned == nil {
		p.warned = map[[2]string]int{}
	}
	p.warned[key] = len(p.Warnings)
	p.Warnings = append(p.Warnings, Problem{Line: line, Field: field, Cause: fmt.Sprintf(format, args...)})
}

// Err is the problems in the order of their lines, or nil if there are none.
func (p *Problems) Err() error {
	if p.Count == 0 {
		return nil
	}
	slices.SortStableFunc(p.List, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	p.patterns = nil
	return p
}

// Summary says how many problems there are, and in what.
func (p *Problems) Summary() string {
	summary := cmp.Or(p.File, "the input") + " has " + text.Count(p.Count, "problem")
	if p.Against != "" {
		summary += " when checked against the benchmark " + p.Against
	}
	return summary
}

func (p *Problems) Error() string {
	var s strings.Builder
	s.WriteString(p.Summary() + ":")
	for _, problem := range p.List {
		s.WriteString("\n  " + problem.String())
	}
	if more := p.Unlisted(); more > 0 {
		fmt.Fprintf(&s, "\n  and %d more", more)
	}
	for _, note := range p.Notes {
		s.WriteString("\n" + note)
	}
	return s.String()
}
