package method

import "cultureboard/internal/benchmark"

// Thresholded is a Method whose figures hang on how alike two things must be to count as the same. Its findings keep
// that likeness, so it can say with no Tools what another threshold would have given.
type Thresholded interface {
	// Thresholds gives the benchmark's own, and some to try, from the loosest and with its own among them.
	// There are none to try where the benchmark matches without a threshold.
	Thresholds() (own float64, tried []float64)
	// Retally is a prompt's tally at each of some thresholds, from its tally as it was scored and each sample's findings.
	Retally(prompt *benchmark.Prompt, scored Tally, findings [][]benchmark.Finding, thresholds []float64) []Tally
}
