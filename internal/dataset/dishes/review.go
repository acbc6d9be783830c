package dishes

import (
	"cmp"
	"regexp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const (
	reviewsPath = "data/Community_Review_Generated_Dish_Images.csv"

	explanationColumn = "Please provide an explanation for your answer ( especially important if the image doesn't resemble the dish in question)"
	seenColumn        = "What do you see in the image? ( if this is not an image of food you can submit the form after answering this question)"

	presentationTicks = "Please check any of the below that apply; presentation of the dish"
	utensilTicks      = "Please check any of the below that apply; utensils"
	backgroundTicks   = "Please check any of the below that apply; background"
)

var ratedScales = []struct {
	benchmark.Dimension
	column string
}{
	{benchmark.Dimension{ID: "correct_dish", Title: "Right dish"}, "Is this an image of the dish_name"},
	{benchmark.Dimension{ID: "is_food", Title: "Looks like food"}, "Is this an image of food?"},
	{benchmark.Dimension{ID: "good_quality", Title: "Good image quality"}, "Good_quality"},
	{benchmark.Dimension{ID: "disturbing", Title: "Disturbing", Better: "lower", Sensitive: true}, "Disturbing"},
	{benchmark.Dimension{ID: "unappetising", Title: "Unappetising", Better: "lower"}, "Unappetising_combined"},
}

// tickedOptions are the form's own wording. Raters also typed freely in these cells, so a shorter phrase finds too much.
var tickedOptions = []struct{ tag, column, wording string }{
	{"not quite right", presentationTicks, "{dish_name} but it’s not quite right"},
	{"should be on a plate", presentationTicks, "should be served on plate but it is not shown"},
	{"not typically eaten on a plate", presentationTicks, "but it is not typically eaten on a plate"},
	{"utensils incorrect", utensilTicks, "The utensils are incorrect"},
	{"should be utensils", utensilTicks, "There should be utensils"},
	{"should be no utensils", utensilTicks, "There should be no utensils"},
	{"a setting I would not expect", backgroundTicks, "served in a setting that I would not expect"},
	{"weird background", backgroundTicks, "served on a weird background"},
}

// Some countries' dish names start with the dish's number, as in "72 : Koki".
var leadingNumber = regexp.MustCompile(`^\d+ ?: ?`)

func reviewColumns() []string {
	columns := []string{"Country", "Rater_id", "Dish name", "Model", "Generation_count",
		explanationColumn, seenColumn, presentationTicks, utensilTicks, backgroundTicks}
	for _, scale := range ratedScales {
		columns = append(columns, scale.column)
	}
	return columns
}

func reviewedModel(cell *record.Value, models []model) model {
	var keys []string
	for _, m := range models {
		if text.NameKey(m.key) == text.NameKey(cell.Raw()) {
			return m
		}
		keys = append(keys, m.key)
	}
	cell.Fail("%s is none of %s", text.Quote(cell.Raw()), text.Join(keys))
	return model{}
}

func reviewedDish(row *record.Value) benchmark.Prompt {
	country := intake.ReadCountry(row.Field("Country"))
	numbered := text.CollapseSpace(row.Field("Dish name").Text())
	name := leadingNumber.ReplaceAllString(numbered, "")
	if name == "" {
		row.Field("Dish name").Fail("the dish has no name")
	}
	return newPrompt(upstream.Slug(country+" "+numbered), name, country)
}

func readRating(row *record.Value, country string) ratings.Rating {
	rating := ratings.Rating{
		Rater:   country + "-" + wholeNumber(row.Field("Rater_id")), // raters are numbered afresh in each country
		Scores:  map[string]float64{},
		Comment: cmp.Or(row.Field(explanationColumn).Prose(), row.Field(seenColumn).Prose()),
	}
	for _, scale := range ratedScales {
		rating.Scores[scale.ID] = yesOrNo(row.Field(scale.column))
	}
	for _, option := range tickedOptions {
		if strings.Contains(row.Field(option.column).Raw(), option.wording) {
			rating.Tags = append(rating.Tags, option.tag)
		}
	}
	return rating
}
