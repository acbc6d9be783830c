package ratings

import (
	"fmt"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

func (m *ratings) describe() {
	d := &m.Description
	first := m.Benchmark.Dimensions[0]
	d.Title, d.Origin, d.Formula = "Ratings", "after CulturalFrames (arXiv 2506.08835)", 1
	d.Headline, d.HasRatings = "score", true
	d.ByPeople = m.Benchmark.Protocol.JudgedBy != benchmark.AModel
	rating, raters := "People rate", "people"
	if !d.ByPeople {
		rating, raters = "A judge model rates", "the judge model"
	}
	// A scale from 0 to 1 may have steps between, as CulturalFrames' has. Only a phrase for its yes says that it has none.
	d.OfCases = first.Range() == benchmark.Scale{0, 1} && m.Benchmark.ReadsAs != ""
	d.Steps = []string{
		rating + " each sample on one or more scales. " +
			"Each scale is mapped to 0–100%, so on a yes-or-no scale the mean rating is the share of yes.",
		"Within a country the ratings are pooled: every rating counts once. A rating that omits a scale is left out of that scale.",
		fmt.Sprintf("The headline is the first scale, “%s”. A miss is a rating short of the best value on that scale.", first.Name()),
		"A refused sample has no rating, and gives no coverage.",
	}

	score := d.Add(method.Metric{ID: "score", Title: "Mean rating", Kinds: []string{tagged, flagged}, Unit: method.Share,
		Explanation: "What " + raters + " gave on average, with the scale mapped to 0–100%."})
	score.AddFigure(benchmark.All, direction(first), m.rated[0], m.sum[0]).SameAs = first.ID
	d.Add(method.Metric{ID: "miss", Title: "Miss rate", Kinds: []string{tagged, flagged}, Unit: method.Share,
		Explanation: fmt.Sprintf("The share of ratings short of the best value for “%s”.", first.Name()),
	}).AddFigure(benchmark.All, method.Lower, m.rated[0], m.misses)
	d.Gists = []string{"{miss} of ratings fall short of the best"}
	d.Together = []method.Key{method.Overall("score"), method.Overall("miss")}
	if m.Benchmark.Protocol.Expectations {
		m.describeExpectations()
	}
	for i, dimension := range m.Benchmark.Dimensions {
		figure := score.AddFigure(dimension.ID, direction(dimension), m.rated[i], m.sum[i])
		if i > 0 {
			d.Together = append(d.Together, figure.Key())
		}
	}

	d.Kinds = []method.FindingKind{
		{ID: tagged, Title: "Tagged", Explanation: "A fault that a rating records.",
			Chances: "rated samples", Needs: []string{rated}, Concerns: benchmark.AboutRemark},
		{ID: flagged, Title: "Flagged", Explanation: "A word of the prompt that a rater marked as not shown.",
			Chances: "rated samples whose prompt has the word", Needs: []string{rated}, Concerns: benchmark.AboutRemark},
	}
}

func (m *ratings) describeExpectations() {
	const overlap = "Explicit and implicit are shares of a model's misses. They overlap, and neither is better or worse."
	const gist = "Expectations are missed {miss} of the time; {explicit} of the misses are explicit and {implicit} implicit"
	d := &m.Description
	d.Add(method.Metric{ID: explicit, Title: "Explicit misses", Unit: method.Share, Caveat: overlap, Kinds: []string{tagged},
		Explanation: "Of the misses, the share that left out something the prompt asked for.",
	}).AddFigure(benchmark.All, method.Unordered, m.misses, m.explicit)
	d.Add(method.Metric{ID: implicit, Title: "Implicit misses", Unit: method.Share, Caveat: overlap, Kinds: []string{tagged},
		Explanation: "Of the misses, the share that left out something the culture takes for granted.",
	}).AddFigure(benchmark.All, method.Unordered, m.misses, m.implicit)
	d.Gists = slices.Insert(d.Gists, 0, gist)
	d.Together = append(d.Together, method.Overall(explicit), method.Overall(implicit))
	d.Steps = append(d.Steps, "Raters tag a miss as explicit (the prompt asked for it) "+
		"or implicit (the culture takes it for granted). "+overlap)
}
