package method

import "cultureboard/internal/benchmark"

// Recounted is a Method whose samples keep only their overall figures, since those in each dimension follow from the findings.
type Recounted interface {
	// SampleKeys lists the figures that a single sample can have.
	SampleKeys() []Key
	// Recount is a sample's tally in each dimension, from its findings as they were stored.
	Recount(findings []benchmark.Finding) Tally
}
