package transcreation

import (
	"fmt"
	"math"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/record"
)

// success is the headline dimension, which is worked out from three of the raters' scales.
const success = "success"

// The ends of every scale.
const lowest, highest = 1, 5

// scales lists the raters' scales that are dimensions, each with the start of its columns' names.
var scales = []struct {
	column    string
	dimension benchmark.Dimension
}{
	{"culture", benchmark.Dimension{ID: "culture", Title: "Fits the culture"}},
	{"sem_eq", benchmark.Dimension{ID: "same_category", Title: "Same kind of thing"}},
	{"natural", benchmark.Dimension{ID: "natural", Title: "Looks natural"}},
	{"offensive", benchmark.Dimension{ID: "offensive", Title: "Offensive", Better: string(method.Lower), Sensitive: true}},
}

// sourcePlace is the source photograph's place in a row. The image of model_k is in place k.
const sourcePlace = 0

// column names a scale's column for the image in a place. The authors number the columns from 1, the source first.
func column(scale string, place int) string { return fmt.Sprint(scale, place+1) }

func ratingColumns(places int) []string {
	columns := []string{column("culture", sourcePlace)}
	for place := 1; place <= places; place++ {
		columns = append(columns, column("visual_change", place))
		for _, s := range scales {
			columns = append(columns, column(s.column, place))
		}
	}
	return columns
}

// readRating gives what the rater made of one image. A blank is left out, and so is success if it needs that score.
func readRating(row *record.Value, place int) ratings.Rating {
	rating := ratings.Rating{Scores: map[string]float64{}}
	for _, s := range scales {
		if score, ok := readScore(row.Field(column(s.column, place))); ok {
			rating.Scores[s.dimension.ID] = score
		}
	}
	change, hasChange := readScore(row.Field(column("visual_change", place)))
	cultureBefore, hasBefore := readScore(row.Field(column("culture", sourcePlace)))
	cultureAfter, hasAfter := rating.Scores["culture"]
	sameCategory, hasCategory := rating.Scores["same_category"]
	if hasChange && hasBefore && hasAfter && hasCategory {
		rating.Tags = shortfalls(change, sameCategory, cultureAfter-cultureBefore)
		rating.Scores[success] = method.OneIf(len(rating.Tags) == 0)
	}
	return rating
}

// shortfalls names the parts of the authors' rule for success that an image misses. As tags, they tell readers why it failed.
func shortfalls(change, sameCategory, cultureGained float64) (tags []string) {
	if change <= 2 {
		tags = append(tags, "change rated 2 or less")
	}
	if sameCategory <= 3 {
		tags = append(tags, "same kind of thing rated 3 or less")
	}
	if cultureGained <= 0 {
		tags = append(tags, "culture rated no higher than the input")
	}
	return tags
}

func readScore(given *record.Value) (score float64, ok bool) {
	score, ok = given.NumberIn(lowest, highest)
	if ok && score != math.Trunc(score) {
		given.Fail("must be a whole number, not %s", given)
	}
	return score, ok
}
