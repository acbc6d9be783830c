package intake

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

func (r *resultsReader) requiredColumns() []string {
	var required []string
	for _, c := range slices.Concat(method.SampleColumns(), r.tabular.Columns()) {
		if c.Need == method.Required {
			required = append(required, c.Name)
		}
	}
	return required
}

// column is where a table has something, or -1 where it does not.
type column struct {
	method.Column
	at int
}

// layout is what a results table's header comes to.
type layout struct {
	prompt, sample column
	// shared is the other columns that describe the sample, and own those of the method.
	shared, own []column
	// models is the spare columns that name a model.
	models []column
}

// readLayout reports what is wrong with a header, and warns of its spare columns.
func readLayout(t *fileformat.Table, own []method.Column) (layout, error) {
	before := t.Problems.Count
	var columns []column
	var names []string
	for _, c := range slices.Concat(own, method.SampleColumns()) {
		columns = append(columns, column{c, -1})
		names = append(names, c.Name)
	}
	known, fixed := record.NewChoices("column", names...), len(columns)
	var spare []string
	for at, name := range t.Header {
		name = text.CollapseSpace(name)
		index, ok := known.Find(name)
		if scale, found := known.Find(withoutScores(name)); !ok && found && scale < len(own) {
			index, ok = scale, own[scale].Need == method.Expected
		}
		prefix := min(len(name), len(method.ExternalPrefix))
		switch {
		case ok && columns[index].at >= 0 && columns[index].Need != method.Guide:
			t.Problems.Addf(t.Line, columns[index].Name, "heads two columns")
		case ok:
			columns[index].at = at
		case strings.EqualFold(name[:prefix], method.ExternalPrefix):
			columns = append(columns, column{method.Column{Name: method.ExternalPrefix + name[prefix:]}, at})
		case name != "":
			spare = append(spare, name)
		}
	}
	if external := len(columns) - fixed; external > maxExternal {
		t.Problems.Addf(t.Line, "external", "has %d metrics; the limit is %d", external, maxExternal)
	}
	checkExpected(t, columns, len(own), spare)
	t.Row(t.Line, spare, nil).WarnUnread()
	if t.Problems.Count > before {
		return layout{}, fileformat.ErrStop
	}
	unread := func(c column) bool { return c.Need == method.Guide }
	shared := slices.DeleteFunc(slices.Clone(columns[len(own):]), unread)
	return layout{
		prompt: shared[0], sample: shared[1], shared: shared[2:], own: slices.DeleteFunc(columns[:len(own)], unread),
		models: modelColumns(t.Header, spare),
	}, nil
}

// withoutScores gives overall for scores.overall, the column that a JSON row's object of scores makes.
func withoutScores(name string) string { return strings.TrimPrefix(text.Fold(name), "scores.") }

// checkExpected lets an expected column be absent, unless a spare one looks meant for it: ignoring that would change the scores.
func checkExpected(t *fileformat.Table, columns []column, own int, spare []string) {
	before := t.Problems.Count
	var absent []string
	var anyPresent bool
	for i, c := range columns {
		if c.Need != method.Expected {
			continue
		}
		if c.at >= 0 {
			anyPresent = anyPresent || i < own
			continue
		}
		if i < own {
			absent = append(absent, c.Name)
		}
		if at := slices.IndexFunc(spare, func(name string) bool { return resembles(name, c.Name) }); at >= 0 {
			t.Row(t.Line, spare[at:at+1], nil).Field(spare[at]).FailNear(c.Name,
				"is not a column of this table; rename it, or add the column that it resembles")
		} else {
			t.Problems.Warnf(t.Line, c.Name, "is not among the columns, so it is taken as blank in every row")
		}
	}
	if len(absent) > 0 && !anyPresent && t.Problems.Count == before {
		t.Problems.Addf(t.Line, "", "needs at least one of the columns %s", text.JoinSome(absent, 12))
	}
}

func resembles(given, name string) bool {
	given, name = text.NameKey(given), text.NameKey(name)
	return len(given) <= maxNameLength &&
		(len(name) > 3 && strings.Contains(given, name) || levenshtein.ComputeDistance(given, name) <= min(2, len(name)/3))
}
