package study

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// sampleIDs gives the sample of each of one model's rows, in their order.
func (r *reading) sampleIDs(rows []int) []string {
	ids := make([]string, len(rows))
	byPrompt := map[string][]int{}
	for i, row := range rows {
		ids[i] = r.roles[Sample].cell(row)
		byPrompt[r.prompts[row].id] = append(byPrompt[r.prompts[row].id], i)
	}
	if r.roles[Sample] != nil {
		return ids
	}
	for _, prompt := range slices.Sorted(maps.Keys(byPrompt)) {
		if r.hasFacetColumns() {
			// Such a row says all there is of a sample.
			for n, i := range byPrompt[prompt] {
				ids[i] = strconv.Itoa(n + 1)
			}
		} else {
			r.numberOutputs(rows, byPrompt[prompt], ids)
		}
	}
	return ids
}

// numberOutputs tells one prompt's samples apart by their media or texts, and numbers them in the order of those.
// places is where its rows are in rows and in ids.
func (r *reading) numberOutputs(rows, places []int, ids []string) {
	const refusal = "\x00" // no path or text is this
	outputs := make([]string, len(places))
	for n, i := range places {
		media, written := r.roles[Media].cell(rows[i]), r.roles[Text].cell(rows[i])
		refused := r.roles[Refused].cell(rows[i])
		switch {
		case !isBlank(media):
			outputs[n] = media
		case !isBlank(written):
			outputs[n] = written
		case !isBlank(refused) && r.table.unreported(refused).Bool():
			outputs[n] = refusal
		}
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(outputs)))
	if distinct[0] == "" && len(distinct) > 1 && distinct[len(distinct)-1] != refusal {
		distinct = distinct[1:]
		if len(distinct) > 1 {
			line, c := r.table.lines[rows[places[slices.Index(outputs, "")]]], cmp.Or(r.roles[Media], r.roles[Text])
			r.problems.Addf(line, c.header, "is blank, so this row could be about any of the prompt's %s; "+
				"fill it in, or add a column that numbers them", text.Count(len(distinct), "sample"))
		}
	}
	for n, i := range places {
		at, _ := slices.BinarySearch(distinct, outputs[n])
		ids[i] = strconv.Itoa(at + 1)
	}
}

func (r *reading) hasFacetColumns() bool {
	return r.benchmark.Method == byFacets && r.roles[Facet] == nil
}

func (r *reading) warnOfOneSample() {
	if r.roles[Sample] == nil && r.roles[Media] == nil && r.roles[Text] == nil && !r.hasFacetColumns() {
		r.warn(benchmark.Problem{Line: r.table.Line,
			Cause: "no column holds the sample, its media or its text, " +
				"so a model's rows for one prompt are all about one sample"})
	}
}
