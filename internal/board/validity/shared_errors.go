package validity

import (
	"iter"

	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/lists"
)

// Errors is how far each entry's mix lies from people's, in the order of the board's Scored. Pairs of entries are
// correlated only when they are asked for, since 300 entries make 44,850.
type Errors []EntryErrors

// EntryErrors is one entry's errors.
type EntryErrors struct {
	Entry string
	// ByCountry has, for each of the board's countries, the error in each dimension, or nothing.
	ByCountry [][]float64
}

// SharedError is how alike two entries' errors are, over all countries and dimensions.
type SharedError struct {
	A, B    string
	Cells   int
	Pearson board.Estimate
}

// errorsOf is nil where there are no two mixes to compare.
func errorsOf(b *board.Board) Errors {
	if b.Mix == nil || len(b.Scored) < 2 {
		return nil
	}
	all := lists.Map(b.Scored, func(entry *board.Entry) EntryErrors {
		return EntryErrors{entry.ID, make([][]float64, len(b.Countries))}
	})
	// The figures of a mix read the same slots, so a country has all of them or none.
	for _, figure := range b.Metric(b.Mix.Error).Figures {
		for i, result := range b.Column(b.Scored, figure, board.Filter{}, board.NoIntervals) {
			for c, country := range b.Countries {
				if estimate := result.Countries[country.Code]; estimate.Exists {
					all[i].ByCountry[c] = append(all[i].ByCountry[c], estimate.Value)
				}
			}
		}
	}
	return all
}

// against correlates the entry's errors with each of some others', in the countries that both have.
func (e EntryErrors) against(others Errors) []SharedError {
	var x, y []float64
	return lists.Map(others, func(other EntryErrors) SharedError {
		x, y = x[:0], y[:0]
		for c, own := range e.ByCountry {
			if len(own) > 0 && len(other.ByCountry[c]) > 0 {
				x, y = append(x, own...), append(y, other.ByCountry[c]...)
			}
		}
		return SharedError{A: e.Entry, B: other.Entry, Cells: len(x), Pearson: board.Point(stats.Pearson(x, y))}
	})
}

// Pairs gives every two entries once.
func (all Errors) Pairs() iter.Seq[SharedError] {
	return func(yield func(SharedError) bool) {
		for i, one := range all {
			for _, shared := range one.against(all[i+1:]) {
				if !yield(shared) {
					return
				}
			}
		}
	}
}

// SharedWith sets one entry against each in turn. Against itself it has no correlation.
func (all Errors) SharedWith(entryID string) []SharedError {
	for i, one := range all {
		if one.Entry == entryID {
			shared := one.against(all)
			shared[i].Pearson = board.Estimate{}
			return shared
		}
	}
	return nil
}

// Likeness sums up how one entry's errors go with all the others'. It is empty where there is no correlation.
type Likeness struct {
	Mean        board.Estimate
	Most, Least SharedError
}

// Likeness takes the first of several that are equally alike.
func (all Errors) Likeness(entryID string) (l Likeness) {
	var sum, count float64
	for _, shared := range all.SharedWith(entryID) {
		if !shared.Pearson.Exists {
			continue
		}
		if count == 0 || shared.Pearson.Value > l.Most.Pearson.Value {
			l.Most = shared
		}
		if count == 0 || shared.Pearson.Value < l.Least.Pearson.Value {
			l.Least = shared
		}
		sum += shared.Pearson.Value
		count++
	}
	l.Mean = board.Point(sum / count)
	return l
}
