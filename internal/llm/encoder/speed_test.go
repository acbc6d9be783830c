package encoder

import (
	"fmt"
	"slices"
	"testing"
)

// BenchmarkLinear times all-MiniLM-L6-v2's largest multiplication with each of this processor's kernels, and with none.
func BenchmarkLinear(b *testing.B) {
	const inputs, outputs = 384, 1536
	ones := func(count int) []float32 { return slices.Repeat([]float32{1}, count) }
	for first := range len(kernelsHere()) + 1 {
		l := newLinear(ones(inputs*outputs), ones(outputs), kernelsHere()[first:])
		name := "gonum"
		if l.kernel != nil {
			name = fmt.Sprint("width ", l.kernel.width)
		}
		b.Run(name, func(b *testing.B) {
			x, y := ones(tokensAtOnce*inputs), ones(tokensAtOnce*outputs)
			for b.Loop() {
				l.apply(y, x)
			}
		})
	}
}
