package upstream

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/text"
)

// ContinuePaper gives a paper's benchmark, to start its next version from.
func ContinuePaper(id string) (*benchmark.Benchmark, error) {
	var b benchmark.Benchmark
	return &b, json.Unmarshal(papers.Benchmark(id).Content, &b)
}

// Label gives a finished benchmark its version's label. A copy with fewer prompts than the paper is
// called partial as well, with a digest of its content, so that it takes neither that label nor another copy's.
func (f *Folder) Label(b *benchmark.Benchmark, label string, promptsInPaper int) error {
	b.Version = label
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

// Words is a text's runs of letters and digits, folded.
func Words(s string) []string {
	return strings.FieldsFunc(text.Fold(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Slug makes an id that reads well in an address: "CM 390 : Ndolè" gives "cm-390-ndole".
func Slug(text string) string {
	unaccented := slices.DeleteFunc([]rune(norm.NFD.String(text)), func(r rune) bool { return unicode.Is(unicode.Mn, r) })
	return strings.Join(Words(string(unaccented)), "-")
}
