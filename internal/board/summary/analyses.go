package summary

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// OverviewHeading fills in the first of the method's sentences for which the overview has every figure.
func OverviewHeading(t *board.Table, o board.Overview) string {
	var pairs []string
	for i, figure := range o.Figures {
		if value := o.Overall.Values[i]; value.Exists && figure.Dimension == benchmark.All {
			pairs = append(pairs, "{"+figure.Metric.ID+"}", Value(figure.Metric.Unit, value))
		}
	}
	c := claimOn(t)
	c.figure, c.isMean, c.chosenAs = nil, true, ", in %s’s samples"
	if scored := t.Scored(); len(scored) > 0 {
		for _, template := range t.Board.Gists {
			if sentence := strings.NewReplacer(pairs...).Replace(template); !strings.Contains(sentence, "{") {
				c.countries, c.prompts = t.Counted(scored[0]), scored[0].All.Prompts
				if len(o.Averaged) > 1 {
					sentence += ", as a mean of " + Spelled(len(o.Averaged)) + " entries"
				} else {
					c.chosen = o.Averaged[0]
				}
				return c.saying(sentence).String()
			}
		}
	}
	if heading, found := hardest(t); found {
		return heading
	}
	c.chosenAs = " for %s"
	return c.saying("Every metric side by side").String()
}

// Averaged says whose figures stand for a table as a whole.
func Averaged(entries []*board.Entry) string {
	if len(entries) == 1 {
		return entries[0].Name()
	}
	return "The mean of " + Spelled(len(entries)) + " entries"
}

// MixHeading names what every entry clearly over-tells and under-tells, as far as they agree.
func MixHeading(t *board.Table, mix *board.Mix) string {
	c := claimOn(t)
	c.figure, c.isMean = nil, true
	if mix == nil {
		return c.saying("No mixes to compare").String()
	}
	var told []string
	for _, way := range []struct {
		sign int
		verb string
	}{{1, "over-tell"}, {-1, "under-tell"}} {
		if part := mix.ToldByAll(way.sign); part != nil {
			told = append(told, verb(way.verb, mix.All)+" “"+part.Name(t.Board.Benchmark)+"”")
		}
	}
	c.countries, c.prompts = t.Counted(mix.All[0]), mix.All[0].All.Prompts
	if len(told) == 0 {
		return c.saying("The mix of facets beside people’s").String()
	}
	if len(c.countries) > 1 {
		c.but = "on average"
	}
	return c.about(mix.All, mix.All, text.Join(told)).String()
}

// YardstickName names a yardstick for a heading or a table.
func YardstickName(b *board.Board, y validity.Yardstick) string {
	switch y.Kind {
	case validity.Ours:
		return FigureName(b.Benchmark, b.Figure(y.Key))
	case validity.People:
		return "People’s judgement"
	}
	return y.External
}

func yardstickInSentence(b *board.Board, y validity.Yardstick) string {
	if y.Kind == validity.External {
		return y.External
	}
	return text.Lower(YardstickName(b, y))
}

// Inversion says which entry two yardsticks put at opposite ends.
func Inversion(b *board.Board, inversion validity.Inversion) string {
	return b.Entry(inversion.Entry).Name() + " comes first on " + yardstickInSentence(b, inversion.First) +
		" and last on " + yardstickInSentence(b, inversion.Last)
}

// ValidityQuestion heads the validity page where there is no finding to put there.
const ValidityQuestion = "Is the metric any good?"

// ValidityHeading says how the headline does against people, or else how far the people agree.
func ValidityHeading(b *board.Board, analysis *validity.Analysis) string {
	if analysis == nil || len(b.Scored) == 0 {
		return ValidityQuestion
	}
	headline := b.DefaultFigure("")
	correlation := analysis.Correlation(validity.Yardstick{Kind: validity.Ours, Key: headline.Key()}, benchmark.All).Spearman
	name, size := FigureName(b.Benchmark, headline), Value(method.Coefficient, correlation)
	alpha := analysis.Agreement(headline.SameAs, benchmark.All).Alpha
	switch agreement := headline.Better.Merit(float64(correlation.Sign())); {
	case agreement > 0:
		return name + " follows people’s judgement, with a rank correlation of " + size
	case agreement < 0:
		return name + " runs against people’s judgement, with a rank correlation of " + size
	case correlation.HasInterval:
		return name + " shows no clear link with people’s judgement"
	case slices.ContainsFunc(analysis.OneSided, func(found validity.OneSided) bool { return !found.IsQuestion() && !found.Passes() }):
		return "A judge here gives mostly one answer, so read the scores with care"
	case alpha.Exists:
		return "Raters’ agreement on “" + b.Benchmark.DimensionName(headline.SameAs) + "” is " +
			Value(method.Coefficient, alpha) + ", where 1 is perfect and 0 is chance"
	}
	return ValidityQuestion
}
