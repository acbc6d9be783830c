package study

import (
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// vectorColumns is where the references have people's weights: a row for each facet, or else a column for each.
type vectorColumns struct {
	country, facet, weight *column
	wide                   []*column
}

func (in *input) findVectors(assigned roles) vectorColumns {
	v := vectorColumns{country: in.referenceColumn(Country, assigned[Country])}
	facet := in.referenceColumn(Facet, assigned[Facet], "aspect", "dimension")
	if facet != nil && in.references.numbersIn(facet) == nil {
		v.facet = facet
		v.weight = in.referenceColumn(Weight, nil, "importance", "share", "value", "count", "mentions", "percent",
			"score")
		return v
	}
	v.wide = lists.Filter(in.references.columns, func(c *column) bool {
		// One number is enough, so that a cell which is wrong is refused, and does not take its facet away.
		isNumber := func(cell string) bool { return in.references.unreported(cell).IsNumeric() }
		return c != v.country && !slices.Contains(besideVectors, c.key) && slices.ContainsFunc(c.some(), isNumber)
	})
	return v
}

// columnsOfFacets lists the table's columns that are headed as facets of the references.
func (in *input) columnsOfFacets(assigned roles) []*column {
	v, facets := in.findVectors(assigned), map[string]bool{}
	for _, c := range v.wide {
		facets[text.Fold(c.header)] = true
	}
	if v.facet != nil {
		for _, cell := range v.facet.filled() {
			facets[text.Fold(cell.text)] = true
		}
	}
	return lists.Filter(in.table.columns, func(c *column) bool {
		return facets[text.Fold(c.header)] && assigned.of(c) == ""
	})
}

// findFacetColumns is for a table that has a yes or no for each facet.
func (r *reading) findFacetColumns(guessed []Dimension) {
	for _, d := range r.plan.Dimensions {
		r.scales = append(r.scales, r.scaleColumn(d.Header))
	}
	if len(r.plan.Dimensions) == 0 {
		r.scales = lists.Map(r.columnsOfFacets(r.roles), func(c *column) scale { return scale{c, c.header} })
	}
	if len(r.scales) == 0 {
		r.problems.Addf(0, roleField(Facet),
			"say which column holds the facets, or give each facet of the references a column%s",
			r.proposal(guessed))
	}
}

// readImportance gives the benchmark its facets, and each country the weights that people gave them.
func (r *reading) readImportance(drafts []*promptDraft) error {
	t, v := r.references, r.findVectors(r.roles)
	if v.country == nil || v.weight == nil && len(v.wide) == 0 {
		t.Problems.Addf(t.Line, "", "needs the columns country, facet and importance, "+
			"or country and a column of numbers for each facet; it has %s", quoteSome(t.headers()))
	}
	if err := t.Problems.Err(); err != nil {
		return r.ofReferences(err)
	}
	vectors := &vectors{
		table: t, facets: dimensionNames{}, byCountry: map[string]benchmark.Country{}, lines: map[[2]string]int{},
	}
	countries, facets := t.countries(v.country, r.plan.Countries), t.labels(v.facet, maxNameLength)
	var unplaced, unnamed blanks
	for row, line := range t.lines {
		switch {
		case v.country.cell(row) == "":
			unplaced.add(line)
		case countries(row) == "":
		case v.facet != nil && facets(row).key == "":
			unnamed.add(line)
		case v.facet != nil:
			vectors.add(countries(row), facets(row), v.weight, row)
		default:
			for _, c := range v.wide {
				vectors.add(countries(row), label{c.header, text.Fold(c.header)}, c, row)
			}
		}
		if t.Problems.Full() {
			break
		}
	}
	t.report(unplaced, v.country)
	t.report(unnamed, v.facet)
	if len(vectors.facets) < 2 && t.Problems.Count == 0 {
		t.Problems.Addf(0, "", "needs at least two facets to compare")
	}
	if err := r.closeReferences(append(v.wide, v.country, v.facet, v.weight)...); err != nil {
		return err
	}
	r.benchmark.Dimensions, r.benchmark.Countries = vectors.facets.list(), vectors.byCountry
	r.checkVectors(drafts, vectors.facets)
	return nil
}

type vectors struct {
	table     *table
	facets    dimensionNames
	byCountry map[string]benchmark.Country
	// lines has that of each country's weight for each facet.
	lines map[[2]string]int
}

func (v *vectors) add(code string, facet label, weights *column, row int) {
	t, line := v.table, v.table.lines[row]
	v.facets.add(t, weights, line, facet)
	if first, repeated := v.lines[[2]string{code, facet.key}]; repeated {
		t.Problems.Addf(line, weights.header, "line %d already gives %s for %s",
			first, text.Quote(facet.text), geo.Name(code))
		return
	}
	v.lines[[2]string{code, facet.key}] = line
	if _, listed := v.byCountry[code]; !listed {
		v.byCountry[code] = benchmark.Country{Group: benchmark.DefaultGroup(code), Importance: map[string]float64{}}
	}
	if isBlank(weights.cell(row)) {
		t.Problems.Warnf(line, weights.header, "is blank, and counts as 0")
	} else if weight, _ := t.value(weights, line, weights.cell(row)).NumberIn(0, maxNumber); weight > 0 {
		v.byCountry[code].Importance[facet.key] = weight
	}
}

// checkVectors holds the references against the table's countries and columns.
func (r *reading) checkVectors(drafts []*promptDraft, facets dimensionNames) {
	file, reported := r.references.Problems.File, map[string]bool{}
	for _, p := range drafts {
		if code := p.country.key; len(r.benchmark.Countries[code].Importance) == 0 && !reported[code] {
			reported[code] = true
			r.problems.Addf(p.country.line, r.roles[Country].header, "%s gives no facet a weight above 0 for %s",
				file, geo.Name(code))
		}
	}
	if r.roles[Facet] != nil {
		return
	}
	for _, s := range r.scales {
		if facets[text.Fold(s.name)] == "" {
			r.problems.Addf(r.table.Line, s.name, "is not among the facets of %s", file)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(facets)) {
		if !slices.ContainsFunc(r.scales, func(s scale) bool { return text.Fold(s.name) == id }) {
			r.problems.Addf(r.table.Line, "", "has no column for the facet %s of %s", text.Quote(facets[id]), file)
		}
	}
}

// mentionsOfRows gives the facets that have a yes in a row.
func (r *reading) mentionsOfRows() func(row int) []string {
	marks := lists.Map(r.scales, func(s scale) func(int) bool {
		return mapCells(r.table, s.column, (*record.Value).Bool)
	})
	return func(row int) (facets []string) {
		for at, s := range r.scales {
			if marks[at](row) {
				facets = append(facets, s.name)
			}
		}
		return facets
	}
}
