package summary

import (
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Quoted sets a user's text in a sentence: in quotes, cut if it is long, and isolated so that right-to-left text
// cannot reorder the words around it.
func Quoted(s string) string {
	const maxLength = 90
	if letters := []rune(s); len(letters) > maxLength {
		s = string(letters[:maxLength]) + "…"
	}
	if text.HasRightToLeft(s) {
		s = "\u2068" + s + "\u2069"
	}
	return "“" + s + "”"
}

// Rate writes how often a finding occurs, and never rounds a rare one to zero.
func Rate(rate board.Estimate) string {
	if rate.Exists && rate.Value > 0 && rate.Value < 0.0005 {
		return "<0.1%"
	}
	return Value(method.Share, rate)
}

// Listing heads a list of findings or comments with what it holds, and all that narrows it.
func Listing(b *board.Board, what string, filter findings.Filter) string {
	if filter.Search != "" {
		what += " that mention " + Quoted(filter.Search)
	}
	return claimOnFindings(b, filter).saying(what).String()
}

// Failures heads a list of findings with its first, which it must have.
func Failures(b *board.Board, rows []findings.Row, order findings.Order, filter findings.Filter) string {
	c := claimOnFindings(b, filter)
	first := rows[0]
	is := Quoted(first.Text)
	if c.kind == nil {
		is += " (" + text.Lower(first.Kind.Title) + ")"
	}
	// Below about three standard errors, the first of thousands of findings may well be chance.
	const clear = 3
	switch {
	case order == findings.ByRate:
		c.says = "The highest rates of failures"
	case order == findings.Distinctive && first.Contrast.Z < clear:
		c.says = "Nothing clearly stands out among failures"
	case order == findings.Distinctive:
		if country := first.Contrast.Country; country != nil {
			c.filter = c.filter.InCountry(country.Code)
		}
		c.says = is + " stands out most among failures"
	case len(rows) > 1 && rows[1].Samples == first.Samples:
		c.says = "The commonest failures"
	default:
		c.says = is + " is the commonest failure"
	}
	return c.String()
}

// Finding says how often one finding occurs.
func Finding(b *board.Board, finding findings.Finding, frequency findings.Frequency, filter findings.Filter) string {
	c := claimOnFindings(b, filter)
	c.kind, c.dimension, c.chosenAs = nil, "", " from %s" // a finding has but one kind and one dimension
	return c.saying(Quoted(finding.Text) + " is " + text.Lower(finding.Kind.Title) + " in " + text.Number(frequency.Samples) +
		" of " + text.Count(frequency.Chances, "sample")).String()
}

// Selection heads a list of prompts or samples. The query's figure is nil unless it orders them. The entry may be nil,
// and entryAs is the format that names it, or "" for “in its samples”.
func Selection(b *board.Board, what string, query board.Query, entry *board.Entry, entryAs string) string {
	return claim{board: b, says: what, figure: query.Figure, filter: query.Filter, chosen: entry, chosenAs: entryAs}.String()
}
