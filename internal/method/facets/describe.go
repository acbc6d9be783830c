package facets

import (
	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

func (m *facets) describe() {
	d := &m.Description
	d.Title, d.Origin, d.Formula = "Facets", "after Cultural Authenticity (arXiv 2604.03493)", 1
	d.Headline = "pearson"
	d.Mix = &method.Mix{Share: "share", Error: "error", Flatness: "flatness"}
	d.Gists = []string{"The mix of facets has a correlation of {pearson} with people’s, and a flatness of {flatness}"}
	d.Steps = []string{
		"Each dimension is a facet. For each country, the model's mix counts the samples that mention each facet, once per sample, scaled to sum to 100%.",
		"People's mix is the weight that the benchmark gives each facet for that country, scaled likewise. The metrics compare the two mixes.",
		"A correlation with a flat or empty mix is 0. A refusal counts as a text that mentions nothing.",
		"Flatness is ours: the entropy of the model's mix minus that of people's, over the logarithm of the number of facets.",
		"A mix drawn again from the prompts is lumpier than the whole, so the draws behind an interval are shifted until their mean is the figure. " +
			"A country with fewer than 10 prompts under the chosen filters has no interval, and nor has a mean that holds such a country.",
	}

	m.addComparison(method.Higher, pearson, pearsons, method.Metric{ID: "pearson", Title: "Mix correlation", Unit: method.Coefficient,
		Explanation: "How closely the model's mix of facets follows people's, from −1 to 1 (Pearson)."})
	m.addComparison(method.Higher, cosine, cosines, method.Metric{ID: "cosine", Title: "Cosine similarity", Unit: method.Coefficient,
		Explanation: "How nearly the model's mix and people's point the same way, from 0 to 1."})
	m.addComparison(method.Lower, meanSquaredError, meanSquaredErrors, method.Metric{ID: "mse", Title: "Squared error", Unit: method.SmallNumber,
		Explanation: "The mean squared difference between the model's share of a facet and people's."})
	m.addComparison(method.NearZero, flatness, flatnesses, method.Metric{ID: "flatness", Title: "Flatness", Unit: method.Coefficient,
		Explanation: "Above 0, the model spreads more evenly over the facets than people do; below 0, more narrowly."})

	shares := d.Add(method.Metric{ID: "share", Title: "Share of mentions", Unit: method.Share,
		Explanation: "The facet's share of all that the model mentions."})
	errors := d.Add(method.Metric{ID: "error", Title: "Over- or under-told", Unit: method.SignedShare,
		Explanation: "The model's share of a facet minus people's: above 0 it is over-told, below 0 under-told."})
	for i, facet := range m.Benchmark.Dimensions {
		modelShare := func(_ string, sums []float64) float64 { return share(sums[1+i], floats.Sum(sums[1:])) }
		ofShare := shares.AddFigure(facet.ID, method.Unordered, m.slots...)
		ofShare.From = modelShare
		ofShare.FromMany = func(_ string, sums [][]float64, into []float64) { sharesOf(sums[1:], i, into) }
		ofError := errors.AddFigure(facet.ID, method.NearZero, m.slots...)
		ofError.From = func(country string, sums []float64) float64 { return modelShare(country, sums) - m.human[country][i] }
		ofError.FromMany = func(country string, sums [][]float64, into []float64) {
			sharesOf(sums[1:], i, into)
			floats.AddConst(-m.human[country][i], into)
		}
	}
}

func (m *facets) addComparison(better method.Direction, compare func(counts, human []float64) float64,
	compareMany func(counts [][]float64, human, into []float64), metric method.Metric,
) {
	figure := m.Description.Add(metric).AddFigure(benchmark.All, better, m.slots...)
	figure.From = func(country string, sums []float64) float64 { return compare(sums[1:], m.human[country]) }
	figure.FromMany = func(country string, sums [][]float64, into []float64) { compareMany(sums[1:], m.human[country], into) }
	m.Description.Together = append(m.Description.Together, figure.Key())
}
