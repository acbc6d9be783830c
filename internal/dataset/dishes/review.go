package dishes

import (
	"cmp"
	"regexp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method/ratings"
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

// review is one person's rating of one image.
type review struct {
	model  model
	prompt benchmark.Prompt
	sample string
	rating ratings.Rating
}

func reviewColumns() []string {
	columns := []string{"Country", "Rater_id", "Dish name", "Model", "Generation_count",
		explanationColumn, seenColumn, presentationTicks, utensilTicks, backgroundTicks}
	for _, scale := range ratedScales {
		columns = append(columns, scale.column)
	}
	return columns
}

func readReview(row upstream.Row, models []model) (r review, err error) {
	if r.model, err = reviewedModel(row, models); err != nil {
		return r, err
	}
	if r.prompt, err = reviewedDish(row); err != nil {
		return r, err
	}
	r.sample = "unknown"
	if row.Get("Generation_count") != "" {
		if r.sample, err = wholeNumber(row, "Generation_count"); err != nil {
			return r, err
		}
	}
	r.rating, err = readRating(row, r.prompt.Country)
	return r, err
}

func reviewedModel(row upstream.Row, models []model) (model, error) {
	var keys []string
	for _, m := range models {
		if text.NameKey(m.key) == text.NameKey(row.Get("Model")) {
			return m, nil
		}
		keys = append(keys, m.key)
	}
	return model{}, row.Errorf("Model", "%s is none of %s", text.Quote(row.Get("Model")), text.Join(keys))
}

func reviewedDish(row upstream.Row) (benchmark.Prompt, error) {
	country, err := countryCode(row, "Country", row.Get("Country"))
	if err != nil {
		return benchmark.Prompt{}, err
	}
	numbered := text.CollapseSpace(row.Get("Dish name"))
	name := leadingNumber.ReplaceAllString(numbered, "")
	if name == "" {
		return benchmark.Prompt{}, row.Errorf("Dish name", "the dish has no name")
	}
	return newPrompt(upstream.Slug(country+" "+numbered), name, country), nil
}

func readRating(row upstream.Row, country string) (ratings.Rating, error) {
	rater, err := wholeNumber(row, "Rater_id")
	if err != nil {
		return ratings.Rating{}, err
	}
	// Raters are numbered afresh in each country.
	rating := ratings.Rating{
		Rater: country + "-" + rater, Scores: map[string]float64{}, Comment: cmp.Or(row.Get(explanationColumn), row.Get(seenColumn)),
	}
	for _, scale := range ratedScales {
		if rating.Scores[scale.ID], err = yesOrNo(row, scale.column); err != nil {
			return ratings.Rating{}, err
		}
	}
	for _, option := range tickedOptions {
		if strings.Contains(row.Get(option.column), option.wording) {
			rating.Tags = append(rating.Tags, option.tag)
		}
	}
	return rating, nil
}
