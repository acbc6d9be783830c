package match

import (
	"regexp"
	"unicode"
)

// unspacedScript is a script that puts no space between words. With no dictionary to find those, pairs of neighbouring
// syllables stand in for them. Single syllables will not do, since unrelated words share them: 牛奶 is milk and 奶牛 a cow.
type unspacedScript struct {
	letters *unicode.RangeTable
	// syllable matches where a syllable starts. It is nil where a whole run of the script is one word.
	syllable *regexp.Regexp
}

var unspacedScripts = []*unspacedScript{
	{unicode.Han, regexp.MustCompile(`\pL|\pN`)},
	// Kana spell sounds, and pairs of those would make パン (bread) match パンダ (panda).
	{unicode.Hiragana, nil},
	{unicode.Katakana, nil},
	{unicode.Thai, taiSyllable(`[เ-ไ]`, `[กขคตปผพ][รล]|[กขค]ว|ห[งญนมยรลว]`, `[ก-ฮ]`, `[\x{0E30}-\x{0E39}\x{0E47}-\x{0E4B}\x{0E4D}]`, `อ`)},
	{unicode.Lao, taiSyllable(`[ເ-ໄ]`, `[ກຂຄ]ວ|ຫ[ງຍນມລວ]`, `[ກ-ຮ]`, `[\x{0EB0}-\x{0EBD}\x{0EC8}-\x{0ECB}\x{0ECD}]`, `ອ`)},
	// A letter with others written below it, or with a vowel sign. A bare one closes the syllable before.
	{unicode.Khmer, regexp.MustCompile(`\pL(\x{17D2}\pL)+|\pL[\x{17B6}-\x{17CA}]`)},
	// A letter with its signs, and any letters after it that are marked as having no vowel.
	{unicode.Myanmar, regexp.MustCompile(`\pL\pM*(\pL\x{1037}?[\x{1039}\x{103A}]\pM*)*`)},
}

// taiSyllable finds the consonants that have a vowel or a tone. The vowel is written before them, as a sign, or as a letter.
func taiSyllable(vowelBefore, cluster, consonant, sign, vowelLetter string) *regexp.Regexp {
	onset := "(" + cluster + "|" + consonant + ")"
	return regexp.MustCompile(vowelBefore + onset + "|" + onset + sign + "|" + onset + vowelLetter + "(" + consonant + "|$)")
}

// unspacedScriptOf is nil for a digit, and for a letter of a script that has spaces.
func unspacedScriptOf(r rune) *unspacedScript {
	if r < 'ก' || unicode.IsDigit(r) { // Thai comes first in Unicode
		return nil
	}
	for _, script := range unspacedScripts {
		if unicode.Is(script.letters, r) {
			return script
		}
	}
	return nil
}

// attributive is the 的 that joins a Chinese word to the noun that it describes. As a second character it may be part of a word.
var attributive = regexp.MustCompile(`(\p{Han}{2})的`)

// words cuts a run of the script into what the matcher counts as words.
func (s *unspacedScript) words(run string) []string {
	if s.syllable == nil {
		return []string{run}
	}
	if at := attributive.FindStringSubmatchIndex(run); at != nil && at[1] < len(run) {
		return append(s.words(run[:at[3]]), s.words(run[at[1]:])...)
	}
	cuts := []int{0}
	for _, at := range s.syllable.FindAllStringIndex(run, -1) {
		if at[0] > 0 {
			cuts = append(cuts, at[0])
		}
	}
	if len(cuts) == 1 {
		return []string{run}
	}
	cuts = append(cuts, len(run))
	pairs := make([]string, len(cuts)-2)
	for i := range pairs {
		pairs[i] = run[cuts[i]:cuts[i+2]]
	}
	return pairs
}

// isLoneHiragana holds for a particle, an ending or a polite prefix beside words in other scripts, as in 赤い提灯 and お茶.
func isLoneHiragana(word string) bool {
	return len(word) == len("の") && unicode.Is(unicode.Hiragana, []rune(word)[0])
}
