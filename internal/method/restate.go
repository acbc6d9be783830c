package method

import "cultureboard/internal/benchmark"

// Restatable is a Suppliable method that can take Supply's evidence whatever matcher the benchmark names. That lets an
// archive reproduce figures that an earlier release's matcher has made.
type Restatable interface {
	Suppliable
	// Restated is the benchmark with a protocol that accepts the evidence which Supply writes.
	Restated() *benchmark.Benchmark
}
