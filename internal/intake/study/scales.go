package study

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const (
	maxDimensions = 100
	maxNameLength = 200
	maxTextLength = 5000
	maxNumber     = 1e15
)

// String is the dimension as ParseDimension reads it.
func (d Dimension) String() string {
	written := d.Header + "=" + strconv.FormatFloat(d.Low, 'f', -1, 64) + ".." +
		strconv.FormatFloat(d.High, 'f', -1, 64)
	if d.LowerIsBetter {
		written += ",lower"
	}
	return written
}

var writtenDimension = regexp.MustCompile(
	`(?is)^(.+)=\s*(-?\d+(?:\.\d+)?)\s*\.\.\s*(-?\d+(?:\.\d+)?)\s*(?:,\s*(lower|higher)\s*)?$`)

// ParseDimension reads HEADER=LOW..HIGH, with ",lower" after it where lower is better.
func ParseDimension(written string) (Dimension, error) {
	parts := writtenDimension.FindStringSubmatch(written)
	if parts == nil {
		return Dimension{}, benchmark.Errorf(benchmark.Invalid,
			"%s must be HEADER=LOW..HIGH or HEADER=LOW..HIGH,lower, such as accuracy=1..5", text.Quote(written))
	}
	// The pattern has matched, and a number that is too large is refused with the rest of the plan.
	low, _ := strconv.ParseFloat(parts[2], 64)
	high, _ := strconv.ParseFloat(parts[3], 64)
	return Dimension{Header: parts[1], Low: low, High: high, LowerIsBetter: strings.EqualFold(parts[4], "lower")}, nil
}

// scale is where the table has one of the benchmark's dimensions.
type scale struct {
	// column is nil where each row names its scale, or where the table lacks one of a benchmark file's.
	column *column
	name   string
}

func (r *reading) assignScales(guessed guesses) {
	if r.given == nil {
		r.checkDimensions()
	} else if len(r.plan.Dimensions) > 0 {
		r.warn(benchmark.Problem{Field: "dimensions", Cause: "are not used, since the benchmark file has its own"})
	}
	needsReferences := r.given == nil && (r.benchmark.Method == byDescriptors || r.benchmark.Method == byFacets)
	switch {
	case needsReferences && r.references == nil && r.benchmark.Method == byFacets:
		r.problems.Addf(0, "references",
			"are required: a second table, of how much each facet matters to people in each country")
	case needsReferences && r.references == nil:
		r.problems.Addf(0, "references",
			"are required: a second table, of the descriptors that each prompt's samples should have")
	case !needsReferences && r.references != nil:
		r.warn(benchmark.Problem{Field: "references",
			Cause: "are not used: only descriptors and facets with no benchmark file have them"})
	}
	switch {
	case r.given != nil && (r.given.Method == byRatings || r.given.Method == byFacets && r.roles[Facet] == nil):
		r.findGivenScales()
	case r.given != nil:
	case r.benchmark.Method == byRatings:
		r.declareScales(guessed.dimensions)
	case r.benchmark.Method == byFacets && r.roles[Facet] == nil && r.references != nil:
		r.findFacetColumns(guessed.dimensions)
	case r.benchmark.Method != byQuestions && len(r.plan.Dimensions) > 0:
		r.warn(benchmark.Problem{Field: "dimensions", Cause: "are not used, since this table has no scales"})
	}
}

func (r *reading) checkDimensions() {
	if len(r.plan.Dimensions) > maxDimensions {
		r.problems.Addf(0, "dimensions", "are %d; the limit is %d", len(r.plan.Dimensions), maxDimensions)
	}
	seen := map[string]bool{}
	for _, d := range r.plan.Dimensions {
		isRange := d.Low < d.High && max(math.Abs(d.Low), math.Abs(d.High)) <= maxNumber
		if seen[text.Fold(d.Header)] {
			r.problems.Addf(0, "dimensions", "%s is given twice", text.Quote(d.Header))
		} else if !isRange && r.benchmark.Method != byFacets {
			r.problems.Addf(0, "dimensions", "%s goes from %g to %g; a scale needs two ends, the lower first",
				text.Quote(d.Header), d.Low, d.High)
		}
		seen[text.Fold(d.Header)] = true
	}
}

// declareScales makes the plan's scales the benchmark's dimensions.
func (r *reading) declareScales(guessed []Dimension) {
	if len(r.plan.Dimensions) == 0 {
		r.problems.Addf(0, "dimensions", "say which scales were rated, and their ranges, with the headline first%s",
			r.proposal(guessed))
	}
	taken := map[string]bool{benchmark.All: true}
	for _, d := range r.plan.Dimensions {
		s := scale{name: text.CollapseSpace(d.Header)}
		if !r.roles.isLong() {
			s = r.scaleColumn(d.Header)
		}
		dimension := benchmark.Dimension{Title: titleOf(s.name)}
		dimension.ID = freeID(dimension.Title, taken)
		if dimension.Title == dimension.ID {
			dimension.Title = ""
		}
		if d.Low != 0 || d.High != 1 {
			dimension.Scale = &benchmark.Scale{d.Low, d.High}
		}
		if d.LowerIsBetter {
			dimension.Better = "lower"
		}
		r.scales = append(r.scales, s)
		r.benchmark.Dimensions = append(r.benchmark.Dimensions, dimension)
	}
}

func (r *reading) scaleColumn(header string) scale {
	c := r.findColumn("dimensions", header)
	if c == nil {
		return scale{name: header}
	}
	if role := r.roles.of(c); role != "" {
		r.problems.Addf(0, "dimensions", "the column %s is already the %s; a column has one role",
			text.Quote(c.header), role)
	}
	return scale{c, c.header}
}

func (r *reading) proposal(guessed []Dimension) string {
	if len(guessed) == 0 {
		return ""
	}
	const opening = "; by the numbers seen, they may be: "
	if !r.plan.FromFlags {
		described := func(d Dimension) string {
			return fmt.Sprintf("%s from %g to %g", text.Quote(d.Header), d.Low, d.High)
		}
		return opening + text.Join(lists.Map(guessed, described))
	}
	flags := lists.Map(guessed, func(d Dimension) string { return "--dimension " + text.ShellWord(d.String()) })
	return opening + strings.Join(flags, " ")
}

// titleOf drops the range from a header such as "Accuracy (1-5)", and cuts a survey's long question.
func titleOf(header string) string {
	title := header
	if short := strings.TrimSpace(rangeInHeader.ReplaceAllString(header, "")); short != "" {
		title = short
	}
	if letters := []rune(title); len(letters) > maxNameLength {
		return string(letters[:maxNameLength-1]) + "…"
	}
	return title
}

// freeID makes an id from a title, unlike those that are taken.
func freeID(title string, taken map[string]bool) string {
	const maxLength = 40
	letters := []rune(strings.Join(headerWords(title), "_"))
	base := strings.TrimSuffix(string(letters[:min(len(letters), maxLength)]), "_")
	if base == "" {
		base = "scale"
	}
	id := base
	for n := 2; taken[id]; n++ {
		id = fmt.Sprintf("%s_%d", base, n)
	}
	taken[id] = true
	return id
}

// findGivenScales looks for a benchmark file's dimensions by their ids or titles.
func (r *reading) findGivenScales() {
	for _, d := range r.given.Dimensions {
		s := scale{name: d.ID}
		for _, name := range []string{"scores." + d.ID, d.ID, d.Name()} {
			if s.column == nil && !r.roles.isLong() {
				s.column = r.only(lists.Filter(r.table.columns, func(c *column) bool {
					return isNamed(c.header, name) && r.roles.of(c) == "" && !r.isScale(c)
				}))
			}
		}
		r.scales = append(r.scales, s)
	}
	absent := lists.Filter(r.scales, func(s scale) bool { return s.column == nil })
	names := quoteSome(lists.Map(absent, func(s scale) string { return s.name }))
	switch {
	case r.roles.isLong():
	case len(absent) == len(r.scales):
		r.problems.Addf(r.table.Line, "", "has no column for any dimension of the benchmark file: %s", names)
	case len(absent) > 0:
		r.warn(benchmark.Problem{Line: r.table.Line,
			Cause: "has no column for " + names + " of the benchmark file, so those are blank in every row"})
	}
}

// isNamed reports whether a header or a cell is a name, with or without a range after it.
func isNamed(header, name string) bool {
	return text.Fold(header) == text.Fold(name) ||
		headerKey(name) != "" && headerKey(titleOf(header)) == headerKey(name)
}

// scaleOfRows gives the place in scales of the one that a row names, or -1. It checks the row's score on its own line.
func (r *reading) scaleOfRows() func(row int) int {
	names, scores := r.roles[InDimension], r.roles[Value]
	used := make([]bool, len(r.scales))
	place := mapCells(r.table, names, func(cell *record.Value) int {
		at := slices.IndexFunc(r.scales, func(s scale) bool { return text.Fold(s.name) == text.Fold(cell.Raw()) })
		if at < 0 && r.given != nil {
			at = slices.IndexFunc(r.given.Dimensions, func(d benchmark.Dimension) bool {
				return isNamed(cell.Raw(), d.Name())
			})
		}
		if at < 0 {
			r.warn(benchmark.Problem{Line: cell.Line(), Field: names.header,
				Cause: "the scores on " + text.Quote(cell.Raw()) +
					" were not used, since that is not among the scales"})
		} else {
			used[at] = true
		}
		return at + 1
	})
	for at, s := range r.scales {
		if !used[at] && r.given == nil {
			r.problems.Addf(0, "dimensions", "no row has %s in the column %s",
				text.Quote(s.name), text.Quote(names.header))
		}
	}
	var unnamed blanks
	checked := map[[2]int]bool{}
	for row, line := range r.table.lines {
		at := place(row) - 1
		switch key := [2]int{at, scores.index(row)}; {
		case isBlank(scores.cell(row)):
		case isBlank(names.cell(row)):
			unnamed.add(line)
		case at >= 0 && !checked[key]:
			checked[key] = true
			checkScore(r.table.value(scores, line, scores.cell(row)), r.benchmark.Dimensions[at].Range())
		}
	}
	r.table.report(unnamed, names)
	return func(row int) int { return place(row) - 1 }
}

func checkScore(score *record.Value, on benchmark.Scale) {
	if _, isWord := score.YesNo(); !isWord || on != (benchmark.Scale{0, 1}) {
		score.NumberIn(on[0], on[1])
	}
}
