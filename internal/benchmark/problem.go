package benchmark

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/text"
)

// MaxProblems is how many problems of one file are listed; the rest are counted.
const MaxProblems = 100

// Problem is one thing wrong in a file or a form.
type Problem struct {
	Line  int    `json:"line,omitempty"`
	Field string `json:"field,omitempty"`
	Cause string `json:"cause"`
	// Nearest is the valid value closest to the one given.
	Nearest string `json:"nearest,omitempty"`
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
	return s
}

// Problems gathers everything wrong with one file, so that it can be mended in one go.
type Problems struct {
	File     string
	List     []Problem
	Count    int
	Warnings []Problem
	warned   map[string]bool
}

// Add records a problem.
func (p *Problems) Add(problem Problem) {
	if !p.Full() {
		p.List = append(p.List, problem)
	}
	p.Count++
}

// Addf records a problem that has no nearest valid value.
func (p *Problems) Addf(line int, field, format string, args ...any) {
	p.Add(Problem{Line: line, Field: field, Cause: fmt.Sprintf(format, args...)})
}

// Full reports whether further problems are only counted.
func (p *Problems) Full() bool { return len(p.List) >= MaxProblems }

// Warnf records something harmless, once per field.
func (p *Problems) Warnf(line int, field, format string, args ...any) {
	if p.warned[field] || len(p.Warnings) >= MaxProblems {
		return
	}
	if p.warned == nil {
		p.warned = map[string]bool{}
	}
	p.warned[field] = true
	p.Warnings = append(p.Warnings, Problem{Line: line, Field: field, Cause: fmt.Sprintf(format, args...)})
}

// Err is the problems in the order of their lines, or nil if there are none.
func (p *Problems) Err() error {
	if p.Count == 0 {
		return nil
	}
	slices.SortStableFunc(p.List, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return p
}

func (p *Problems) Error() string {
	var s strings.Builder
	s.WriteString(cmp.Or(p.File, "the input") + " has " + text.Count(p.Count, "problem") + ":")
	for _, problem := range p.List {
		s.WriteString("\n  " + problem.String())
	}
	if more := p.Count - len(p.List); more > 0 {
		fmt.Fprintf(&s, "\n  and %d more", more)
	}
	return s.String()
}
