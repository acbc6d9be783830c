package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Outline is what a study's files seem to hold, for their author to confirm.
type Outline struct {
	// Header is empty where the files are ordinary results, which have no columns to confirm. Rows is the first five.
	Header   []string
	Rows     [][]string
	RowCount int
	// Plan is the author's, completed with guesses. Its Columns has every role of the method, with "" for none.
	Plan Plan
	// Columns follows Header. Where a row holds one score, a Column for each scale that rows name comes after those.
	Columns []Column
	// Models names the entries, as far as MaxEntries and one more.
	Models []string
	// Countries is in order of spelling.
	Countries []Spelling
	// Benchmark is the benchmark file's, if one came.
	Benchmark *benchmark.Benchmark
	// HasReferences reports whether a second table came, on its own or in the zip.
	HasReferences bool
	Warnings      []benchmark.Problem
}

// Column is what was seen in one column.
type Column struct {
	Header string
	// Role is "" for a scale, and for a column that is not used.
	Role Role
	// Numbers is nil unless it holds numbers, or yes and no. Scale is then what it may be on, were it a scale.
	Numbers *Range
	Scale   Dimension
}

// Survey guesses what the plan leaves open. It fails only for files that cannot be read at all, with a *benchmark.Problems.
func Survey(ctx context.Context, check intake.Check, files Files, plan Plan, limits intake.Limits) (*Outline, error) {
	in, err := open(ctx, check, files, plan, limits)
	if err != nil {
		return nil, err
	}
	o := &Outline{Plan: plan, Benchmark: in.given, HasReferences: in.references != nil, Warnings: in.problems.Warnings}
	if in.given != nil {
		o.takeFrom(in.given)
	}
	if in.table != nil {
		o.survey(in)
	}
	if len(o.Models) == 0 {
		o.Models = in.namedModels(plan)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return o, nil
}

func (o *Outline) takeFrom(b *benchmark.Benchmark) {
	p := &o.Plan
	p.Method, p.Modality, p.Dimensions = b.Method, b.Modality, nil
	p.ID, p.Title, p.Summary = cmp.Or(p.ID, b.ID), cmp.Or(p.Title, b.Title), cmp.Or(p.Summary, b.Summary)
	p.URL, p.Citation, p.Licence = cmp.Or(p.URL, b.URL), cmp.Or(p.Citation, b.Citation), cmp.Or(p.Licence, b.Licence)
	p.Judge, p.ReadsAs = cmp.Or(p.Judge, b.Protocol.Judge), cmp.Or(p.ReadsAs, b.ReadsAs)
	p.JudgedBy = cmp.Or(p.JudgedBy, b.Protocol.JudgedBy)
	if len(p.Caveats) == 0 {
		p.Caveats = b.Caveats
	}
}

func (o *Outline) survey(in *input) {
	const firstRows = 5
	t, p := in.table, &o.Plan
	o.Header, o.RowCount = t.headers(), len(t.lines)
	for row := range min(firstRows, len(t.lines)) {
		o.Rows = append(o.Rows, lists.Map(t.columns, func(c *column) string { return c.cell(row) }))
	}
	if ownRoles[p.Method] == nil {
		p.Method = in.guessMethod(*p)
	}
	guessed := in.guess(*p, p.Method)
	p.Modality = cmp.Or(p.Modality, in.guessModality(guessed.roles))
	p.Columns = guessed.roles.headers()
	for _, info := range Roles(p.Method) {
		p.Columns[info.Role] = cmp.Or(p.Columns[info.Role], "")
	}
	columns := t.columns
	if guessed.roles.isLong() {
		columns = slices.Concat(columns, t.scaleColumns(guessed.roles))
	}
	o.Columns = lists.Map(columns, func(c *column) Column {
		scale, _ := t.guessScale(c)
		return Column{Header: c.header, Role: guessed.roles.of(c), Numbers: t.numbersIn(c), Scale: scale}
	})
	o.keepOrGuessDimensions(guessed)
	o.Models = t.modelsIn(guessed.roles, p.Model)
	if c := guessed.roles[Country]; c != nil {
		o.Countries = spell(c, p.Countries)
		o.placeCountries()
	}
}

// keepOrGuessDimensions drops those of an earlier table that this one lacks, and guesses if that leaves none.
func (o *Outline) keepOrGuessDimensions(guessed guesses) {
	names := map[string]bool{}
	for _, c := range o.Columns {
		names[text.Fold(c.Header)] = o.Plan.Method != byQuestions || c.Role == Answer
	}
	if c := guessed.roles[InDimension]; c != nil && o.Plan.Method == byQuestions {
		for _, cell := range c.distinct {
			names[text.Fold(cell.text)] = true
		}
	}
	planned := o.Plan.Dimensions
	o.Plan.Dimensions = lists.Filter(planned, func(d Dimension) bool { return names[text.Fold(d.Header)] })
	if planned == nil || len(planned) > 0 && len(o.Plan.Dimensions) == 0 {
		o.Plan.Dimensions = guessed.dimensions
	}
}

func (o *Outline) placeCountries() {
	slices.SortFunc(o.Countries, func(a, b Spelling) int { return text.Compare(a.Text, b.Text) })
	for i, s := range o.Countries {
		if o.Benchmark != nil {
			o.Countries[i].Group = cmp.Or(o.Benchmark.Countries[s.Code].Group, s.Group)
		}
	}
}

func (t *table) modelsIn(assigned roles, one string) []string {
	spellings := func(c *column) func(row int) string {
		if c == nil {
			return func(int) string { return "" }
		}
		commonest := commonestSpellings(c)
		names := lists.Map(c.distinct, func(cell distinctCell) string { return commonest[text.NameKey(cell.text)] })
		return func(row int) string { return names[c.index(row)] }
	}
	models, variants := spellings(assigned[Model]), spellings(assigned[Variant])
	found := map[benchmark.Details]bool{}
	for row := 0; row < len(t.lines) && len(found) <= MaxEntries; row++ {
		details := benchmark.Details{Model: models(row), Variant: variants(row)}
		if assigned[Model] == nil {
			details.Model = one
		}
		if details.Model != "" {
			found[details] = true
		}
	}
	return lists.Map(slices.SortedFunc(maps.Keys(found), compareDetails), benchmark.Details.Name)
}

// namedModels is those that the plan or the names of files give.
func (in *input) namedModels(plan Plan) []string {
	switch {
	case len(in.members) == 1 && plan.Model != "":
		return []string{plan.Model}
	case in.given == nil || in.members[0] == "":
		return nil
	}
	return lists.Map(in.members, func(member string) string { return detailsOf(member).Name() })
}
