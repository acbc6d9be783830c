package summary

import (
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Comparison says which of two entries does better, if the paired interval shows it and both are of the same countries.
func Comparison(b *board.Board, comparison *board.Comparison) string {
	d, ahead, behind := comparison.Overall, comparison.A.Name(), comparison.B.Name()
	c := claim{board: b, figure: d.Figure, filter: d.Filter, isMean: true}
	switch {
	case !d.A.Exists && !d.B.Exists:
		return c.saying("Neither " + ahead + " nor " + behind + " has a figure").String()
	case !d.A.Exists:
		return c.saying(ahead + " has no figure to set against " + behind + "’s").String()
	case !d.B.Exists:
		return c.saying(behind + " has no figure to set against " + ahead + "’s").String()
	case !d.LikeForLike():
		c.but = "though their means are of different countries"
		return c.saying(ahead + " against " + behind).String()
	}
	c.countries, c.prompts = d.CountriesA, d.Difference.Prompts
	switch {
	case !d.Difference.Decides() || d.Figure.Better == method.Unordered || d.Figure.Better == method.NearZero:
		return c.saying(ahead + " against " + behind).String()
	case d.Difference.Sign() == 0:
		return c.saying(ahead + " and " + behind + " are too close to call").String()
	case d.Figure.Better.Merit(d.Difference.Value) < 0:
		ahead, behind = behind, ahead
	}
	words := " does better than "
	if !Judges(d.Figure) {
		words = " scores lower than "
	}
	return c.saying(ahead + words + behind + " by " + Points(d.Unit(), d.Difference.Value)).String()
}

// SharedPrompts stands in for the list of prompts on which two entries differ, where that is empty.
func SharedPrompts(comparison *board.Comparison) string {
	if comparison.Shared == 0 {
		return "There is no prompt here on which both have a figure."
	}
	return "They have the same figure on the " + text.Count(comparison.Shared, "prompt") + " on which both have one."
}
