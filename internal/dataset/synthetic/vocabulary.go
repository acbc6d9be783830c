package synthetic

import (
	"hash/crc32"
	"math/rand/v2"
	"strings"
)

const (
	// Every word is three syllables of these letters, so none is a stop word or has an English ending to stem.
	consonants = "bdfglmnprstv"
	vowels     = "aiou"
	syllables  = len(consonants) * len(vowels)
	wordCount  = 20_000
)

// vocabulary is a list of made-up descriptors, commonest first. Each even index holds a phrase of two to four
// words, and the next its paraphrase. A longer vocabulary begins with every shorter one.
type vocabulary []string

func newVocabulary(size int) vocabulary {
	random := rand.New(rand.NewPCG(seed, vocabularyStream))
	v := make(vocabulary, 0, size+1)
	seen := make(map[string]bool, size/2)
	words := make([]string, 0, 4)
	for len(v) < size {
		words = words[:0]
		for range 2 + random.IntN(3) {
			// Squaring makes some words common, so that unrelated descriptors share them as in real text.
			rank := random.Float64()
			words = append(words, word(int(rank*rank*wordCount)))
		}
		if phrase := strings.Join(words, " "); !seen[phrase] {
			seen[phrase] = true
			v = append(v, phrase, paraphrase(phrase))
		}
	}
	return v[:size]
}

// sampler draws descriptors by Zipf's law. The offset of 20 flattens the head so that most of the tail occurs too.
func (v vocabulary) sampler(random *rand.Rand) func() int {
	zipf := rand.NewZipf(random, 1.001, 20, uint64(len(v)-1))
	return func() int { return int(zipf.Uint64()) }
}

// paraphrase adds one word, which the lexical matcher accepts and the exact one does not.
func paraphrase(phrase string) string {
	return phrase + " " + word(int(crc32.ChecksumIEEE([]byte(phrase))%wordCount))
}

func word(rank int) string {
	// A large prime scatters neighbouring ranks over all the spellings without repeating one.
	code := (rank + 1) * 48_611 % (syllables * syllables * syllables)
	var letters [6]byte
	for i := 0; i < len(letters); i += 2 {
		syllable := code % syllables
		letters[i], letters[i+1] = consonants[syllable/len(vowels)], vowels[syllable%len(vowels)]
		code /= syllables
	}
	return string(letters[:])
}
