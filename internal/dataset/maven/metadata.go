package maven

import (
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const metadataPath = "iter_t2v/videos/metadata.jsonl"

var countryOfCulture = map[string]string{"American": "US", "Chinese": "CN", "Romanian": "RO"}

// video is what the metadata says of one video.
type video struct {
	prompt   benchmark.Prompt
	pipeline string
	// mixed marks a prompt that draws on several cultures, and so belongs to no one country.
	mixed bool
	// media is the video's file, if there is one.
	media string
}

// readVideos gives the videos by their ids.
func readVideos(folder *upstream.Folder) (map[string]*video, error) {
	cultures := record.NewChoices("culture", slices.Sorted(maps.Keys(countryOfCulture))...)
	videos := map[string]*video{}
	err := folder.Lines(metadataPath, func(rec *record.Value) {
		id := rec.Field("video_id").RequiredLabel(record.MaxIDLength)
		if id != "" && videos[id] != nil {
			rec.Field("video_id").Fail("%s is given twice", text.Quote(id))
		}
		wording := rec.Field("original_prompt").RequiredLabel(upstream.MaxTextLength)
		mixed := rec.Field("is_cross_culture")
		videos[id] = &video{
			prompt: benchmark.Prompt{
				ID: upstream.Slug(wording), Text: wording,
				Country:  countryOfCulture[cultures.Read(rec.Field("culture"))],
				Category: text.Fold(rec.Field("action_type").RequiredLabel(upstream.MaxTextLength)),
			},
			pipeline: text.Fold(rec.Field("pipeline").RequiredLabel(upstream.MaxTextLength)),
			mixed:    mixed.Require() && mixed.Bool(),
		}
	})
	return videos, err
}

func mixedPrompts(videos map[string]*video) int {
	ids := map[string]bool{}
	for _, v := range videos {
		if v.mixed {
			ids[v.prompt.ID] = true
		}
	}
	return len(ids)
}
