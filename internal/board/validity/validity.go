// Package validity asks whether a benchmark's metrics are any good: against people, against other metrics, and
// whether the people agree among themselves.
package validity

import (
	"context"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Name is what an Analysis is stored under. It changes whenever the same board would come to another Analysis.
const Name = "validity/4"

// Analysis is all that is known of one revision's validity. It is stored as JSON under its fields' names.
type Analysis struct {
	// Correlations is empty where no sample has a human judgement.
	Correlations []Correlation
	Orders       []Order
	Agreements   []Agreement
	Errors       Errors
	Distances    []Distance
	// OneSided is what FindOneSided gives.
	OneSided []OneSided
}

// Yardstick is something by which samples and entries can be put in order.
type Yardstick struct {
	Kind Kind
	// Key names one of our figures, and External another metric.
	Key      method.Key
	External string
}

// Kind is where a Yardstick comes from.
type Kind string

// The kinds of Yardstick.
const (
	Ours     Kind = "metric"
	External Kind = "external"
	People   Kind = "human"
)

// BlockReader reads the measures of an entry's samples.
type BlockReader func(ctx context.Context, entry *board.Entry) ([]scoring.Block, error)

// observation is a sample's value on one yardstick, and people's.
type observation struct {
	prompt       int
	value, human float64
}

// countryMean is an entry's figure, and how many countries it is over.
type countryMean struct {
	value     float64
	countries int
}

// study gathers a board's samples an entry at a time, keeping only the numbers.
type study struct {
	*board.Board
	observations map[Yardstick][]observation
	// means holds each entry's figure on the yardsticks that have no tally.
	means map[Yardstick]map[string]countryMean
	// units holds, per dimension and country, the judgements of each sample that got two or more.
	units map[string]map[string][][]float64
}

// Analyse works out a board's Analysis.
func Analyse(ctx context.Context, b *board.Board, read BlockReader) (*Analysis, error) {
	s := &study{Board: b, observations: map[Yardstick][]observation{},
		means: map[Yardstick]map[string]countryMean{}, units: map[string]map[string][][]float64{}}
	for _, entry := range b.Scored {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		blocks, err := read(ctx, entry)
		if err != nil {
			return nil, err
		}
		if err := s.addEntry(entry, blocks); err != nil {
			return nil, err
		}
	}
	correlations, err := s.correlations(ctx)
	if err != nil {
		return nil, err
	}
	return &Analysis{Correlations: correlations, Orders: s.orders(), Agreements: s.agreements(),
		Errors: errorsOf(b), Distances: distances(b)}, nil
}

func (s *study) addEntry(entry *board.Entry, blocks []scoring.Block) error {
	slices.SortFunc(blocks, func(a, b scoring.Block) int { return text.Compare(a.Prompt, b.Prompt) })
	promptMeans := map[Yardstick]map[string][]float64{}
	for _, block := range blocks {
		measures, err := block.ReadMeasures()
		if err != nil {
			return err
		}
		prompt, _ := s.Benchmark.PromptIndex(block.Prompt)
		country, values := s.Benchmark.Prompts[prompt].Country, map[Yardstick][]float64{}
		for _, measure := range measures {
			s.addSample(prompt, measure)
			if measure.Human != nil && !s.ByPeople {
				values[Yardstick{Kind: People}] = append(values[Yardstick{Kind: People}], *measure.Human)
			}
			for name, value := range measure.External {
				external := Yardstick{Kind: External, External: name}
				values[external] = append(values[external], value)
			}
		}
		for yardstick, ofSamples := range values {
			addTo(promptMeans, yardstick, country, stat.Mean(ofSamples, nil))
		}
	}
	for yardstick, byCountry := range promptMeans {
		s.addMean(entry, yardstick, byCountry)
	}
	return nil
}

func addTo[Outer comparable, Value any](lists map[Outer]map[string][]Value, outer Outer, inner string, value Value) {
	if lists[outer] == nil {
		lists[outer] = map[string][]Value{}
	}
	lists[outer][inner] = append(lists[outer][inner], value)
}

// addMean goes from prompts to countries to one figure, as the board does.
func (s *study) addMean(entry *board.Entry, yardstick Yardstick, byCountry map[string][]float64) {
	var countries []float64
	for _, code := range slices.Sorted(maps.Keys(byCountry)) {
		if !s.Country(code).Thin {
			countries = append(countries, stat.Mean(byCountry[code], nil))
		}
	}
	if len(countries) == 0 {
		return
	}
	if s.means[yardstick] == nil {
		s.means[yardstick] = map[string]countryMean{}
	}
	s.means[yardstick][entry.ID] = countryMean{stat.Mean(countries, nil), len(countries)}
}

func (s *study) addSample(prompt int, measure scoring.Measure) {
	for dimension, judgements := range measure.Judgements {
		if len(judgements) >= 2 {
			addTo(s.units, dimension, s.Benchmark.Prompts[prompt].Country, judgements)
		}
	}
	human, judged := s.humanOf(measure)
	if !judged {
		return
	}
	observe := func(yardstick Yardstick, value float64) {
		s.observations[yardstick] = append(s.observations[yardstick], observation{prompt, value, human})
	}
	for _, key := range s.Together {
		// Where the headline is people's own rating, the overall figures are made from it and would only agree with themselves.
		if value, ok := measure.Figures[scoring.FigureName(key)]; ok && (!s.ByPeople || key.Dimension != benchmark.All) {
			observe(Yardstick{Kind: Ours, Key: key}, value)
		}
	}
	for name, value := range measure.External {
		observe(Yardstick{Kind: External, External: name}, value)
	}
}

func (s *study) humanOf(measure scoring.Measure) (human float64, judged bool) {
	if s.ByPeople {
		human, judged = measure.Figures[scoring.FigureName(method.Overall(s.Headline))]
	} else if measure.Human != nil {
		human, judged = *measure.Human, true
	}
	return human, judged
}

// yardsticks lists the headline, our other figures, people and the external metrics, in that order.
func (s *study) yardsticks() []Yardstick {
	headline := s.DefaultFigure("").Key()
	yardsticks := []Yardstick{{Kind: Ours, Key: headline}}
	for _, key := range s.Together {
		if key != headline {
			yardsticks = append(yardsticks, Yardstick{Kind: Ours, Key: key})
		}
	}
	var external []string
	for yardstick := range s.means {
		if yardstick.Kind == External {
			external = append(external, yardstick.External)
		}
	}
	yardsticks = append(yardsticks, Yardstick{Kind: People})
	for _, name := range slices.SortedFunc(slices.Values(external), text.Compare) {
		yardsticks = append(yardsticks, Yardstick{Kind: External, External: name})
	}
	return yardsticks
}

// Better is the yardstick's direction. Of an external metric or a human judgement, more is taken to be better.
func (y Yardstick) Better(b *board.Board) method.Direction {
	if y.Kind == Ours {
		return b.Figure(y.Key).Better
	}
	return method.Higher
}
