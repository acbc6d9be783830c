package dishes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cultureboard/internal/text"
)

// parseList reads a Python list of strings, such as ['salt', "bird's eye chili"].
func parseList(literal string) (items []string, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(literal), "[")
	if !ok {
		return nil, false
	}
	for rest = strings.TrimSpace(rest); rest != "]"; {
		item, after, ok := cutString(rest)
		if !ok {
			return nil, false
		}
		items = append(items, item)
		rest, ok = strings.CutPrefix(strings.TrimSpace(after), ",")
		rest = strings.TrimSpace(rest)
		if !ok && rest != "]" {
			return nil, false
		}
	}
	return items, true
}

// cutString takes a Python string off the front of text. Python's repr writes only escapes that Go has too.
func cutString(text string) (value, rest string, ok bool) {
	if text == "" || (text[0] != '\'' && text[0] != '"') {
		return "", "", false
	}
	quote := text[0]
	var unquoted strings.Builder
	for rest = text[1:]; rest != ""; {
		if rest[0] == quote {
			return unquoted.String(), rest[1:], true
		}
		char, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			break
		}
		unquoted.WriteRune(char)
		rest = tail
	}
	return "", "", false
}

// splitItems splits texts on the commas outside brackets, and drops blanks and repeats.
func splitItems(texts ...string) []string {
	var items []string
	for _, text := range texts {
		depth, start := 0, 0
		for at, char := range text {
			switch {
			case char == '(' || char == '[':
				depth++
			case char == ')' || char == ']':
				depth = max(depth-1, 0)
			case char == ',' && depth == 0:
				items = append(items, tidyItem(text[start:at]))
				start = at + 1
			}
		}
		items = append(items, tidyItem(text[start:]))
	}
	return text.Distinct(items)
}

// What belongs to the list and not to its item: a bullet, the last "and" or "or", the closing full stop.
var listDebris = regexp.MustCompile(`^[-./ ]+|^(?:and|or) |[. ]+$`)

func tidyItem(item string) string {
	const zeroWidthSpace = "\u200b"
	return listDebris.ReplaceAllString(text.CollapseSpace(strings.ReplaceAll(item, zeroWidthSpace, "")), "")
}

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
