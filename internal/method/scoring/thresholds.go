package scoring

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// MovedName starts the name under which a Moved is stored. It changes whenever the same scoring would come to another.
const MovedName = "thresholds/1"

// Moved holds, for each threshold that is tried but the benchmark's own, the slots that then have other values.
type Moved map[float64]Tallies

// Retally works out from a scoring's Tallies, Terms and findings what other thresholds would have given.
func (s *Scoring) Retally(b *benchmark.Benchmark, layout *method.Layout, m method.Thresholded) (Moved, error) {
	own, tried := m.Thresholds()
	others := lists.Filter(tried, func(threshold float64) bool { return threshold != own })
	slots, moved := layout.Names(), Moved{}
	for _, threshold := range others {
		moved[threshold] = Tallies{}
		for _, slot := range slots {
			moved[threshold][slot] = make([]float64, len(b.Prompts))
		}
	}
	for _, block := range s.Blocks {
		samples, err := block.ReadFindings(s.Terms)
		if err != nil {
			return nil, err
		}
		at, _ := b.PromptIndex(block.Prompt)
		scored := lists.Map(slots, func(slot string) float64 { return s.Tallies.Sum(slot, []int{at}) })
		findings := lists.Map(samples, func(sample SampleFindings) []benchmark.Finding { return sample.Findings })
		for t, tally := range m.Retally(&b.Prompts[at], scored, findings, others) {
			for i, slot := range slots {
				moved[others[t]][slot][at] = tally[i]
			}
		}
	}
	for _, tallies := range moved {
		maps.DeleteFunc(tallies, func(slot string, values []float64) bool { return slices.Equal(values, s.Tallies[slot]) })
	}
	return moved, nil
}

// Keep drops all slots but some.
func (m Moved) Keep(slots []string) {
	for _, tallies := range m {
		maps.DeleteFunc(tallies, func(slot string, _ []float64) bool { return !slices.Contains(slots, slot) })
	}
}

// Size is about how many bytes it takes in memory.
func (m Moved) Size() (size int) {
	const bytesPerValue, overhead = 8, 256
	for _, tallies := range m {
		size += overhead
		for _, values := range tallies {
			size += bytesPerValue * len(values)
		}
	}
	return size
}

// Encode packs it for storage.
func (m Moved) Encode() ([]byte, error) {
	var packed bytes.Buffer
	err := gob.NewEncoder(&packed).Encode(m)
	return packed.Bytes(), err
}

// DecodeMoved reads what Encode wrote.
func DecodeMoved(packed []byte) (Moved, error) {
	var moved Moved
	err := gob.NewDecoder(bytes.NewReader(packed)).Decode(&moved)
	return moved, err
}
