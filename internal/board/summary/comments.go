package summary

import (
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/text"
)

// Comments heads a list of raters' comments with their number, and all that narrows them.
func Comments(b *board.Board, total int, filter findings.Filter) string {
	says := text.Count(total, "comment") + " by raters"
	switch total {
	case 0:
		says = "No comments by raters"
	case 1:
		says = "One comment by a rater"
	}
	if filter.Search != "" {
		says += " " + agreeing(total, "mentions", "mention") + " " + Quoted(filter.Search)
	}
	// Only what narrows the samples narrows their comments.
	c := claimOnFindings(b, findings.Filter{Filter: filter.Filter, Entry: filter.Entry, Prompt: filter.Prompt})
	c.chosenAs = " on %s’s samples"
	return c.saying(says).String()
}

// NoComments says why a list of comments is empty.
func NoComments(b *board.Board, filter findings.Filter) string {
	switch {
	case b.Benchmark.Restricted:
		return "This benchmark’s data is restricted, so no comment by a rater is shown here."
	case !b.HasComments():
		return "No sample on this board came with a comment by a rater."
	case filter.Search != "":
		return "No comment holds this text under these filters. The search is for the words as they are typed, so try fewer of them, or fewer filters."
	case filter.Filter == board.Filter{} && filter.Entry == "" && filter.Prompt == "":
		return "A maintainer has hidden the comments on this board."
	}
	return "No comment passes all of these filters. The number beside each choice shows what it would find."
}
