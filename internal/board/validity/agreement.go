package validity

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
)

// Agreement is how far raters agree on one scale: Krippendorff's α for interval data.
type Agreement struct {
	Dimension string
	// Scope is "all" or a country.
	Scope string
	// Samples counts those that two or more people rated.
	Samples int
	Alpha   board.Estimate
}

func (s *study) agreements() []Agreement {
	var agreements []Agreement
	for _, dimension := range s.Benchmark.DimensionIDs() {
		add := func(scope string, units [][]float64) {
			if len(units) > 0 {
				agreements = append(agreements, Agreement{dimension, scope, len(units), board.Point(stats.KrippendorffAlpha(units))})
			}
		}
		var everywhere [][]float64
		for _, country := range s.Countries {
			everywhere = append(everywhere, s.units[dimension][country.Code]...)
		}
		add(benchmark.All, everywhere)
		for _, country := range s.Countries {
			add(country.Code, s.units[dimension][country.Code])
		}
	}
	return agreements
}

// Agreement finds the agreement on a scale in a scope; it is the zero Agreement where there is none.
func (a *Analysis) Agreement(dimension, scope string) Agreement {
	for _, agreement := range a.Agreements {
		if agreement.Dimension == dimension && agreement.Scope == scope {
			return agreement
		}
	}
	return Agreement{}
}
