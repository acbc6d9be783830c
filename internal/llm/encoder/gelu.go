package encoder

import (
	"math"
	"sync"
)

// The table of the normal distribution reaches so far to each side, in so many steps to a unit. Beyond it lie 0 and 1.
const normalReach, normalSteps = 8, 256

// normalTable stands in for math.Erf, which would take two fifths of the encoder's time. Between its steps it is off by
// less than a millionth.
var normalTable = sync.OnceValue(func() *[2*normalReach*normalSteps + 2]float32 {
	var table [2*normalReach*normalSteps + 2]float32
	for step := range table {
		table[step] = float32((1 + math.Erf((float64(step)/normalSteps-normalReach)/math.Sqrt2)) / 2)
	}
	return &table
})

// gelu multiplies each value by the chance that a normal one is below it.
func gelu(values []float32) {
	table := normalTable()
	for i, value := range values {
		place := (value + normalReach) * normalSteps
		switch {
		case place >= 0 && place <= 2*normalReach*normalSteps:
			step := int32(place)
			below, above := table[step], table[step+1]
			values[i] = value * (below + (place-float32(step))*(above-below))
		case place < 0:
			values[i] = 0
		}
	}
}
