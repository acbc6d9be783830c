package culturalframes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
)

// minMaskedLength keeps an id such as "7" from being taken out of every comment that holds a 7.
const minMaskedLength = 8

// anonymise numbers each country's raters as they first appear in the images, so that a number owes nothing to the
// real id. A rating with no id stays nameless. It also masks the ids that raters pasted into what they wrote.
func anonymise(images []image, prompts map[string]benchmark.Prompt) {
	type rater struct{ country, realID string }
	names, counts := map[rater]string{}, map[string]int{}
	mask := maskOf(images)
	for _, shown := range images {
		country := prompts[shown.prompt].Country
		for i := range shown.ratings {
			rating := &shown.ratings[i]
			who := rater{country, rating.Rater}
			if who.realID != "" && names[who] == "" {
				counts[country]++
				names[who] = country + "-" + strconv.Itoa(counts[country])
			}
			rating.Rater, rating.Comment = names[who], mask.Replace(rating.Comment)
			for w, word := range rating.Words {
				rating.Words[w] = mask.Replace(word)
			}
		}
	}
}

func maskOf(images []image) *strings.Replacer {
	var ids []string
	for _, shown := range images {
		for _, rating := range shown.ratings {
			if len(rating.Rater) >= minMaskedLength {
				ids = append(ids, rating.Rater)
			}
		}
	}
	// Longest first, so that an id which starts with another is masked whole.
	slices.SortFunc(ids, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	var pairs []string
	for _, id := range slices.Compact(ids) {
		pairs = append(pairs, id, "[rater]")
	}
	return strings.NewReplacer(pairs...)
}
