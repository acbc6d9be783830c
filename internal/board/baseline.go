package board

import (
	"cmp"
	"slices"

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

// negligible is a difference that comes of rounding alone.
const negligible = 1e-9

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

func (b *Board) baselineWith(query Query, intervals Intervals) *Baseline {
	if b.Benchmark.Protocol.Chance != nil && b.isHeadline(query.Figure) {
		if len(b.Benchmark.Prompts) > 0 && len(b.Prompts(query.Filter)) == 0 {
			return nil
		}
		// The benchmark states one number, which says nothing of a gap.
		return &Baseline{Result: Result{All: Point(*b.Benchmark.Protocol.Chance)}, Description: guessing}
	}
	scored := b.baseline()
	if scored.entry == nil || b.ScoredOtherwise() {
		return nil
	}
	result := b.Column([]*Entry{scored.entry}, query.Figure, query.Filter, intervals)[0]
	if !result.All.Exists {
		return nil
	}
	// An answer that earns the same on each of a country's prompts has no spread to show.
	for _, estimate := range []*Estimate{&result.All, &result.North, &result.South, &result.Gap} {
		if estimate.High-estimate.Low < negligible {
			estimate.HasInterval, estimate.Low, estimate.High = false, 0, 0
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

// BaselineAnswer says how the method's baseline is made and what it answers, or why there is none.
func (f *Frame) BaselineAnswer() method.Baseline { return f.baseline().Baseline }

// Baseline is the board's, unless the table is narrowed to an entry without a rank, whose figures may be of other prompts.
func (t *Table) Baseline() *Baseline {
	if t.Chosen != nil && len(t.Unranked) > 0 {
		return nil
	}
	return t.Board.Baseline(t.Query)
}

// BaselineRow is the baseline in each of a table's columns.
type BaselineRow struct {
	Baseline
	// Dimensions follows the table's Dimensions, and Beside its Beside.
	Dimensions []Result
	Beside     Result
	figure     *method.Figure
}

// BaselineRow is nil where the table's own figure has no baseline.
func (t *Table) BaselineRow() *BaselineRow {
	baseline := t.Baseline()
	if baseline == nil {
		return nil
	}
	// One row must not mix what guessing earns with what the method's answer does.
	sameAnswerIn := func(figure *method.Figure) Result {
		if other := t.Board.baselineWith(t.WithFigure(figure), NoIntervals); other != nil && other.Description == baseline.Description {
			return other.Result
		}
		return Result{}
	}
	row := &BaselineRow{Baseline: *baseline, Dimensions: lists.Map(t.Dimensions, sameAnswerIn), figure: t.Figure}
	if t.Beside != nil {
		row.Beside = sameAnswerIn(t.Beside)
	}
	return row
}

// Shortfall is how an entry fails to beat the baseline.
type Shortfall int

// The shortfalls. NoShortfall is also the answer where the two cannot be compared, so it does not say that the entry is ahead.
const (
	NoShortfall Shortfall = iota
	// NotClearlyBetter is a better figure that is ahead in too few draws, by the rule for ranks.
	NotClearlyBetter
	NoBetter
)

// Shortfall holds an entry's row against the baseline. An entry without a rank may be of other prompts, and is left alone.
func (b *BaselineRow) Shortfall(row *Row) Shortfall {
	if b == nil || row.Rank == 0 || b.isUnbeatable() {
		return NoShortfall
	}
	better := b.figure.Better
	if CompareMerit(better, row.All, b.All) >= 0 {
		return NoBetter
	}
	ofBaseline := b.merits(better)
	if len(ofBaseline.draws) == 0 {
		merit := better.Merit(b.All.Value)
		ofBaseline = merits{slices.Repeat([]float64{merit}, Draws), merit, merit}
	}
	if row.All.Decides() && !surelyAhead(row.merits(better), ofBaseline) {
		return NotClearlyBetter
	}
	return NoShortfall
}

// isUnbeatable reports whether the baseline has the best figure that there is, as an answer that is never silent has for silence.
func (b *BaselineRow) isUnbeatable() bool {
	better, unit := b.figure.Better, b.figure.Metric.Unit
	best := max(better.Merit(unit.Low), better.Merit(0), better.Merit(unit.High))
	return better.Merit(b.All.Value) > best-negligible
}
