package board

import (
	"cmp"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// Baseline is what knowing nothing earns under one query. It is no entry, so nothing ranks, counts or exports it as one.
type Baseline struct {
	Result
	// Description says what earns it, as a phrase that quotes none of the benchmark's texts.
	Description string
}

// guessing describes the baseline that a benchmark states as protocol.chance.
const guessing = "Guessing, as the benchmark states it"

// scoredBaseline is the method's baseline, with its tallies laid out as an entry's are. The entry is nil where there is none.
type scoredBaseline struct {
	method.Baseline
	entry *Entry
}

func (f *Frame) scoreBaseline() scoredBaseline {
	if len(f.Benchmark.Prompts) == 0 {
		return scoredBaseline{Baseline: method.Baseline{Explanation: "This version has no prompts to try an answer on."}}
	}
	baseline := f.Method.Baseline()
	if baseline.Tallies == nil {
		return scoredBaseline{Baseline: baseline}
	}
	tallies := scoring.Tallies{}
	for slot, name := range f.Layout.Names() {
		tallies[name] = lists.Map(baseline.Tallies, func(tally method.Tally) float64 { return tally[slot] })
	}
	baseline.Tallies = nil // one copy is enough to keep
	return scoredBaseline{Baseline: baseline, entry: &Entry{Tallies: tallies}}
}

// Baseline is what knowing nothing earns under a query, or nil where there is no such figure. The answer is made from all
// prompts, and a filter only chooses those on which it is scored.
func (b *Board) Baseline(query Query) *Baseline { return b.baselineWith(query, WideIntervals) }

func (f *Frame) baselineWith(query Query, intervals Intervals) *Baseline {
	if f.Benchmark.Protocol.Chance != nil && f.isHeadline(query.Figure) {
		if len(f.Benchmark.Prompts) > 0 && len(f.Prompts(query.Filter)) == 0 {
			return nil
		}
		// The benchmark states one number, which says nothing of a gap.
		return &Baseline{Result: Result{All: Point(*f.Benchmark.Protocol.Chance)}, Description: guessing}
	}
	scored := f.baseline()
	if scored.entry == nil {
		return nil
	}
	result := f.Column([]*Entry{scored.entry}, query.Figure, query.Filter, intervals)[0]
	if !result.All.Exists {
		return nil
	}
	// An answer that earns the same on each of a country's prompts has no spread to show.
	for _, estimate := range []*Estimate{&result.All, &result.North, &result.South, &result.Gap} {
		if estimate.High-estimate.Low < 1e-9 {
			*estimate = Estimate{Exists: estimate.Exists, Value: estimate.Value}
		}
	}
	return &Baseline{Result: result, Description: scored.Description}
}

// isHeadline reports whether a figure is the headline, or the one that the headline repeats.
func (f *Frame) isHeadline(figure *method.Figure) bool {
	headline := f.Figure(method.Overall(f.Headline))
	repeated := method.Key{Metric: f.Headline, Dimension: cmp.Or(headline.SameAs, headline.Dimension)}
	return figure == headline || figure.Key() == repeated
}
