package upstream

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/text"
)

// ContinuePaper gives a paper's benchmark, to start its next version from.
func ContinuePaper(id string) (*benchmark.Benchmark, error) {
	var b benchmark.Benchmark
	return &b, json.Unmarshal(papers.Benchmark(id).Content, &b)
}

// SetPrompts gives a benchmark its prompts, in order of id, and lists only their countries.
func SetPrompts(b *benchmark.Benchmark, prompts iter.Seq[benchmark.Prompt]) {
	b.Prompts = slices.SortedFunc(prompts, func(x, y benchmark.Prompt) int { return strings.Compare(x.ID, y.ID) })
	countries := map[string]benchmark.Country{}
	for _, prompt := range b.Prompts {
		country, listed := b.Countries[prompt.Country]
		if !listed {
			country.Group = benchmark.DefaultGroup(prompt.Country)
		}
		countries[prompt.Country] = country
	}
	b.Countries = countries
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
