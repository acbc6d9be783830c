package culturalframes

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/text"
)

// counts is what a copy of the file holds.
type counts struct {
	prompts, images, ratings int
	// nameless counts the ratings with no annotator_id, a field that the data set's card does not promise.
	nameless int
	// repeated counts the prompts that have the country and text of another, under a hash of their own.
	repeated int
}

func count(prompts []benchmark.Prompt, images []image) counts {
	distinct := map[[2]string]bool{}
	for _, prompt := range prompts {
		distinct[[2]string{prompt.Country, text.Fold(prompt.Text)}] = true
	}
	c := counts{prompts: len(prompts), images: len(images), repeated: len(prompts) - len(distinct)}
	for _, shown := range images {
		for _, rating := range shown.ratings {
			c.ratings++
			if rating.Rater == "" {
				c.nameless++
			}
		}
	}
	return c
}

// remark does not refuse other counts than the audit's, which nobody here has checked against the file.
func (c counts) remark(folder *upstream.Folder) {
	folder.Remarkf("culturalframes: kept %s of %s for %s, and none of the raters' ids or demographic data.",
		text.Count(c.ratings, "rating"), text.Count(c.images, "image"), text.Count(c.prompts, "prompt"))
	if c.images != auditedImages || c.ratings != auditedRatings {
		folder.Remarkf("culturalframes: a third party's audit of the pinned file counts %s of %s, so this copy may differ from it.",
			text.Count(auditedRatings, "rating"), text.Count(auditedImages, "image"))
	}
}

func (c counts) caveats() []string {
	var caveats []string
	if c.nameless == c.ratings {
		caveats = append(caveats, "The data does not say who gave each rating, so the raters cannot be counted. "+
			"Their agreement takes the ratings of one image to be by different people.")
	} else if c.nameless > 0 {
		caveats = append(caveats, "The data does not say who gave "+text.Number(c.nameless)+" of the "+text.Count(c.ratings, "rating")+
			", so there may be more raters than are counted.")
	}
	if c.repeated > 0 {
		caveats = append(caveats, "The authors' file repeats "+text.Count(c.repeated, "prompt")+" under another id. "+
			"Each repeat has ratings of its own, and counts as another prompt.")
	}
	return caveats
}
