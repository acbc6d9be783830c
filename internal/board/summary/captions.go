package summary

import (
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/text"
)

// FailuresCaption names a list of findings for a reader who does not see the page, and so must be told its prompt.
func FailuresCaption(b *board.Board, list findings.Listing, filter findings.Filter) string {
	what := "Failures"
	if filter.Search != "" {
		what += " that mention " + Quoted(filter.Search)
	}
	c := claimOnFindings(b, filter).saying(what)
	c.ofOnePrompt = false
	caption := c.String()
	if filter.Prompt != "" {
		caption += ", for the prompt " + Quoted(filter.Prompt)
	}
	if filter.Shared {
		caption += "; only those that every model has"
	}
	if filter.HideStaples && list.Staples.Total > 0 {
		caption += "; staples set aside"
	}
	return caption
}

// Excerpt says which rows of a list a table has, in an order such as "by rate". It has no full stop.
func Excerpt(skipped, shown, total int, order string) string {
	switch {
	case total == 0:
		return "There are none"
	case shown == 0:
		return "The list ends before this page, after " + text.Number(total)
	case total == 1:
		return "There is one"
	case shown == total:
		return "All " + text.Number(total) + ", " + order
	case skipped == 0:
		return "The first " + text.Number(shown) + " of " + text.Number(total) + ", " + order
	}
	return "Numbers " + text.Number(skipped+1) + " to " + text.Number(skipped+shown) + " of " + text.Number(total) + ", " + order
}
