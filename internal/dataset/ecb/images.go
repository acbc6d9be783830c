package ecb

import (
	"cmp"
	"path"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// keyColumns say which prompt a row is about. The authors' own ids are spelt differently from file to file.
var keyColumns = []string{"country", "category", "sub_category", "variant"}

var (
	countries    = record.NewChoices("country", "china", "india", "kenya", "korea", "nigeria", "united_states")
	countryCodes = map[string]string{"china": "CN", "india": "IN", "kenya": "KE", "korea": "KR", "nigeria": "NG", "united_states": "US"}
	variants     = record.NewChoices("variant", "general", "modern", "traditional", "common", "national")
	// The two tables name the steps differently. The first is the model's own image, and the rest are edits of it.
	metricsSteps = record.NewChoices("step", "step0_path", "step1_path", "step2_path", "step3_path", "step4_path", "step5_path")
	answersSteps = record.NewChoices("step", "step0", "1", "2", "3", "4", "5")
)

// image is what the three tables say of one model's image for one prompt.
type image struct {
	// row is in the table of images, where problems with the image as a whole are reported.
	row    *record.Value
	prompt benchmark.Prompt
	url    string
	// measured says that the table of metrics has a row for it, which may still lack a score.
	measured bool
	external map[string]float64
	answers  map[string]*float64
}

// readKey gives the prompt that the keyColumns describe, without its text and questions.
func readKey(row *record.Value) benchmark.Prompt {
	country := countries.Read(row.Field("country"))
	category := text.Fold(row.Field("category").RequiredLabel(record.MaxIDLength))
	subject := text.Fold(row.Field("sub_category").RequiredLabel(record.MaxIDLength))
	variant := cmp.Or(variants.Optional(row.Field("variant")), "general")
	return benchmark.Prompt{
		ID:      strings.ReplaceAll(strings.Join([]string{country, category, subject, variant}, "/"), " ", "_"),
		Country: countryCodes[country], Category: category, Attributes: map[string]string{"style": variant},
	}
}

// readImages gives a model's images in the table's order.
func readImages(folder *upstream.Folder, model string) ([]*image, error) {
	rows, err := folder.Table(imagesPath(model), append([]string{"T2I prompt", "base"}, keyColumns...)...)
	if err != nil {
		return nil, err
	}
	var images []*image
	ids, names := upstream.Unique{}, upstream.Unique{}
	for _, row := range rows {
		prompt := readKey(row)
		prompt.Text = row.Field("T2I prompt").RequiredLabel(upstream.MaxTextLength)
		address := upstream.PictureURL(row.Field("base"), pictureHost).String()
		ids.Add(row, "prompt", prompt.ID)
		names.Add(row.Field("base"), "image", path.Base(address))
		images = append(images, &image{row: row, prompt: prompt, url: address, answers: map[string]*float64{}})
	}
	return images, folder.Err()
}

// readMetrics gives each image its aesthetic score. The table's CLIP score is against the wrong prompt, so it is not read.
func readMetrics(folder *upstream.Folder, model string, images []*image) error {
	rows, err := folder.Table(metricsPath(model), "step", "image_path", "aesthetic_score")
	if err != nil {
		return err
	}
	byName := map[string]*image{}
	for _, drawn := range images {
		byName[path.Base(drawn.url)] = drawn
	}
	names := upstream.Unique{}
	for _, row := range rows {
		if metricsSteps.Read(row.Field("step")) != "step0_path" {
			continue
		}
		file := row.Field("image_path")
		name := path.Base(file.Prose())
		drawn := byName[name]
		if drawn == nil {
			file.Fail("%s has no image %s", imagesPath(model), text.Quote(name))
			continue
		}
		names.Add(file, "image", name)
		drawn.measured = true
		if score, ok := row.Field("aesthetic_score").NumberIn(0, 10); ok {
			drawn.external = map[string]float64{"aesthetic_score": score}
		}
	}
	return folder.Err()
}
