package evaluate

import (
	"slices"

	"cultureboard/internal/benchmark"
)

// NeedsPhotographs reports whether scoring a benchmark's stereotypes takes Options.Real. The benchmark must have prompts.
func NeedsPhotographs(b *benchmark.Benchmark) bool {
	return listsStereotypes(b) && slices.ContainsFunc(b.Prompts, func(p benchmark.Prompt) bool { return len(p.Baseline) == 0 })
}

// UsualExtension is the commonest ending of a sample's file.
func UsualExtension(b *benchmark.Benchmark) string { return extensions[b.Modality][0] }
