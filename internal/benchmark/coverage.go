package benchmark

import "math"

// PromptsForRank is how many prompts an entry must cover for a rank.
func (b *Benchmark) PromptsForRank() int {
	// 0.07 × 100 comes out a little over 7, and must not be rounded up to 8.
	const slack = 1e-9
	return int(math.Ceil(b.Protocol.RequiredCoverage()*float64(len(b.Prompts)) - slack))
}
