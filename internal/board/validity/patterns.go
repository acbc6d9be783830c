package validity

import (
	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
)

// SharedError is how alike two entries' errors are, over all countries and dimensions.
type SharedError struct {
	A, B    string
	Cells   int
	Pearson board.Estimate
}

func sharedErrors(b *board.Board) []SharedError {
	if b.Mix == nil {
		return nil
	}
	var columns [][]board.Result
	for _, figure := range b.Metric(b.Mix.Error).Figures {
		columns = append(columns, b.Column(b.Scored, figure, board.Filter{}, board.NoIntervals))
	}
	var shared []SharedError
	for i, a := range b.Scored {
		for j := i + 1; j < len(b.Scored); j++ {
			var x, y []float64
			for _, column := range columns {
				for _, country := range b.Countries {
					if ofA, ofB := column[i].Countries[country.Code], column[j].Countries[country.Code]; ofA.Exists && ofB.Exists {
						x = append(x, ofA.Value)
						y = append(y, ofB.Value)
					}
				}
			}
			shared = append(shared, SharedError{A: a.ID, B: b.Scored[j].ID, Cells: len(x), Pearson: board.Point(stats.Pearson(x, y))})
		}
	}
	return shared
}

// SharedError finds two entries' correlation, in either order.
func (a *Analysis) SharedError(one, other string) board.Estimate {
	for _, shared := range a.SharedErrors {
		if shared.A == one && shared.B == other || shared.A == other && shared.B == one {
			return shared.Pearson
		}
	}
	return board.Estimate{}
}

// Distance is an entry's headline against the countries' cultural distance.
type Distance struct {
	Entry   string
	Points  []DistancePoint
	Pearson board.Estimate
}

// DistancePoint is one country in a Distance.
type DistancePoint struct {
	Country         string
	Distance, Value float64
}

func distances(b *board.Board) []Distance {
	var all []Distance
	for i, result := range b.Column(b.Scored, b.DefaultFigure(""), board.Filter{}, board.NoIntervals) {
		of := Distance{Entry: b.Scored[i].ID}
		var x, y []float64
		for _, country := range b.Countries {
			distance, estimate := b.Benchmark.Countries[country.Code].Distance, result.Countries[country.Code]
			if distance != nil && estimate.Exists && !country.Thin {
				of.Points = append(of.Points, DistancePoint{country.Code, *distance, estimate.Value})
				x = append(x, *distance)
				y = append(y, estimate.Value)
			}
		}
		if len(x) > 0 {
			of.Pearson = board.Point(stats.Pearson(x, y))
			all = append(all, of)
		}
	}
	return all
}
