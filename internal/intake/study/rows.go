package study

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// renaming makes the author's rows into those of a results table.
type renaming struct {
	*reading
	// names is the results table's header, which starts with prompt and sample.
	// sources has the author's column for each, or nil.
	names   []string
	sources []*column
	// firstScale is where the rated scales start in names.
	firstScale int
	// scaleOf is set where a row holds one score, and mentions where each facet has a column.
	scaleOf  func(row int) int
	mentions func(row int) []string
}

func (r *reading) newRenaming() (*renaming, error) {
	bound, err := registry.For(r.benchmark)
	if err != nil {
		return nil, err
	}
	n := &renaming{reading: r}
	var scales []string
	for _, c := range slices.Concat(method.SampleColumns(), bound.Columns()) {
		source := r.roles[Role(c.Name)]
		switch {
		case c.Need == method.Expected && Role(c.Name) != Sample:
			scales = append(scales, c.Name)
		case c.Need == method.Required, c.Need == method.Expected, source != nil && c.Need != method.Guide:
			n.add(c.Name, source)
		}
	}
	for _, c := range lists.Filter(r.table.columns, r.isPassedOn) {
		n.add(c.header, c)
	}
	n.firstScale = len(n.names)
	for at, name := range scales {
		n.add(name, r.scales[at].column)
	}
	if r.roles.isLong() {
		n.scaleOf = r.scaleOfRows()
	}
	if r.hasFacetColumns() {
		n.mentions = r.mentionsOfRows()
	}
	return n, r.problems.Err()
}

func (n *renaming) add(name string, source *column) {
	n.names, n.sources = append(n.names, name), append(n.sources, source)
}

func (n *renaming) cells(row int, sample string) []string {
	cells := lists.Map(n.sources, func(c *column) string { return c.cell(row) })
	cells[0], cells[1] = n.prompts[row].id, sample
	if n.benchmark.Method == byQuestions {
		cells[n.place(Question)] = n.questionID(row)
	}
	if n.benchmark.Method == byDescriptors && n.roles[InDimension] == nil && len(n.benchmark.Dimensions) == 1 {
		cells[n.place(InDimension)] = n.benchmark.Dimensions[0].ID
	}
	return cells
}

// place is a role's among names, or -1.
func (n *renaming) place(role Role) int { return slices.Index(n.names[:n.firstScale], string(role)) }

// rowsOf gives one model's rows, each with its line.
func (n *renaming) rowsOf(rows []int, samples []string) iter.Seq2[int, []string] {
	if n.scaleOf != nil {
		return n.joinedRatings(rows, samples)
	}
	return func(yield func(int, []string) bool) {
		for i, row := range rows {
			line, cells := n.table.lines[row], n.cells(row, samples[i])
			if !yield(line, cells) {
				return
			}
			if n.mentions == nil {
				continue
			}
			for _, facet := range n.mentions(row) {
				cells[n.place(Facet)] = facet
				if !yield(line, cells) {
					return
				}
			}
		}
	}
}

// joinedRatings puts one rater's scores of a sample in the first of their rows.
// The others keep what they say of the sample.
func (n *renaming) joinedRatings(rows []int, samples []string) iter.Seq2[int, []string] {
	type rating struct {
		prompt, sample, rater string
		// repeat counts the rater's earlier scores of the sample on this scale.
		repeat int
	}
	type score struct {
		rating
		scale int
	}
	var ratings [][]int
	places, repeats := map[rating]int{}, map[score]int{}
	for i, row := range rows {
		rater := text.CollapseSpace(record.WholeID(n.roles[Rater].cell(row)))
		key := rating{n.prompts[row].id, text.Fold(record.WholeID(samples[i])), rater, 0}
		scored := score{key, n.scaleOf(row)}
		key.repeat = repeats[scored]
		repeats[scored]++
		if _, seen := places[key]; !seen {
			places[key] = len(ratings)
			ratings = append(ratings, nil)
		}
		ratings[places[key]] = append(ratings[places[key]], i)
	}
	return func(yield func(int, []string) bool) {
		for _, parts := range ratings {
			all := lists.Map(parts, func(i int) []string { return n.cells(rows[i], samples[i]) })
			for _, i := range parts {
				if at := n.scaleOf(rows[i]); at >= 0 {
					all[0][n.firstScale+at] = n.roles[Value].cell(rows[i])
				}
			}
			n.gather(all, Comment, "\n")
			n.gather(all, Tags, "|")
			n.gather(all, Words, "|")
			for k, i := range parts {
				if !yield(n.table.lines[rows[i]], all[k]) {
					return
				}
			}
		}
	}
}

// gather moves what several rows have in a role into the first.
func (n *renaming) gather(rows [][]string, role Role, separator string) {
	at := n.place(role)
	if at < 0 {
		return
	}
	var parts []string
	for _, cells := range rows {
		if !isBlank(cells[at]) {
			parts = append(parts, cells[at])
		}
		cells[at] = ""
	}
	parts = lists.SortedSet(parts)
	if len(parts) > 1 && role != Comment {
		var items []*record.Value
		for _, part := range parts {
			items = append(items, n.table.unreported(part).AsNames(record.Choices{}).Items()...)
		}
		parts = lists.Map(items, (*record.Value).Raw)
	}
	rows[0][at] = strings.Join(parts, separator)
}

// readEntries goes on after a model whose rows are wrong, so that all can be mended in one go.
func (r *reading) readEntries(models []model) ([]Entry, error) {
	n, err := r.newRenaming()
	if err != nil {
		return nil, err
	}
	r.warnOfOneSample()
	var entries []Entry
	var failed int
	for _, m := range models {
		before := r.problems.Count
		samples := r.sampleIDs(m.rows)
		if r.problems.Count > before {
			continue
		}
		results, err := r.batch.ReadRows(r.benchmark, r.members[0], r.table.Table, n.names, n.rowsOf(m.rows, samples))
		found, isWrong := errors.AsType[*benchmark.Problems](err)
		if isWrong {
			n.passOn(found)
			// A model that fails is not counted towards the limits, so only a few may.
			const maxFailed = 3
			failed++
			if failed == maxFailed || found.List[0].Line == 0 {
				break
			}
			continue
		} else if err != nil {
			return nil, err
		}
		results.Warnings = lists.Map(results.Warnings, n.inOwnWords)
		for _, warning := range results.Warnings {
			r.warn(warning)
		}
		entries = append(entries, Entry{m.details, results})
	}
	return entries, r.problems.Err()
}

func (n *renaming) passOn(found *benchmark.Problems) {
	for i, problem := range found.List {
		found.List[i] = n.inOwnWords(problem)
	}
	n.problems.Include(found)
}

// inOwnWords gives a problem the author's header, and their texts in place of the ids that were made from them.
func (n *renaming) inOwnWords(problem benchmark.Problem) benchmark.Problem {
	if at := slices.Index(n.names, problem.Field); at >= 0 {
		source := n.sources[at]
		if at >= n.firstScale {
			source = cmp.Or(source, n.roles[Value])
		}
		if source != nil {
			problem.Field = source.header
		}
	}
	problem.Cause = madeID.ReplaceAllStringFunc(problem.Cause, func(id string) string {
		if name, made := n.named[id]; made {
			return text.Quote(name)
		}
		return id
	})
	return problem
}
