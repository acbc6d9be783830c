package study

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// referenceColumn finds a role in the references: under its header in the table, its own name, or a usual one.
func (in *input) referenceColumn(role Role, inTable *column, others ...string) *column {
	names := slices.Concat([]string{string(role)}, others, synonyms[role])
	if inTable != nil {
		names = slices.Insert(names, 0, inTable.header)
	}
	for _, name := range names {
		found := lists.Filter(in.references.columns, func(c *column) bool {
			return c.header == name || headerKey(name) != "" && c.key == headerKey(name)
		})
		if len(found) > 1 {
			in.references.Problems.Addf(in.references.Line, found[1].header, "heads two columns; rename one")
		}
		if len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// closeReferences gives their problems, or passes on their warnings.
func (r *reading) closeReferences(used ...*column) error {
	t := r.references
	for _, c := range t.columns {
		if !slices.Contains(used, c) && len(c.distinct) > 1 {
			t.Problems.Warnf(t.Line, c.header, "this column was not used")
		}
	}
	for _, warning := range t.Problems.Warnings {
		r.warn(r.inReferences(warning))
	}
	return r.ofReferences(t.Problems.Err())
}

// inReferences puts a problem's file, line and column in its text, so that they are not taken for the table's.
func (in *input) inReferences(p benchmark.Problem) benchmark.Problem {
	placed := benchmark.Problem{Line: p.Line, Field: p.Field, Cause: p.Cause}
	p.Line, p.Field, p.Cause = 0, "", "in the references ("+in.referencesFile+"): "+placed.String()
	return p
}

// ofReferences is inReferences for all the problems of an error.
func (in *input) ofReferences(err error) error {
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		problems.List = lists.Map(problems.List, in.inReferences)
		problems.Notes = lists.Map(problems.Notes, func(note string) string { return "Of the references: " + note })
	}
	return err
}

// readReferences gives each prompt its lists of descriptors.
func (r *reading) readReferences(drafts []*promptDraft) error {
	t := r.references
	prompt, country := r.referenceColumn(Prompt, r.roles[Prompt]), r.referenceColumn(Country, r.roles[Country])
	dimension := r.referenceColumn(InDimension, r.roles[InDimension])
	descriptor := r.referenceColumn("reference", nil, "references", "reference descriptor", "reference descriptors")
	descriptor = cmp.Or(descriptor, r.referenceColumn(Descriptor, r.roles[Descriptor]))
	if descriptor == nil {
		descriptor = r.referenceColumn(Expect, nil, "expected descriptor", "expected descriptors", "gold descriptor",
			"gold descriptors")
	}
	if prompt == nil {
		prompt = r.referenceColumn(PromptText, r.roles[PromptText])
	}
	switch {
	case prompt == nil || descriptor == nil:
		t.Problems.Addf(t.Line, "", "needs the columns prompt and reference; it has %s", quoteSome(t.headers()))
	case dimension == nil && r.roles[InDimension] != nil:
		t.Problems.Addf(t.Line, "", "needs the column dimension, since the table has one; it has %s",
			quoteSome(t.headers()))
	case dimension != nil && r.roles[InDimension] == nil:
		r.problems.Addf(0, roleField(InDimension),
			"the references have dimensions, so say which column holds each descriptor's")
		return nil
	}
	if err := t.Problems.Err(); err != nil {
		return r.ofReferences(err)
	}
	promptsOf := r.referredPrompts(drafts, prompt, country)
	dimensions, found := t.labels(dimension, maxNameLength), dimensionNames{}
	listed := mapCells(t, descriptor, func(cell *record.Value) []string {
		references := lists.Map(cell.AsTexts().Items(), func(item *record.Value) string {
			return t.value(descriptor, cell.Line(), item.Raw()).Label(r.limits.DescriptorLength)
		})
		cell.WarnOfMarks("reference", references)
		return references
	})
	var unplaced blanks
	for row, line := range t.lines {
		p, in := promptsOf(row), dimensions(row)
		if dimension == nil {
			in = label{overall, overall}
		}
		switch {
		case p == nil || len(listed(row)) == 0:
		case in.key == "":
			unplaced.add(line)
		case !r.grow(listed(row)...), len(p.references[in.key]) == 0 && !r.grow(in.key):
			return r.failTooLarge()
		case len(p.references[in.key]) <= r.limits.Descriptors:
			found.add(t, dimension, line, in)
			if p.addReferences(in.key, listed(row)) > r.limits.Descriptors {
				t.Problems.Addf(line, descriptor.header,
					"takes this prompt past %d in one dimension, which is the limit",
					r.limits.Descriptors)
			}
		}
	}
	t.report(unplaced, dimension)
	if err := r.closeReferences(prompt, country, dimension, descriptor); err != nil {
		return err
	}
	if bare := lists.Filter(drafts, func(p *promptDraft) bool { return len(p.references) == 0 }); len(bare) > 0 {
		r.problems.Addf(bare[0].name.line, r.roles[Prompt].header,
			"%s has no references for %s, and every prompt needs some",
			t.Problems.File, quoteSome(lists.Map(bare, func(p *promptDraft) string { return p.name.text })))
	}
	r.benchmark.Dimensions = found.list()
	return nil
}

// addReferences gives the length that the list then has.
func (p *promptDraft) addReferences(dimension string, more []string) int {
	if p.references == nil {
		p.references = map[string]map[string]string{}
	}
	if p.references[dimension] == nil {
		p.references[dimension] = map[string]string{}
	}
	listed := p.references[dimension]
	for _, reference := range more {
		key := text.Fold(reference)
		listed[key] = min(cmp.Or(listed[key], reference), reference)
	}
	return len(listed)
}

// listReferences sorts them, so that the order of rows changes nothing.
func (p *promptDraft) listReferences() map[string][]string {
	references := map[string][]string{}
	for dimension, listed := range p.references {
		references[dimension] = slices.Sorted(maps.Values(listed))
	}
	return references
}

// referredPrompts gives the prompt that a row of the references names, by its cell in the table or its text, or nil.
func (r *reading) referredPrompts(drafts []*promptDraft, prompt, country *column) func(row int) *promptDraft {
	t := r.references
	byName := map[[2]string][]*promptDraft{}
	for _, p := range drafts {
		for _, name := range text.Distinct([]string{p.name.key, p.text.key}) {
			for _, code := range []string{"", p.country.key} {
				byName[[2]string{name, code}] = append(byName[[2]string{name, code}], p)
			}
		}
	}
	names, countries := t.labels(prompt, maxTextLength), t.countries(country, r.plan.Countries)
	reported := map[string]bool{}
	return func(row int) *promptDraft {
		name, line := names(row), t.lines[row]
		same := byName[[2]string{name.key, countries(row)}]
		switch {
		case len(same) == 1:
			return same[0]
		case reported[name.key]:
		case name.key == "":
			t.Problems.Addf(line, prompt.header, "is blank, but is needed in every row")
		case len(same) > 1:
			t.Problems.Addf(line, prompt.header, "%s is %s of the table; give each row its country",
				text.Quote(name.text), text.Count(len(same), "prompt"))
		case len(t.Problems.Warnings) < benchmark.MaxProblems/10:
			cause := text.Quote(name.text) + " is not among the table's prompts, so its references were not used"
			t.Problems.Warnings = append(t.Problems.Warnings,
				benchmark.Problem{Line: line, Field: prompt.header, Cause: cause})
		}
		reported[name.key] = true
		return nil
	}
}
