package scoring

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

// The slots that every scoring has, whatever its method.
const (
	Covered = "covered"
	Samples = "samples"
	Refused = "refused"
	// WithMedia counts the samples that have an image or a video to look at.
	WithMedia = "with_media"
	// WithComments counts the samples on which a rater wrote something. Scorings by earlier releases lack it.
	WithComments = "with_comments"
)

// Tallies holds each slot's value for every prompt of the benchmark, in the prompts' order.
// It is laid out by slot because a figure reads two or three slots of all prompts.
type Tallies map[string][]float64

func newTallies(slots []string, prompts int) Tallies {
	tallies := Tallies{}
	for _, slot := range slices.Concat(slots, []string{Covered, Samples, Refused, WithMedia, WithComments}) {
		tallies[slot] = make([]float64, prompts)
	}
	return tallies
}

func (t Tallies) set(prompt int, slots []string, samples []benchmark.Sample, result method.PromptResult) {
	for i, slot := range slots {
		t[slot][prompt] = result.Tally[i]
	}
	t[Covered][prompt], t[Samples][prompt] = method.OneIf(result.Covered), float64(len(samples))
	for _, sample := range samples {
		t[Refused][prompt] += method.OneIf(sample.Refused)
		t[WithMedia][prompt] += method.OneIf(sample.Media != "")
	}
	hasComment := func(f benchmark.Finding) bool { return f.Comment != "" }
	for _, sample := range result.Samples {
		t[WithComments][prompt] += method.OneIf(slices.ContainsFunc(sample.Findings, hasComment))
	}
}

// Sum adds a slot over some prompts. A slot that the scoring lacks is 0.
func (t Tallies) Sum(slot string, prompts []int) float64 {
	column, sum := t[slot], 0.0
	if column == nil {
		return 0
	}
	for _, prompt := range prompts {
		sum += column[prompt]
	}
	return sum
}

// Encode packs the tallies: per slot its name, its length and its values as little-endian doubles.
func (t Tallies) Encode() []byte {
	packed := []byte{}
	for _, slot := range slices.Sorted(maps.Keys(t)) {
		packed = binary.AppendUvarint(appendText(packed, slot), uint64(len(t[slot])))
		for _, value := range t[slot] {
			packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(value))
		}
	}
	return packed
}

// DecodeTallies reads what Encode wrote.
func DecodeTallies(packed []byte) (Tallies, error) {
	tallies, prompts, in := Tallies{}, 0, &cursor{rest: packed}
	for in.more() {
		slot := string(in.take(in.number()))
		values := in.take(8 * in.number())
		column := make([]float64, len(values)/8)
		for i := range column {
			column[i] = math.Float64frombits(binary.LittleEndian.Uint64(values[8*i:]))
		}
		if len(tallies) > 0 && len(column) != prompts {
			in.fail()
		}
		tallies[slot], prompts = column, len(column)
	}
	return tallies, in.err
}
