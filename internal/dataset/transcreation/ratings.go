package transcreation

import (
	"fmt"
	"math"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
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

// readScores gives an image's scores by dimension. A blank is left out, and so is success if it needs that rating.
func readScores(row *record.Value, place int) map[string]float64 {
	scores := map[string]float64{}
	for _, s := range scales {
		if score, ok := readRating(row.Field(column(s.column, place))); ok {
			scores[s.dimension.ID] = score
		}
	}
	change, hasChange := readRating(row.Field(column("visual_change", place)))
	cultureBefore, hasBefore := readRating(row.Field(column("culture", sourcePlace)))
	cultureAfter, hasAfter := scores["culture"]
	sameCategory, hasCategory := scores["same_category"]
	if hasChange && hasBefore && hasAfter && hasCategory {
		scores[success] = method.OneIf(change > 2 && sameCategory > 3 && cultureAfter > cultureBefore)
	}
	return scores
}

func readRating(given *record.Value) (rating float64, ok bool) {
	rating, ok = given.NumberIn(lowest, highest)
	if ok && rating != math.Trunc(rating) {
		given.Fail("must be a whole number, not %s", given)
	}
	return rating, ok
}
