package encoder

import (
	"runtime"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// A kernel works out a tile of the outputs at a time: tileRows tokens by one or more panels of panelWidth outputs.
const tileRows, panelWidth = 6, 16

// kernel is a processor's own way to multiply.
type kernel struct {
	// width is how many outputs its tile has.
	width int
	// tile sets y to bias + x·panels. Rows of x are inputs long, and those of y outputs long.
	tile func(y, x, panels, bias *float32, inputs, outputs int)
}

// linear multiplies each token's state by a matrix, and adds a bias.
type linear struct {
	inputs, outputs int
	// matrix has a row for each output. For a kernel it is cut into panels, each of which has a row for each input.
	matrix, bias []float32
	// kernel is nil where gonum does the work.
	kernel *kernel
}

// newLinear takes the first of the kernels whose tiles fit.
func newLinear(matrix, bias []float32, kernels []kernel) *linear {
	l := &linear{inputs: len(matrix) / len(bias), outputs: len(bias), matrix: matrix, bias: bias}
	at := slices.IndexFunc(kernels, func(k kernel) bool { return l.outputs%k.width == 0 })
	if at < 0 {
		return l
	}
	l.kernel, l.matrix = &kernels[at], make([]float32, len(matrix))
	for output := range l.outputs {
		panel := l.matrix[output/panelWidth*panelWidth*l.inputs:]
		for input, weight := range matrix[output*l.inputs:][:l.inputs] {
			panel[input*panelWidth+output%panelWidth] = weight
		}
	}
	return l
}

// apply needs a multiple of tileRows rows.
func (l *linear) apply(y, x []float32) {
	// A server's pages get their turn here, and need not wait until this goroutine is made to stop.
	runtime.Gosched()
	rows := len(x) / l.inputs
	if l.kernel == nil {
		for row := range slices.Chunk(y, l.outputs) {
			copy(row, l.bias)
		}
		gonum.Implementation{}.Sgemm(blas.NoTrans, blas.Trans, rows, l.outputs, l.inputs, 1, x, l.inputs, l.matrix, l.inputs, 1, y, l.outputs)
		return
	}
	for output := 0; output < l.outputs; output += l.kernel.width {
		for row := 0; row < rows; row += tileRows {
			// A kernel checks no bounds, so slicing does.
			yRows, xRows := y[row*l.outputs:(row+tileRows)*l.outputs], x[row*l.inputs:(row+tileRows)*l.inputs]
			l.kernel.tile(&yRows[output], &xRows[0], &l.matrix[output*l.inputs], &l.bias[output], l.inputs, l.outputs)
		}
	}
}
