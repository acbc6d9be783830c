package export

import (
	"regexp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

var (
	startsAsBibTeX = regexp.MustCompile(`^@[A-Za-z]+\s*\{\s*[^\s,{}]+\s*,`)
	// arXivForm is "Names. Title. arXiv:2511.05681.", where the names may be missing and neither part has a full stop of its own.
	arXivForm = regexp.MustCompile(`^(?:([^.:]+)\. )?([^.]+)\. arXiv:((\d\d)\d\d\.\d{4,5}(?:v\d+)?)\.?$`)
	nameJoint = regexp.MustCompile(`,? and |, `)
	// surname takes one capitalised word, after particles such as "van". Anything longer may be part of a title.
	surname = regexp.MustCompile(`^(\p{Ll}+ )*\p{Lu}\S*$`)
)

// paper is the benchmark's own citation as BibTeX, or "". Words that cannot be taken apart for sure are kept whole.
func paper(b *benchmark.Benchmark) string {
	given := strings.TrimSpace(b.Citation)
	if given == "" {
		return ""
	}
	if startsAsBibTeX.MatchString(given) && strings.Count(given, "{") == strings.Count(given, "}") {
		return given + "\n"
	}
	if parts := arXivForm.FindStringSubmatch(text.CollapseSpace(given)); parts != nil {
		if names, ok := authors(parts[1]); ok {
			return misc(b.ID, field{"author", names}, field{"key", EscapeTeX(b.ID)}, field{"title", protected(parts[2])},
				field{"year", "20" + parts[4]}, field{"eprint", parts[3]}, field{"archivePrefix", "arXiv"},
				field{"howpublished", address("https://arxiv.org/abs/" + parts[3])})
		}
	}
	return misc(b.ID, field{"key", EscapeTeX(b.ID)}, field{"howpublished", address(b.URL)}, field{"note", EscapeTeX(given)})
}

// authors reads "A, B and C" or "A et al".
func authors(list string) (names string, ok bool) {
	if list == "" {
		return "", true
	}
	list, others := strings.CutSuffix(list, " et al")
	var each []string
	for _, name := range nameJoint.Split(list, -1) {
		if !surname.MatchString(name) {
			return "", false
		}
		each = append(each, protected(name))
	}
	if others {
		each = append(each, "others")
	}
	return strings.Join(each, " and "), true
}
