package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"cultureboard/internal/text"
)

// Stems lists the distinct stems of a text, bracketed remarks included, in order. Two texts with the same stems have a
// lexical similarity of 1. A text with no letters or digits has none, and is like no other. In a script without spaces,
// the stems are pairs of neighbouring syllables.
func Stems(text string) []string {
	names := namesOf(text)
	if len(names) == 0 {
		return nil
	}
	stems := make([]string, len(names[0]))
	for i, word := range names[0] {
		stems[i] = stem(word)
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Key is the same for wordings that have the same stems, such as "onion", "Onions" and "onion (optional)".
func Key(wording string) string {
	if stems := Stems(wording); len(stems) > 0 {
		return strings.Join(stems, " ")
	}
	return text.Fold(wording)
}

// namesOf gives the words of each name that a text goes by. The first is the whole text. If it has brackets, what stands
// outside them and each remark follow.
func namesOf(text string) [][]string {
	parts := splitWords(text)
	whole := make([]string, 0, len(parts[0]))
	var alternatives [][]string
	for _, part := range parts {
		start := len(whole)
		for _, word := range part {
			if !isStopWord(word) {
				whole = append(whole, word)
			}
		}
		// A bare number names nothing: "eggs (2)" is not "onions (2)".
		if words := whole[start:]; len(parts) > 1 && slices.ContainsFunc(words, hasLetter) {
			alternatives = append(alternatives, words)
		}
	}
	if len(whole) == 0 {
		// Stop words that stand alone may be words of another language, as "thé" is.
		whole = slices.Concat(parts...)
	}
	if len(whole) == 0 {
		return nil
	}
	return append([][]string{whole}, alternatives...)
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

func stem(word string) string {
	env := snowballstem.NewEnv(singular(word))
	english.Stem(env)
	return env.Current()
}

// isStopWord leaves out words that stock lists hold but that matter in a description: negations ("no", "without"),
// most words of place ("under", "behind") and those that are also nouns ("can", "down").
func isStopWord(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "but", "if", "as", "than",
		"of", "in", "on", "at", "to", "for", "from", "by", "with", "into", "onto",
		"is", "are", "was", "were", "be", "been", "being", "has", "have", "had",
		"it", "its", "this", "that", "these", "those", "which", "who",
		"his", "her", "their", "our", "your", "my", "they", "them",
		"some", "any", "such", "very", "also", "eg", "ie", "etc", "optional", "optionally":
		return true
	}
	return isLoneHiragana(word)
}
