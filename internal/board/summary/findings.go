package summary

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/geo"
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

// Among ends a sentence with the samples that it is about: " in GPT-3.5’s samples for Nigeria".
func Among(entry *board.Entry, prompt *benchmark.Prompt, filter board.Filter) string {
	among := filter.Where()
	if prompt != nil {
		among = " for this prompt"
	}
	if entry != nil {
		return " in " + entry.Name() + "’s samples" + among
	}
	return among
}

// Failures heads a list of findings with its first.
func Failures(rows []findings.Row, order findings.Order, among string) string {
	if len(rows) == 0 {
		return "No failures to show" + among
	}
	first := rows[0]
	is := Quoted(first.Text) + " (" + text.Lower(first.Kind.Title) + ")"
	switch order {
	case findings.ByRate:
		return "The failures with the highest rates" + among
	case findings.Distinctive:
		// Below about three standard errors, the first of thousands of findings may well be chance.
		const clear = 3
		if first.Contrast.Z < clear {
			return "No failure clearly stands out" + among
		}
		if country := first.Contrast.Country; country != nil {
			among = " for " + geo.NameInSentence(country.Code)
		}
		return is + " stands out most" + among
	}
	if len(rows) > 1 && rows[1].Samples == first.Samples {
		return "The commonest failures" + among
	}
	return is + " is the commonest failure" + among
}

// Finding says how often one finding occurs.
func Finding(finding findings.Finding, frequency findings.Frequency, among string) string {
	return Quoted(finding.Text) + " is " + text.Lower(finding.Kind.Title) + " in " + text.Number(frequency.Samples) +
		" of " + text.Count(frequency.Chances, "sample") + among
}

// Comparison says which of two entries does better, if the paired interval shows it.
func Comparison(b *board.Board, c *board.Comparison) string {
	d := c.Overall
	subject := text.Lower(FigureName(b.Benchmark, d.Figure)) + WhereMean(b, d.Filter)
	ahead, behind := c.A.Name(), c.B.Name()
	switch {
	case !d.Difference.HasInterval || d.Figure.Better == method.Unordered || d.Figure.Better == method.NearZero:
		return ahead + " against " + behind + " on " + subject
	case d.Difference.Sign() == 0:
		return ahead + " and " + behind + " are too close to call on " + subject
	case d.Figure.Better.Merit(d.Difference.Value) < 0:
		ahead, behind = behind, ahead
	}
	return ahead + " does better than " + behind + " by " + Points(d.Figure.Metric.Unit, d.Difference.Value) + " on " + subject
}
