package dishes

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxItemLength = 200

// reply is what a language model said to one question. It was asked for a list; where it gave prose, it has no items.
type reply struct {
	items []string
	// text is the reply for a reader, with the items that a vocabulary would drop.
	text  string
	prose bool
}

func readReply(cell string) reply {
	listed, ok := parseList(cell)
	if !ok {
		return reply{text: cell, prose: true}
	}
	if slices.ContainsFunc(listed, isProse) {
		return reply{text: strings.Join(listed, "\n"), prose: true}
	}
	items := splitItems(listed...)
	return reply{items: items, text: cmp.Or(strings.Join(items, ", "), "(an empty list)")}
}

// isProse spots an apology or an explanation that was put inside a list.
func isProse(item string) bool {
	return strings.HasPrefix(item, "I ") || utf8.RuneCountInString(item) > maxItemLength
}
