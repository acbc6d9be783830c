package validity

import (
	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
)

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
