package catalog

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// ReferenceCounts is a prompt's references in one dimension, and which entries got them.
type ReferenceCounts struct {
	Dimension benchmark.Dimension
	// References is the list as it was scored. Its marks are those of one sample, and mean nothing here.
	References method.WordList
	// Matched counts, by a reference's text and then per entry, the samples that match it.
	Matched map[string][]int
}

// CountReferences takes each entry's samples of one prompt, with their findings. It is nil where the method marks no
// words, or there is no sample.
func CountReferences(frame *board.Frame, samples [][]Sample) ([]*ReferenceCounts, error) {
	var all []*ReferenceCounts
	for e := range samples {
		for _, sample := range samples[e] {
			marked, err := sample.Marks(frame)
			if err != nil {
				return nil, err
			}
			for _, marks := range marked {
				counts := lists.Find(all, func(c *ReferenceCounts) bool { return c.Dimension.ID == marks.Dimension.ID })
				if counts == nil {
					counts = &ReferenceCounts{Dimension: marks.Dimension, References: marks.References, Matched: map[string][]int{}}
					all = append(all, counts)
				}
				counts.add(marks.References, e, len(samples))
			}
		}
	}
	return all, nil
}

func (c *ReferenceCounts) add(references method.WordList, entry, entries int) {
	for _, word := range references.Words {
		if c.Matched[word.Text] == nil {
			c.Matched[word.Text] = make([]int, entries)
		}
		if word.Mark == method.Matched {
			c.Matched[word.Text][entry]++
		}
	}
}
