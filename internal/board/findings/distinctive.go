package findings

import (
	"math"

	"cultureboard/internal/board"
)

// Contrast is how much commoner a finding is here than elsewhere.
type Contrast struct {
	// Country is where "here" is, in a list that no filter narrows.
	Country *board.Country
	// Here and Elsewhere are shares of all samples that could have a finding of the kind.
	Here, Elsewhere board.Estimate
	// SamplesHere is what Here is a share of.
	SamplesHere int
	// Z is the weighted log-odds: the difference in standard errors.
	Z float64
}

// priorSamples is how many samples' worth of the whole board's rate each side starts from.
// It keeps something seen once or twice from heading the list.
const priorSamples = 50

// logOdds is the z-score of a log-odds ratio under an informative prior (Monroe, Colaresi and Quinn, 2008).
// The counts are of samples with the finding and of all samples, here and on the whole board.
func logOdds(here, samplesHere, total, samples int32) float64 {
	rate := float64(total) / float64(samples)
	if samplesHere == samples || rate >= 1 {
		return 0
	}
	a, b := float64(here)+priorSamples*rate, float64(samplesHere-here)+priorSamples*(1-rate)
	c, d := float64(total-here)+priorSamples*rate, float64(samples-samplesHere-total+here)+priorSamples*(1-rate)
	return math.Log(a*d/(b*c)) / math.Sqrt(1/a+1/b+1/c+1/d)
}

func contrastOf(here, samplesHere, total, samples int32) *Contrast {
	return &Contrast{
		Here: Frequency{int(here), int(samplesHere)}.Rate(), Elsewhere: Frequency{int(total - here), int(samples - samplesHere)}.Rate(),
		SamplesHere: int(samplesHere), Z: logOdds(here, samplesHere, total, samples),
	}
}

type contraster interface {
	score(id uint32) float64
	contrast(id uint32) *Contrast
}

func (g *grouping) contraster(s selection, counts []int32) contraster {
	if g.isEverything(s) {
		return g.countries()
	}
	return selectionContrast{g, counts, g.eligible(s), g.eligible(g.selection(Filter{}))}
}

// eligible counts a selection's samples per kind, whatever their prompts allow.
func (x *Index) eligible(s selection) []int32 {
	samples := make([]int32, len(x.board.Kinds))
	for kind := range samples {
		for _, e := range s.entries {
			for _, prompt := range s.prompts {
				samples[kind] += x.entries[e].eligible[kind][prompt]
			}
		}
	}
	return samples
}

// selectionContrast sets the filtered samples against all the others.
type selectionContrast struct {
	g                            *grouping
	counts, samplesHere, samples []int32
}

func (s selectionContrast) score(id uint32) float64 {
	kind := s.g.kindOf(s.g.findings[id].class)
	return logOdds(s.counts[id], s.samplesHere[kind], s.g.totals[id], s.samples[kind])
}

func (s selectionContrast) contrast(id uint32) *Contrast {
	kind := s.g.kindOf(s.g.findings[id].class)
	return contrastOf(s.counts[id], s.samplesHere[kind], s.g.totals[id], s.samples[kind])
}

// countryContrast is for a list with no elsewhere: each finding stands for the country that it most sets apart.
type countryContrast struct {
	g       *grouping
	samples []int32
	// samplesIn follows the board's countries.
	samplesIn [][]int32
	best      []countryCount
}

type countryCount struct {
	z       float32
	country int32
	samples int32
}

func (g *grouping) byCountry() countryContrast {
	samples := g.eligible(g.selection(Filter{}))
	c := countryContrast{g: g, samples: samples, best: make([]countryCount, len(g.findings))}
	counts := make([]int32, len(g.findings))
	var seen []uint32
	for at, country := range g.board.Countries {
		s := g.selection(Filter{Filter: board.Filter{Country: country.Code}})
		c.samplesIn = append(c.samplesIn, g.eligible(s))
		seen = seen[:0]
		for _, entry := range g.entries {
			for _, prompt := range s.prompts {
				for _, p := range entry.postings[prompt] {
					id := g.head(p.id())
					if counts[id] == 0 && g.samples(p) > 0 {
						seen = append(seen, id)
					}
					counts[id] += g.samples(p)
				}
			}
		}
		for _, id := range seen {
			kind, here := g.kindOf(g.findings[id].class), counts[id]
			counts[id] = 0
			// Some country always has at least its share, so those with less need no logarithm.
			if int64(here)*int64(samples[kind]) < int64(g.totals[id])*int64(c.samplesIn[at][kind]) {
				continue
			}
			z := float32(logOdds(here, c.samplesIn[at][kind], g.totals[id], samples[kind]))
			if c.best[id].samples == 0 || z > c.best[id].z {
				c.best[id] = countryCount{z, int32(at), here}
			}
		}
	}
	return c
}

func (c countryContrast) score(id uint32) float64 { return float64(c.best[id].z) }

func (c countryContrast) contrast(id uint32) *Contrast {
	kind, best := c.g.kindOf(c.g.findings[id].class), c.best[id]
	contrast := contrastOf(best.samples, c.samplesIn[best.country][kind], c.g.totals[id], c.samples[kind])
	contrast.Country = c.g.board.Countries[best.country]
	return contrast
}
