package upstream

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/text"
)

// ContinuePaper starts a benchmark's next version from its published one. The prompts are given by their ids,
// and only their countries are listed.
func ContinuePaper(id string, prompts map[string]benchmark.Prompt) (*benchmark.Benchmark, error) {
	for _, file := range papers.Benchmarks() {
		var b benchmark.Benchmark
		if err := json.Unmarshal(file.Content, &b); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		if b.ID != id {
			continue
		}
		countries := map[string]benchmark.Country{}
		for _, key := range slices.Sorted(maps.Keys(prompts)) {
			prompt := prompts[key]
			country, listed := b.Countries[prompt.Country]
			if !listed {
				country.Group = benchmark.DefaultGroup(prompt.Country)
			}
			b.Prompts, countries[prompt.Country] = append(b.Prompts, prompt), country
		}
		b.Countries = countries
		return &b, nil
	}
	return nil, fmt.Errorf("there is no published benchmark %q", id)
}

// Label gives a finished benchmark its version: the revision's short name. A copy with fewer prompts than the paper is
// called partial instead, with a digest of its content, so that it takes neither that label nor another copy's.
func (f *Folder) Label(b *benchmark.Benchmark, revision string, promptsInPaper int) error {
	b.Version = revision[:7]
	if len(b.Prompts) >= promptsInPaper {
		return nil
	}
	content, err := json.Marshal(b)
	if err != nil {
		return err
	}
	caveat := fmt.Sprintf("This version is partial: it has %s of the paper's %s, so its figures do not compare with the paper's.",
		text.Number(len(b.Prompts)), text.Count(promptsInPaper, "prompt"))
	b.Version += "-partial-" + Checksum(content)[:8]
	b.Title += " (partial)"
	b.Caveats = slices.Insert(b.Caveats, 0, caveat)
	f.Remarkf("%s: %s", b.ID, caveat)
	return nil
}
