// Package culturalframes converts people's ratings from CulturalFrames into a benchmark.
// It never reads the raters' demographic data, and their real ids do not leave it.
package culturalframes

import (
	"maps"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/text"
)

const (
	revision = "7a44117634da41d438411b21cecf3467ac782da7"
	homeURL  = "https://huggingface.co/datasets/mair-lab/CulturalFrames"

	// version counts on from the revision's name, since the import has made more than one benchmark of that revision.
	version = "7a44117-2"

	annotationsPath = "culturalframes_human_annotations.json"
	pictureHost     = "culturalframes.s3.amazonaws.com"
	raters          = "CulturalFrames raters"

	promptsInPaper = 983
	// These are the counts of the file at the revision, by a third party's audit (github.com/seochan99/JudgeActs).
	auditedImages, auditedRatings = 3577, 10412
)

// Source describes the data set.
func Source() upstream.Source {
	return upstream.Source{
		Name: "culturalframes", Title: "CulturalFrames", Megabytes: 14,
		BaseURL: homeURL + "/resolve/" + revision, Files: Files(), Build: Build,
		PictureHosts: []string{pictureHost}, Versions: map[string]string{"culturalframes": version},
		EarlierVersions: []string{"7a44117"},
	}
}

// Files lists the file that Build reads. Its checksum is not known, so only the revision pins it.
func Files() []upstream.File { return []upstream.File{{Path: annotationsPath}} }

// model is a model that the authors tested. Its key is what their file calls it.
type model struct{ key, name, organisation string }

// Build makes a version of culturalframes with prompts, and a run for each model.
func Build(folder *upstream.Folder) ([]benchmark.Bundle, error) {
	return build(folder, []model{
		{"gpt-image", "GPT-Image", "OpenAI"}, {"imagegen3", "Imagen 3", "Google"},
		{"flux", "FLUX.1-dev", "Black Forest Labs"}, {"SD35", "Stable Diffusion 3.5 Large", "Stability AI"},
	})
}

func build(folder *upstream.Folder, models []model) ([]benchmark.Bundle, error) {
	prompts, images, err := readImages(folder, models)
	if err != nil {
		return nil, err
	}
	b, err := upstream.ContinuePaper("culturalframes")
	if err != nil {
		return nil, err
	}
	b.SetPrompts(maps.Values(prompts))
	if err := checkEveryScaleIsRated(images, b.DimensionIDs()); err != nil {
		return nil, err
	}
	anonymise(images, prompts)

	bundle := benchmark.Bundle{Benchmark: b}
	for _, m := range models {
		run, err := newRun(m, images)
		if err != nil {
			return nil, err
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	counted := count(b.Prompts, images)
	counted.remark(folder)

	b.Protocol.Judge = raters
	// Of the paper's 3,932 possible images, 3,577 are rated.
	b.Protocol.MinCoverage = new(0.65)
	b.URL, b.Licence, b.Restricted = homeURL, "None stated", true
	b.WrittenBy = "The CulturalFrames authors"
	b.Caveats = []string{
		"Each country had its own raters, so a gap between countries also reflects how strict they were.",
		"Not every prompt has a rated image from every model, so the models are compared on somewhat different prompts.",
		"The explicit and implicit shares describe what kind of misses a model makes, not how many. They put the models in no order, " +
			"and can add up to more than the whole, since a miss can be both.",
		"The images are links to the authors' storage. The data set gives no addresses: they follow the pattern of the 206 " +
			"on the authors' site, so most are inferred, and some may lead nowhere.",
	}
	b.Caveats = append(b.Caveats, counted.caveats()...)
	return []benchmark.Bundle{bundle}, label(folder, b, counted)
}

// label calls a copy whole if it has the paper's prompts or the audit's images: one of the prompts may have no rated image.
func label(folder *upstream.Folder, b *benchmark.Benchmark, counted counts) error {
	if counted.images >= auditedImages {
		b.Version = version
		return nil
	}
	return folder.Label(b, version, promptsInPaper)
}

func newRun(m model, images []image) (benchmark.Run, error) {
	run := benchmark.Run{Details: benchmark.Details{
		Model: m.name, Organisation: m.organisation, URL: homeURL, Judge: raters, Relationship: benchmark.ThirdParty,
		Notes: "The CulturalFrames authors generated the images and collected the ratings.",
	}}
	for _, shown := range images {
		if shown.model != m.key {
			continue
		}
		sample := benchmark.Sample{Prompt: shown.prompt, ID: "0", Media: shown.address}
		sample, err := benchmark.WithEvidence(sample, ratings.Evidence{Ratings: shown.ratings})
		if err != nil {
			return run, err
		}
		run.Samples = append(run.Samples, sample)
	}
	if len(run.Samples) == 0 {
		return run, benchmark.Errorf(benchmark.Invalid, "%s: no rated image has the model_name %s", annotationsPath, text.Quote(m.key))
	}
	return run, nil
}
