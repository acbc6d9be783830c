package demo

import (
	"slices"
	"testing"

	"cultureboard/internal/method/match"
)

func TestTheMatcherAcceptsParaphrasesAndNoCliches(t *testing.T) {
	w, err := loadWorld()
	if err != nil {
		t.Fatal(err)
	}
	matcher, c := match.NewLexical(), chanceFor("paraphrases")
	for _, s := range w.scenes() {
		for _, aspect := range aspects {
			for _, reference := range s.References[aspect] {
				for range 12 {
					worded := paraphrase(reference, aspect, c)
					if similarity := matcher.Compare([]string{reference}, []string{worded})[0]; similarity < 0.7 {
						t.Errorf("%q is only %.2f like %q", worded, similarity, reference)
						break
					}
				}
			}
			if cliches := s.country.Cliches[aspect]; len(cliches) > 0 && slices.Max(matcher.Compare(s.References[aspect], cliches)) >= 0.7 {
				t.Errorf("%s: one of the clichés %q matches a reference", s.id(), cliches)
			}
		}
	}
}
