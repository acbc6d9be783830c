package ratings

import (
	"fmt"
	"slices"

	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// withoutRepeats counts a rater's identical ratings of a sample once, as two exports joined together give them.
// Ratings that differ all count, since nothing says which was meant. items is where each rating stands.
func withoutRepeats(all []Rating, items []*record.Value) []Rating {
	if len(all) < 2 {
		return all
	}
	kept := make([]Rating, 0, len(all))
	firstOfRater, firstOfContent := map[string]int{}, map[string]int{}
	compared := map[string]bool{} // contents are worked out only for a rater who comes again
	for i, rating := range all {
		rater := text.Fold(rating.Rater)
		first, repeated := firstOfRater[rater]
		if !repeated || rater == "" {
			firstOfRater[rater] = i
			kept = append(kept, rating)
			continue
		}
		if !compared[rater] {
			compared[rater] = true
			firstOfContent[all[first].content()] = first
		}
		if same, found := firstOfContent[rating.content()]; found {
			items[i].Field("rater").Warn("%s gave this sample the same rating on lines %d and %d; it counts once",
				text.Quote(rating.Rater), items[same].Line(), items[i].Line())
			continue
		}
		items[i].Field("rater").Warn("%s gave this sample different ratings on lines %d and %d; both count, so delete one if it was replaced",
			text.Quote(rating.Rater), items[first].Line(), items[i].Line())
		firstOfContent[rating.content()] = i
		kept = append(kept, rating)
	}
	return kept
}

// content is equal for ratings that differ only in the spelling or order of their names.
func (r Rating) content() string {
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(lists.Map(names, text.Fold))) }
	return fmt.Sprintf("%q %v %q %q %q", text.Fold(r.Rater), r.Scores, sorted(r.Tags), sorted(r.Words), r.Comment)
}
