package match_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// madeUpTexts gives distinct texts of two to five invented words; some have accents, endings or a bracketed remark.
func madeUpTexts(random *rand.Rand, count int) []string {
	syllables := strings.Fields("ba ke li mo nu pra sto ve wi zo cha dre fu gi ho ja ra te sa mé")
	endings := []string{"", "", "s", "ed", "ing"}
	words := make([]string, 20_000)
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += syllables[random.IntN(len(syllables))]
		}
		words[i] += endings[random.IntN(len(endings))]
	}
	common := rand.NewZipf(random, 1.1, 10, uint64(len(words)-1))
	texts, seen := make([]string, 0, count), map[string]bool{}
	for len(texts) < count {
		chosen := make([]string, 2+random.IntN(4))
		for i := range chosen {
			chosen[i] = words[common.Uint64()]
		}
		if random.IntN(10) == 0 {
			chosen[1] = "(" + chosen[1] + ")"
		}
		if text := strings.Join(chosen, " "); !seen[text] {
			seen[text] = true
			texts = append(texts, text)
		}
	}
	return texts
}

// BenchmarkEntry matches one entry from a cold start: 576 prompts of 10 samples and 5 dimensions, each 10 references
// against 8 descriptors, over 50,000 distinct texts. Descriptors are Zipf-distributed or, hardest on the caches, uniform.
func BenchmarkEntry(b *testing.B) {
	const prompts, samples, dimensions = 576, 10, 5
	random := rand.New(rand.NewPCG(1, 2))
	texts := madeUpTexts(random, 50_000)
	uniform := func() uint64 { return random.Uint64N(uint64(len(texts))) }
	draw := func(count int, pick func() uint64) []string {
		drawn := make([]string, count)
		for i := range drawn {
			drawn[i] = texts[pick()]
		}
		return drawn
	}
	for _, spread := range []struct {
		name string
		pick func() uint64
	}{{"zipf", rand.NewZipf(random, 1.01, 10, uint64(len(texts)-1)).Uint64}, {"uniform", uniform}} {
		var references, descriptors [][]string
		for range prompts {
			var ofPrompt [dimensions][]string
			for d := range ofPrompt {
				ofPrompt[d] = draw(10, uniform)
			}
			for i := range samples * dimensions {
				references, descriptors = append(references, ofPrompt[i%dimensions]), append(descriptors, draw(8, spread.pick))
			}
		}
		for name, newMatcher := range builtInMatchers() {
			b.Run(name+"/"+spread.name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					m := newMatcher()
					if err := m.Prepare(b.Context(), texts); err != nil {
						b.Fatal(err)
					}
					for i := range references {
						m.Compare(references[i], descriptors[i])
					}
				}
			})
		}
	}
}
