package benchmark

import "cultureboard/internal/text"

// Replacer gives what references and descriptors stand for.
type Replacer map[string]map[string][]string

// Replacer makes StandsFor ready for use.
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

// Replace puts in place of each text what it stands for, once. A text that then comes twice counts once. The result must
// not be changed.
func (r Replacer) Replace(dimension string, texts []string) []string {
	if len(r[dimension]) == 0 {
		return texts
	}
	var replaced []string
	for _, given := range texts {
		if replacements, found := r[dimension][text.Fold(given)]; found {
			replaced = append(replaced, replacements...)
		} else {
			replaced = append(replaced, given)
		}
	}
	return text.Distinct(replaced)
}
