package correction

import (
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/text"
)

const agreesAlready = "Nothing changes: the reference list agrees already."

// addReference counts a list as holding what its references stand for.
func addReference(b *benchmark.Benchmark, prompt *benchmark.Prompt, c benchmark.Correction) Effect {
	replacer, list := b.Replacer(), prompt.References[c.Dimension]
	longer := text.Distinct(append(slices.Clone(list), c.Text))
	if sameTexts(replacer.Replace(c.Dimension, longer), replacer.Replace(c.Dimension, list)) {
		return Effect{Said: agreesAlready}
	}
	setReferences(prompt, c.Dimension, longer)
	return Effect{Said: "Adds " + summary.Quoted(c.Text) + " to " + listName(b, prompt, c) + ".", Prompts: []string{prompt.ID}}
}

// dropReference also takes a text out of a reference that stands for it, since findings name it either way.
func dropReference(b *benchmark.Benchmark, prompt *benchmark.Prompt, c benchmark.Correction) Effect {
	replacer := b.Replacer()
	var kept, remarks []string
	dropped := false
	for _, reference := range prompt.References[c.Dimension] {
		switch standsFor := replacer.StandsFor(c.Dimension, reference); {
		case same(c.Text)(reference):
			dropped = true
		case slices.ContainsFunc(standsFor, same(c.Text)):
			dropped = true
			rest := slices.DeleteFunc(slices.Clone(standsFor), same(c.Text))
			kept = append(kept, rest...)
			remarks = append(remarks, remarkOnStandIn(reference, rest))
		default:
			kept = append(kept, reference)
		}
	}
	if !dropped && c.Verdict == benchmark.Offensive {
		return Effect{Said: "Nothing changes, and nothing is hidden: " + summary.Quoted(c.Text) + " is not among " + listName(b, prompt, c) + "."}
	}
	if !dropped {
		return Effect{Said: agreesAlready}
	}
	setReferences(prompt, c.Dimension, text.Distinct(kept))
	said := "Takes " + summary.Quoted(c.Text) + " out of " + listName(b, prompt, c) + "." + strings.Join(remarks, "")
	return Effect{Said: said, Prompts: []string{prompt.ID}}
}

func remarkOnStandIn(reference string, rest []string) string {
	remark := " There " + summary.Quoted(reference) + ", which stands for it, "
	if len(rest) == 0 {
		return remark + "goes."
	}
	return remark + "becomes " + quotedList(rest) + "."
}

func listName(b *benchmark.Benchmark, prompt *benchmark.Prompt, c benchmark.Correction) string {
	return "the references (" + b.DimensionName(c.Dimension) + ") of " + summary.Quoted(prompt.Text)
}

// setReferences leaves the prompt's map as it is, since the original benchmark shares it.
func setReferences(prompt *benchmark.Prompt, dimension string, list []string) {
	references := map[string][]string{}
	maps.Copy(references, prompt.References)
	references[dimension] = list
	prompt.References = references
}
