package route

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
)

// OtherLinksHeader stands in for OtherLinks in the API, which takes no token in an address.
const OtherLinksHeader = "Other-Links"

// MaxOtherLinks is how many other submissions one comparison may choose from.
const MaxOtherLinks = 12

// PrivateLink is what opens a submission. A maintainer's has no Token.
type PrivateLink struct{ ID, Token string }

func (p PrivateLink) String() string {
	return Link{Path: SubmissionPath(p.ID)}.With(Token, p.Token).String()
}

// privateComparison matches the only paths that keep OtherLinks. Anywhere else, its tokens could stray onto a cached
// page.
var privateComparison = regexp.MustCompile(`^(` + API + `)?/submissions/[^/]+/compare(\.csv|\.json)?$`)

// ParsePrivateLinks reads links as people paste them: to any of a submission's pages, with white space between them and
// a sentence's punctuation around them. Their hosts are not looked at. With an error it still gives those that it could
// read. The error quotes nothing, since a broken link may hold a token.
func ParsePrivateLinks(pasted string) (links []PrivateLink, err error) {
	for word := range strings.FieldsSeq(pasted) {
		word = strings.TrimRight(word, `>)]"'”’.,;:!?`+"`")
		link, ok := parsePrivateLink(word)
		switch {
		case ok && len(links) == MaxOtherLinks && !slices.Contains(links, link):
			return links, benchmark.Errorf(benchmark.Invalid,
				"a comparison takes the links of at most %d other submissions", MaxOtherLinks)
		case ok:
			// One that is pasted again counts as the last.
			links = append(slices.DeleteFunc(links, func(earlier PrivateLink) bool { return earlier == link }), link)
		case word != "":
			err = benchmark.Errorf(benchmark.Invalid,
				"something was given that is not a submission’s link. Paste the whole of the "+
					"one that its page says to keep, which ends in /submissions/ID?token=TOKEN. Public entries need no link")
		}
	}
	return links, err
}

func parsePrivateLink(word string) (link PrivateLink, ok bool) {
	_, below, _ := strings.Cut(word, SubmissionPath(""))
	address, err := url.Parse(strings.ReplaceAll(below, "&amp;", "&"))
	if err != nil {
		return link, false
	}
	link.ID, _, _ = strings.Cut(address.Path, "/")
	link.Token = address.Query().Get(string(Token))
	return link, benchmark.IsID(link.ID)
}

// WithOtherLinks replaces the link's OtherLinks.
func (l Link) WithOtherLinks(links []PrivateLink) Link {
	words := make([]string, len(links))
	for i, link := range links {
		words[i] = link.String()
	}
	return l.Respell(OtherLinks, strings.Join(words, " "))
}
