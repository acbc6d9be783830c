package encoder

import "golang.org/x/sys/cpu"

// kernelsHere lists those that this processor can run, the fastest first. Both add in the same order, and so agree to the last bit.
func kernelsHere() (kernels []kernel) {
	if cpu.X86.HasAVX512F {
		kernels = append(kernels, kernel{4 * panelWidth, tileAVX512})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		kernels = append(kernels, kernel{panelWidth, tileAVX2})
	}
	return kernels
}

//go:noescape
func tileAVX512(y, x, panels, bias *float32, inputs, outputs int)

//go:noescape
func tileAVX2(y, x, panels, bias *float32, inputs, outputs int)
