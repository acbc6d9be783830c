package method

import "cultureboard/internal/benchmark"

// Withholding is a Method whose evidence holds free words, which must be left out where a sample is hidden.
type Withholding interface {
	// WithholdWords takes out every text that is not the benchmark's own. The evidence still comes to the same figures,
	// unless the method is Restatable: there only the evidence that Supply writes does.
	WithholdWords(sample benchmark.Sample) (benchmark.Sample, error)
}

// Rated is a Method whose evidence names the people who gave it.
type Rated interface {
	// RenameRaters replaces each rater's id, in the order of the evidence. That changes no figure if distinct ids stay distinct.
	RenameRaters(sample benchmark.Sample, rename func(id string) string) (benchmark.Sample, error)
}
