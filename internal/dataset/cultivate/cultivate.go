// Package cultivate converts the prompts, references and stereotypes of CULTIVate (Malakouti et al.) into a benchmark.
package cultivate

import (
	"maps"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/text"
)

const (
	commit  = "38b80ef90f27d0c3d9803845945814b0c1664ac1"
	label   = "38b80ef-2"
	homeURL = "https://github.com/sinamalakouti/AHEaD"

	promptsPath     = "data/culturebench/culturebench_prompts.json"
	referencesPath  = "data/culturebench/llm_descriptors_proposer/gpt-4o/refiner/proposers_gemini-2.5-flash_gpt-4o/all_descriptors.json"
	stereotypesPath = "data/culturebench/exaggeration_candidates/country_steorotype_candidates.json"

	promptsInPaper = 576
)

// Source describes the data set.
func Source() upstream.Source {
	return upstream.Source{
		Name: "cultivate", Title: "CULTIVate", Megabytes: 5,
		BaseURL: "https://raw.githubusercontent.com/sinamalakouti/AHEaD/" + commit, Files: Files(), Build: Build,
		Versions: map[string]string{"cultivate": label}, EarlierVersions: []string{"38b80ef"},
	}
}

// Files lists the files that Build reads. Their checksums are not known, so only the commit pins them.
func Files() []upstream.File {
	return []upstream.File{{Path: promptsPath}, {Path: referencesPath}, {Path: stereotypesPath}}
}

// Build makes a version of cultivate with prompts. The authors released no results, so it has no runs.
func Build(folder *upstream.Folder) ([]benchmark.Bundle, error) {
	b, err := upstream.ContinuePaper("cultivate")
	if err != nil {
		return nil, err
	}
	prompts, err := readPrompts(folder)
	if err != nil {
		return nil, err
	}
	if err := addReferences(folder, prompts, b.DimensionIDs()); err != nil {
		return nil, err
	}
	listed := len(prompts)
	maps.DeleteFunc(prompts, func(_ string, prompt benchmark.Prompt) bool { return len(prompt.References) == 0 })
	if len(prompts) == 0 {
		return nil, benchmark.Errorf(benchmark.Invalid, "%s: it has references for no prompt of %s", referencesPath, promptsPath)
	}
	folder.Remarkf("cultivate: kept %s and left out %s with no references.",
		text.Count(len(prompts), "prompt"), text.Number(listed-len(prompts)))

	b.SetPrompts(maps.Values(prompts))
	if err := addStereotypes(folder, b); err != nil {
		return nil, err
	}
	b.URL, b.Licence, b.Restricted = homeURL, "None stated", true
	b.WrittenBy = "Language models, prompted by the CULTIVate authors: " +
		"Gemini 2.5 Flash and GPT-4o proposed the references, and GPT-4o refined them"
	b.Caveats = []string{
		"Models, not people, wrote the references and the stereotypes, and a model reads the images.",
		"The threshold was fitted for descriptors from " + b.Protocol.Judge + ", so only entries with that judge are ranked.",
		"There are no baselines from real photographs here, so an entry gives each stereotype's excess itself.",
		"Figures are worked out for each image, and the paper may pool a prompt's images first, so the two need not agree.",
		"An image's exaggeration here is that of its most overdone stereotype. " +
			"The authors' AHEaD tool takes the mean over the stereotypes, which gives a lower figure.",
		"Cultureboard's own evaluation asks its judge differently from the AHEaD tool. It does not name the activity, " +
			"it asks about all dimensions at once, and it has the judge score the stereotypes, where the tool uses VQAScore. " +
			"So the same images and judge can give other figures by the two routes.",
		"The published figures are second-hand: they come from a summary of the paper and have not been checked against it.",
	}
	return []benchmark.Bundle{{Benchmark: b}}, folder.Label(b, label, promptsInPaper)
}
