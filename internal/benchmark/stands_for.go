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

// IsBroad holds for a wording that stands for several, as "anytime" does. It covers each of them, but names none.
func (r Replacer) IsBroad(dimension, wording string) bool {
	return len(r.StandsFor(dimension, wording)) > 1
}

// Written gives, for each folded replacement that some texts do not have themselves, the text that stands for it. Of
// several it is the narrowest.
func (r Replacer) Written(dimension string, texts []string) map[string]string {
	written := map[string]string{}
	for _, given := range texts {
		replacements := r.StandsFor(dimension, given)
		for _, replacement := range replacements {
			earlier, seen := written[text.Fold(replacement)]
			if !seen || len(replacements) < len(r.StandsFor(dimension, earlier)) {
				written[text.Fold(replacement)] = given
			}
		}
	}
	for _, given := range texts {
		for _, kept := range r.Replace(dimension, []string{given}) {
			if text.Fold(kept) == text.Fold(given) {
				delete(written, text.Fold(given))
			}
		}
	}
	return written
}
