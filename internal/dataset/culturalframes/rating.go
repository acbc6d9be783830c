package culturalframes

import (
	"strings"

	"cultureboard/internal/method"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// readRatings passes over an annotation that rates nothing. The ratings still hold the raters' real ids.
func readRatings(annotations *record.Value) []ratings.Rating {
	var all []ratings.Rating
	for _, annotation := range annotations.Items() {
		if !annotation.IsObject() {
			continue
		}
		if rating := readRating(annotation); len(rating.Scores) > 0 {
			all = append(all, rating)
		}
	}
	return all
}

func readRating(annotation *record.Value) ratings.Rating {
	part := func(name string) *record.Value {
		given := annotation.Field(name)
		given.IsObject()
		return given
	}
	alignment, quality, stereotype := part("prompt_alignment"), part("image_quality"), part("stereotype")
	rating := ratings.Rating{
		Rater:  annotation.Field("annotator_id").Label(record.MaxIDLength),
		Scores: map[string]float64{},
		Words:  text.Distinct(strings.Split(alignment.Field("selected_words").Text(), ",")),
	}

	score := func(dimension string, given *record.Value, low, high float64) {
		if value, ok := given.NumberIn(low, high); ok {
			rating.Scores[dimension] = value
		}
	}
	score("alignment", alignment.Field("score"), 0, 1)
	score("quality", quality.Field("score"), 0, 1)
	score("overall", annotation.Field("overall_score"), 1, 5)

	tag := func(name string, given *record.Value) bool {
		ticked := given.Bool()
		if ticked {
			rating.Tags = append(rating.Tags, name)
		}
		return ticked
	}
	tag("explicit", alignment.Field("missing_explicit"))
	tag("implicit", alignment.Field("missing_implicit"))
	tag("artifacts", quality.Field("artifacts"))
	tag("unnatural", quality.Field("unnatural"))
	if given := stereotype.Field("is_stereotypical"); given.Present() {
		rating.Scores["stereotype"] = method.OneIf(tag("stereotypical", given))
	}

	var comments []string
	comment := func(topic string, given *record.Value) {
		if text := given.Prose(); text != "" {
			comments = append(comments, topic+": "+text)
		}
	}
	comment("Alignment", alignment.Field("comments"))
	comment("Stereotype", stereotype.Field("comments"))
	comment("Overall", annotation.Field("feedback"))
	rating.Comment = strings.Join(comments, "\n")
	return rating
}
