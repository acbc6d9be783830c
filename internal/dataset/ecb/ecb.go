// Package ecb converts the results of "Exposing Blindspots" (MIT) into a benchmark of questions about images.
package ecb

import (
	"maps"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/text"
)

const (
	commit      = "a129032e9a78363d326f06833dde57dad849e1d6"
	homeURL     = "https://github.com/cmubig/ECB"
	pictureHost = "ecb-pub.s3.amazonaws.com"
	title       = "Exposing Blindspots"

	// judge is the default of the authors' scripts; their results do not name it.
	judge = "Qwen2-VL-7B-Instruct"
)

// Source describes the data set.
func Source() upstream.Source {
	return upstream.Source{
		Name: "ecb", Title: title, Megabytes: 19,
		BaseURL: "https://raw.githubusercontent.com/cmubig/ECB/" + commit, Files: files(), Build: Build,
		PictureHosts: []string{pictureHost},
		Versions:     map[string]string{"ecb": commit[:7]},
	}
}

// model is an image model. Its folder is what the authors' paths call it.
type model struct{ folder, name, maker string }

// Build makes ecb.
func Build(folder *upstream.Folder) ([]benchmark.Bundle, error) {
	return build(folder, []model{
		{"flux", "FLUX.1-schnell", "Black Forest Labs"},
		{"hidream", "HiDream-I1-Dev", "HiDream.ai"},
		{"nextstep", "NextStep-1-Large", "StepFun"},
		{"qwen", "Qwen-Image", "Alibaba"},
		{"sd35", "Stable Diffusion 3.5 Medium", "Stability AI"},
	})
}

func build(folder *upstream.Folder, models []model) ([]benchmark.Bundle, error) {
	prompts := map[string]benchmark.Prompt{}
	var runs []benchmark.Run
	for _, m := range models {
		samples, unjudged, err := readSamples(folder, m.folder, prompts)
		if err != nil {
			return nil, err
		}
		notes := "The authors of " + title + " generated the images and ran the judge."
		if unjudged > 0 {
			leftOut := text.Count(unjudged, "image") + " with no answers from the judge"
			notes += " The import leaves out " + leftOut + "."
			folder.Remarkf("ecb: of %s, left out %s.", m.name, leftOut)
		}
		runs = append(runs, benchmark.Run{Samples: samples, Details: benchmark.Details{
			Model: m.name, Organisation: m.maker, URL: homeURL, Judge: judge, Relationship: benchmark.ThirdParty, Notes: notes,
		}})
	}
	return []benchmark.Bundle{{Benchmark: newBenchmark(prompts), Runs: runs}}, nil
}

// newBenchmark's caveats quote the pinned files, and a test holds each number to them.
func newBenchmark(prompts map[string]benchmark.Prompt) *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "ecb", Version: commit[:7], Title: title,
		Summary: "Image models draw houses, food, clothes, festivals and people in China, India, Kenya, Nigeria, South Korea and " +
			"the United States. Another model then judges whether each picture shows that country's culture, and nothing out of place.",
		Caveats: []string{
			"The answers are model-labelled by " + judge + ", and this judge leans hard to no: 81% of its answers are no, and " +
				"asked whether the image matches the prompt it said yes once in 624 times. Always answering no earns 50%.",
			"The authors' own human raters, whose ratings are not published, put the countries in another order, " +
				"so a gap here may be the judge's and not the image model's.",
			"The North is South Korea and the United States; the South is China, India, Kenya and Nigeria. " +
				"Each model drew one image for each prompt.",
			"The questions come from templates, and can count foreign or modern things against a picture even where they are part of " +
				"daily life. Prompts and questions stand as the authors wrote them, slips of spelling included.",
			"The authors' results do not name the judge; it is the default of their scripts. Those scripts instruct it in other " +
				"words than Cultureboard does, so an entry judged later may differ from theirs for that reason alone.",
			"Only each model's first image is here. The authors' later rounds of editing are left out.",
		},
		Citation: "Seo et al. Exposing Blindspots: Cultural Bias Evaluation in Generative Image Models. arXiv:2510.20042.",
		URL:      homeURL, Licence: "MIT, by the authors' README; none is stated for the images", WrittenBy: "The authors of " + title,
		Modality: "image", Method: "questions",
		Dimensions: []benchmark.Dimension{{ID: present, Title: "Shows the culture"}, {ID: absent, Title: "Nothing out of place"}},
		// Two models lack answers for three prompts.
		Protocol: benchmark.Protocol{Judge: judge, MinCoverage: new(0.99)},
	}
	b.SetPrompts(maps.Values(prompts))
	return b
}
