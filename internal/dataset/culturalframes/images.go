package culturalframes

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// image is what people said of one model's image for one prompt.
type image struct {
	prompt, model string
	// address is "" where the record lacks a part of it.
	address string
	ratings []ratings.Rating
}

// readImages gives every prompt by its hash, and the images that have a rating, in order of prompt and model.
func readImages(folder *upstream.Folder, models []model) (prompts map[string]benchmark.Prompt, images []image, err error) {
	var keys []string
	for _, m := range models {
		keys = append(keys, m.key)
	}
	known := record.NewChoices("model", keys...)
	prompts = map[string]benchmark.Prompt{}
	seen := map[string]bool{}
	err = folder.List(annotationsPath, func(rec *record.Value) {
		key := known.Read(rec.Field("model_name"))
		id := text.Fold(rec.Field("id").RequiredLabel(record.MaxIDLength))
		if key == "" || id == "" {
			return
		}
		hash, ok := strings.CutSuffix(id, "_"+text.Fold(key))
		switch {
		case !ok || hash == "":
			rec.Field("id").Fail("%s must be the prompt's hash and then %q", text.Quote(id), "_"+key)
			return
		case seen[id]:
			rec.Field("id").Fail("%s is given twice", text.Quote(id))
		}
		seen[id] = true
		addPrompt(prompts, hash, rec)
		if rated := readRatings(rec.Field("human_annotations")); len(rated) > 0 {
			images = append(images, image{prompt: hash, model: key, address: addressOf(rec), ratings: rated})
		}
	})
	slices.SortFunc(images, func(a, b image) int { return cmp.Or(cmp.Compare(a.prompt, b.prompt), cmp.Compare(a.model, b.model)) })
	return prompts, images, err
}

// addressOf follows the pattern of the addresses on the authors' site. The host tells upper case from lower, so each
// part is spelt as the record has it.
func addressOf(rec *record.Value) string {
	part := func(name string) string { return url.PathEscape(strings.TrimSpace(rec.Field(name).Raw())) }
	model, country, category := part("model_name"), part("country"), part("category")
	hash, fits := strings.CutSuffix(part("id"), "_"+model)
	if !fits || !rec.Field("category").Present() {
		return ""
	}
	return fmt.Sprintf("https://%s/final_images/%s/%s/%s/%s_%s_0.png", pictureHost, model, country, category, hash, country)
}

// addPrompt joins the models' records on the hash. They must agree on what the prompt is.
func addPrompt(prompts map[string]benchmark.Prompt, hash string, record *record.Value) {
	prompt := benchmark.Prompt{
		ID:       hash,
		Country:  intake.ReadCountry(record.Field("country")),
		Text:     record.Field("prompt").RequiredLabel(upstream.MaxTextLength),
		Category: record.Field("category").Label(upstream.MaxTextLength),
	}
	earlier := prompts[hash]
	agree := func(name, before, now string) string {
		if before != "" && now != "" && text.Fold(before) != text.Fold(now) {
			record.Field(name).Fail("is %s, but an earlier record with the same hash has %s", text.Quote(now), text.Quote(before))
		}
		return cmp.Or(before, now)
	}
	prompts[hash] = benchmark.Prompt{
		ID:       hash,
		Country:  agree("country", earlier.Country, prompt.Country),
		Text:     agree("prompt", earlier.Text, prompt.Text),
		Category: agree("category", earlier.Category, prompt.Category),
	}
}

// checkEveryScaleIsRated tells a file with other field names from one with a few gaps.
func checkEveryScaleIsRated(images []image, dimensions []string) error {
	unrated := slices.Clone(dimensions)
	for _, shown := range images {
		for _, rating := range shown.ratings {
			unrated = slices.DeleteFunc(unrated, func(dimension string) bool {
				_, rated := rating.Scores[dimension]
				return rated
			})
		}
	}
	if len(unrated) > 0 {
		return benchmark.Errorf(benchmark.Invalid,
			"%s: nothing under human_annotations rates %s; the file is not shaped as at the pinned revision",
			annotationsPath, text.Join(unrated))
	}
	return nil
}
