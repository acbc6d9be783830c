package stats

import (
	"encoding/binary"
	"math"
)

// SumWhole adds up some items' values in every draw, if they are whole numbers so small that each sum fits in a byte, and
// reports whether they were. Counts of samples mostly are, and then one addition serves eight draws.
func (r *Resample) SumWhole(values []float64, items []int, into []float64) bool {
	const perWord, maxWords = 8, 128
	if r.draws%perWord != 0 || r.draws > perWord*maxWords {
		return false
	}
	highest := float64(math.MaxUint8 / max(r.Taken, 1))
	for _, item := range items {
		if value := values[item]; value < 0 || value > highest || value != math.Trunc(value) {
			return false
		}
	}
	var room [maxWords]uint64
	sums := room[:r.draws/perWord]
	for i, item := range items {
		if value := uint64(values[item]); value > 0 {
			counts := r.Counts(i)
			for word := range sums {
				sums[word] += value * binary.LittleEndian.Uint64(counts[word*perWord:word*perWord+perWord])
			}
		}
	}
	for word, sum := range sums {
		*(*[perWord]float64)(into[word*perWord:]) = [perWord]float64{
			ofByte[uint8(sum)], ofByte[uint8(sum>>8)], ofByte[uint8(sum>>16)], ofByte[uint8(sum>>24)],
			ofByte[uint8(sum>>32)], ofByte[uint8(sum>>40)], ofByte[uint8(sum>>48)], ofByte[uint8(sum>>56)],
		}
	}
	return true
}

// ofByte is quicker than converting.
var ofByte = func() (values [math.MaxUint8 + 1]float64) {
	for n := range values {
		values[n] = float64(n)
	}
	return values
}()
