package web_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/ratings"
)

const alder, birch, cedar = "Made-up Alder", "Made-up Birch", "Made-up Cedar"

// treeScores is each model's mean "fit" by country. Food is 0.1 above it and dress 0.1 below; "polish" is 1 − fit.
var treeScores = map[string]map[string]float64{
	alder: {"FR": 0.9, "JP": 0.8, "NG": 0.3, "BR": 0.4},
	birch: {"FR": 0.5, "JP": 0.6, "NG": 0.7, "BR": 0.5},
	cedar: {"FR": 0.7, "JP": 0.8, "NG": 0.6, "BR": 0.7},
}

// trees is a benchmark whose every figure can be worked out in the head.
func trees(t *testing.T, models ...string) benchmark.Bundle {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "trees", Version: "1", Title: "Trees (made up)", Modality: "image", Method: "ratings",
		Dimensions: []benchmark.Dimension{{ID: "fit"}, {ID: "polish"}},
	}
	for _, country := range []string{"BR", "FR", "JP", "NG"} {
		for _, category := range []string{"dress", "food"} {
			for n := range 2 {
				b.Prompts = append(b.Prompts, benchmark.Prompt{ID: fmt.Sprintf("%s-%s-%d", country, category, n), Country: country, Category: category, Text: "A made-up scene"})
			}
		}
	}
	bundle := benchmark.Bundle{Benchmark: b}
	for _, model := range models {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for _, prompt := range b.Prompts {
			fit := treeScores[model][prompt.Country] + map[string]float64{"food": 0.1, "dress": -0.1}[prompt.Category]
			run.Samples = append(run.Samples, sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{{Scores: map[string]float64{"fit": fit, "polish": 1 - fit}}}}))
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	return bundle
}

func sampleOf[Evidence any](t *testing.T, prompt benchmark.Prompt, evidence Evidence) benchmark.Sample {
	t.Helper()
	sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: "0"}, evidence)
	if err != nil {
		t.Fatal(err)
	}
	return sample
}

// awkwardTexts gives a search that must find each text, and no other.
var awkwardTexts = map[string]string{
	markup: "</SCRIPT><b", "100% rye %2F": "%", "snake_case": "_", `it's "quoted" \ & more`: `’s "quoted" \ &`,
	"خُبْز بلدي": "خبز", "Cre\u0300me brûlée": "CRÈME brulee", "a+b #1?": "a+b #",
}

// awkward has each text as a descriptor in one benchmark, and as a rater's comment in another.
func awkward(t *testing.T, restricted bool) (bundles []benchmark.Bundle) {
	for _, method := range (list{"descriptors", "ratings"}) {
		b := &benchmark.Benchmark{
			Format: benchmark.Format, ID: "awkward-" + method, Version: "1", Title: "Made up", Modality: "image", Method: method, Restricted: restricted,
			URL: "https://example.invalid/", Dimensions: []benchmark.Dimension{{ID: "fit"}},
		}
		run := benchmark.Run{Details: benchmark.Details{Model: alder}}
		for text := range awkwardTexts {
			prompt := benchmark.Prompt{ID: strconv.Itoa(len(b.Prompts)), Country: "NG", Text: "A made-up scene"}
			sample := sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{
				{Rater: "rater-id", Scores: map[string]float64{"fit": 0}, Tags: list{"blurred"}, Words: list{"scene"}, Comment: "Whispered: " + text},
			}})
			if method == "descriptors" {
				b.Protocol.Matcher, prompt.References = "exact", map[string][]string{"fit": {"plain"}}
				sample = sampleOf(t, prompt, descriptors.Evidence{Descriptors: map[string][]string{"fit": {text}}})
			}
			b.Prompts, run.Samples = append(b.Prompts, prompt), append(run.Samples, sample)
		}
		bundles = append(bundles, benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{run}})
	}
	return bundles
}

const (
	markup  = `=1+1</script><b id="injected">`
	contact = "private-contact@example.invalid"
)

var hostileNames = list{
	markup,
	`Made-up "double", 'single' \ & onclick="x`,
	"نموذج مُختلَق 2",
	"made/up/../model?a=1#b",
	"Made-up 100% %2F %zz",
	"@made{up|rich} " + strings.Repeat("W", 60),
}

// hostile is a made-up benchmark with awkward text wherever a maintainer or a submitter can write.
func hostile(t *testing.T) benchmark.Bundle {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "hostile", Version: "1", Title: "Made up " + markup, Modality: "image", Method: "descriptors",
		Summary: markup, Caveats: list{markup}, Citation: markup, Licence: markup, WrittenBy: markup, Notes: []benchmark.Note{{Text: markup, Source: markup}},
		Dimensions: []benchmark.Dimension{{ID: "first", Title: markup}, {ID: "second", Title: hostileNames[2]}},
		Protocol:   benchmark.Protocol{Matcher: "exact"},
	}
	for _, country := range (list{"FR", "NG"}) {
		for n, name := range hostileNames {
			b.Prompts = append(b.Prompts, benchmark.Prompt{
				ID: fmt.Sprint(country, n), Country: country, Category: name, Text: name,
				References: map[string][]string{"first": hostileNames[:n+1], "second": hostileNames[n:]},
			})
		}
	}
	bundle := benchmark.Bundle{Benchmark: b}
	for n, name := range hostileNames {
		run := benchmark.Run{Details: benchmark.Details{Model: name, Organisation: markup, Judge: markup, Notes: markup, Contact: contact}}
		if n%2 == 1 {
			run.Details.Variant = markup
		}
		for _, prompt := range b.Prompts {
			run.Samples = append(run.Samples, sampleOf(t, prompt, descriptors.Evidence{Descriptors: map[string][]string{"first": {name}, "second": {markup}}}))
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	return bundle
}

// commentedTrees gives every sample a text, a picture and a comment that name its prompt.
func commentedTrees(t *testing.T) benchmark.Bundle {
	bundle := trees(t, alder)
	run, files := &bundle.Runs[0], fstest.MapFS{}
	run.Details.Contact, run.Media = contact, files
	for i, prompt := range bundle.Benchmark.Prompts {
		var picture bytes.Buffer
		if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, i+1, 1))); err != nil {
			t.Fatal(err)
		}
		run.Samples[i] = sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{
			{Scores: map[string]float64{"fit": 0.5}, Tags: list{"made-up tag"}, Comment: "comment on " + prompt.ID},
		}})
		run.Samples[i].Text, run.Samples[i].Media = "text of "+prompt.ID, "picture-of-"+prompt.ID+".png"
		files[run.Samples[i].Media] = &fstest.MapFile{Data: picture.Bytes()}
	}
	return bundle
}
