package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// model is one entry's rows.
type model struct {
	details benchmark.Details
	rows    []int
}

// oneModel is the model of a table that has no column for it: the plan's,
// or with a benchmark file that of its name in the zip.
func (r *reading) oneModel() benchmark.Details {
	if name := strings.TrimSpace(r.plan.Model); name != "" {
		return benchmark.Details{Model: name}
	}
	if r.given != nil && r.members[0] != "" {
		return detailsOf(r.members[0])
	}
	return benchmark.Details{}
}

// readModels parts the rows by model and variant.
func (r *reading) readModels() []model {
	names, variants := r.commonSpellings(r.roles[Model]), r.commonSpellings(r.roles[Variant])
	one := r.oneModel()
	byDetails := map[benchmark.Details]*model{}
	var unnamed blanks
	for row, line := range r.table.lines {
		details := benchmark.Details{Model: names(row), Variant: variants(row)}
		if r.roles[Model] == nil {
			details = benchmark.Details{Model: one.Model, Variant: cmp.Or(details.Variant, one.Variant)}
		}
		switch {
		case details.Model == "":
			unnamed.add(line)
			continue
		case byDetails[details] != nil:
		case len(byDetails) == MaxEntries:
			r.problems.Addf(line, "", "has more than %d models and variants, which is the limit for a study",
				MaxEntries)
			return nil
		case r.roles[Model] == nil:
			byDetails[details] = &model{details: r.checkDetails(details, 0, "model")}
		default:
			byDetails[details] = &model{details: r.checkDetails(details, line, r.roles[Model].header)}
		}
		byDetails[details].rows = append(byDetails[details].rows, row)
	}
	r.table.report(unnamed, r.roles[Model])
	models := lists.Map(slices.Collect(maps.Values(byDetails)), func(m *model) model { return *m })
	slices.SortFunc(models, func(a, b model) int { return compareDetails(a.details, b.details) })
	return models
}

func compareDetails(a, b benchmark.Details) int {
	return cmp.Or(text.Compare(a.Model, b.Model), text.Compare(a.Variant, b.Variant))
}

func (r *reading) checkDetails(given benchmark.Details, line int, field string) benchmark.Details {
	details, err := intake.CheckDetails(given)
	if found, isWrong := errors.AsType[*benchmark.Problems](err); isWrong {
		for _, problem := range found.List {
			r.problems.Addf(line, field, "%s", problem.Cause)
		}
	}
	return details
}

// commonSpellings gives a row's name in its commonest spelling, since the board takes such names for one.
func (r *reading) commonSpellings(c *column) func(row int) string {
	if c == nil {
		return func(int) string { return "" }
	}
	commonest := commonestSpellings(c)
	return mapCells(r.table, c, func(cell *record.Value) string {
		given, common := text.CollapseSpace(cell.Raw()), commonest[text.NameKey(cell.Raw())]
		if given != common {
			r.warn(benchmark.Problem{Line: cell.Line(), Field: c.header,
				Cause: text.Quote(given) + " was taken for " + text.Quote(common)})
		}
		return common
	})
}

// commonestSpellings is keyed by NameKey.
func commonestSpellings(c *column) map[string]string {
	cells := c.filled()
	slices.SortFunc(cells, func(a, b distinctCell) int {
		return cmp.Or(b.count-a.count, strings.Compare(a.text, b.text))
	})
	commonest := map[string]string{}
	for _, cell := range cells {
		key := text.NameKey(cell.text)
		commonest[key] = cmp.Or(commonest[key], text.CollapseSpace(cell.text))
	}
	return commonest
}

// FileName names an entry's results file, so that its model and variant can be read from that again.
func FileName(details benchmark.Details) string {
	name := escapeName(details.Model)
	if details.Variant != "" {
		name += " (" + escapeName(details.Variant) + ")"
	}
	return name + ".jsonl"
}

// escapeName writes as %2F and the like what some system forbids or hides in a file's name,
// and the brackets of a variant.
func escapeName(name string) string {
	var escaped strings.Builder
	for at, letter := range name {
		if strings.ContainsRune(`/\:*?"<>|%()`, letter) || at == 0 && strings.ContainsRune(".~-", letter) {
			fmt.Fprintf(&escaped, "%%%02X", letter)
		} else {
			escaped.WriteRune(letter)
		}
	}
	return escaped.String()
}

var withVariant = regexp.MustCompile(`^(.+) \(([^()]+)\)$`)

// detailsOf is the reverse of FileName.
func detailsOf(member string) benchmark.Details {
	unescaped := func(name string) string {
		if plain, err := url.PathUnescape(name); err == nil {
			return plain
		}
		return name
	}
	if parts := withVariant.FindStringSubmatch(stem(member)); parts != nil {
		return benchmark.Details{Model: unescaped(parts[1]), Variant: unescaped(parts[2])}
	}
	return benchmark.Details{Model: unescaped(stem(member))}
}

// readFiles reads an ordinary results file for each model.
func (r *reading) readFiles() ([]Entry, error) {
	entries := make([]Entry, len(r.members))
	for i, member := range r.members {
		details, field := detailsOf(member), text.Quote(member)
		if len(r.members) == 1 {
			details, field = r.oneModel(), "model"
		}
		entries[i].Details = r.checkDetails(details, 0, field)
		if at := slices.IndexFunc(entries[:i], func(e Entry) bool { return e.Details.SameRow(details) }); at >= 0 {
			r.problems.Addf(0, field, "names the same model as %s; give each model one file", text.Quote(r.members[at]))
		}
	}
	r.checkSize(len(entries))
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	for i, member := range r.members {
		results, err := r.batch.ReadResults(r.benchmark, member)
		if err != nil {
			return nil, err
		}
		entries[i].Results = results
		if member == "" {
			r.problems.Warnings = append(r.problems.Warnings, results.Warnings...)
		} else {
			r.warnFrom(text.Quote(member), results.Warnings)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return compareDetails(a.Details, b.Details) })
	return entries, nil
}
