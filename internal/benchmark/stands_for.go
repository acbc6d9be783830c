package benchmark

import (
	"slices"

	"cultureboard/internal/text"
)

// Replacer gives what references and descriptors stand for. It is keyed by dimension, and then by folded wording.
type Replacer map[string]map[string][]string

// Replacer makes StandsFor ready for use. That folds every wording, so keep the result.
func (b *Benchmark) Replacer() Replacer {
	r := Replacer{}
	for dimension, wordings := range b.StandsFor {
		r[dimension] = map[string][]string{}
		for wording, replacements := range wordings {
			r[dimension][text.Fold(wording)] = replacements
		}
	}
	return r
}

// StandsFor lists what takes a wording's place. It is nil for one that stays as it is.
func (r Replacer) StandsFor(dimension, wording string) []string {
	return r[dimension][text.Fold(wording)]
}

// Replace puts in place of each text what it stands for, once. A text that then comes twice counts once. The result must
// not be changed.
func (r Replacer) Replace(dimension string, texts []string) []string {
	isReplaced := func(given string) bool { return r.StandsFor(dimension, given) != nil }
	if len(r[dimension]) == 0 || !slices.ContainsFunc(texts, isReplaced) {
		return texts
	}
	var replaced []string
	for _, given := range texts {
		if replacements := r.StandsFor(dimension, given); replacements != nil {
			replaced = append(replaced, replacements...)
		} else {
			replaced = append(replaced, given)
		}
	}
	return text.Distinct(replaced)
}
