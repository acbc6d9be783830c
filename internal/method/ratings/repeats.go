package ratings

import (
	"fmt"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// withoutRepeats counts a rater's identical ratings of a sample once, as two exports joined together give them.
// Ratings that differ all count, since nothing says which was meant. items is where each rating stands.
func (r reader) withoutRepeats(all []Rating, items []*record.Value) []Rating {
	if len(all) < 2 {
		return all
	}
	kept := make([]Rating, 0, len(all))
	firstOfRater, firstOfContent := map[string]int{}, map[string]int{}
	compared := map[string]bool{} // contents are worked out only for a rater who comes again
	for i, rating := range all {
		rater := rating.Rater // ids can differ by case alone
		first, repeated := firstOfRater[rater]
		if !repeated || rater == "" {
			firstOfRater[rater] = i
			kept = append(kept, rating)
			continue
		}
		r.repeaters[rater] = true
		if !compared[rater] {
			compared[rater] = true
			firstOfContent[all[first].content()] = first
		}
		if same, found := firstOfContent[rating.content()]; found {
			items[i].Field("rater").Warn("%s gave this sample the same rating %s; it counts once",
				text.Quote(rater), placesOf(items[same], items[i]))
			continue
		}
		items[i].Field("rater").Warn("%s gave this sample different ratings %s; "+
			"both count, so delete one if it was replaced", text.Quote(rater), placesOf(items[first], items[i]))
		firstOfContent[rating.content()] = i
		kept = append(kept, rating)
	}
	return kept
}

func placesOf(first, second *record.Value) string {
	if first.Line() == second.Line() {
		return "within one line"
	}
	return fmt.Sprintf("on lines %d and %d", first.Line(), second.Line())
}

// Finish names all who rated a sample again, since the warning of a repeat names only the first.
func (r reader) Finish(problems *benchmark.Problems) benchmark.EvidenceKind {
	const maxNamed = 12
	if raters := lists.Map(slices.Sorted(maps.Keys(r.repeaters)), text.Quote); len(raters) > 1 {
		problems.Warnf(0, "rater", "%s each rated some sample more than once", text.JoinSome(raters, maxNamed))
	}
	return r.ratings.Finish(problems)
}

// content is equal for ratings that differ only in the spelling or order of their tags and words.
func (r Rating) content() string {
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(lists.Map(names, text.Fold))) }
	return fmt.Sprintf("%q %v %q %q %q", r.Rater, r.Scores, sorted(r.Tags), sorted(r.Words), r.Comment)
}
