package catalog

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// Picture is a sample that has an image or a video, as far as it takes to put it in order.
type Picture struct {
	Entry    *board.Entry
	Prompt   *benchmark.Prompt
	SampleID string
	// Value is the sample's own figure or, for a figure that samples do not keep, its entry's on the prompt.
	Value board.Estimate

	shuffle uint32
}

// pictured is what is cached of a sample that has media.
type pictured struct {
	id string
	// figures follows the method's Together, with NaN for one that the sample lacks.
	figures []float64
	// shuffle orders samples with equal figures. Many are equal, and in order of prompt the first pages would all be one country's.
	shuffle uint32
}

// picturedByPrompt is one scoring's samples that have media, by their prompt's id.
type picturedByPrompt map[string][]pictured

func (p picturedByPrompt) size() (bytes int) {
	const perSample, perFigure = 120, 8
	for _, samples := range p {
		bytes += len(samples) * (perSample + perFigure*len(samples[0].figures))
	}
	return bytes
}

// Pictures lists the pictures and videos that readers may see of some prompts, whose lines follow the entries.
// They come worst first, or best first, and those without the figure come last.
func (s *Snapshot) Pictures(ctx context.Context, frame *board.Frame, entries []*board.Entry, lines []board.PromptLine,
	figure *method.Figure, bestFirst bool) ([]Picture, error) {
	var pictures []Picture
	own := frame.SampleFigure(figure)
	for e, entry := range entries {
		byPrompt, err := s.pictured.Get(ctx, entry.ScoringID, func(ctx context.Context) (picturedByPrompt, error) {
			return s.readPictured(ctx, frame, entry)
		})
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			for _, sample := range byPrompt[line.Prompt.ID] {
				if s.Hidden.Has(entry.ID, line.Prompt.ID, sample.id, benchmark.ContentPart) {
					continue
				}
				picture := Picture{Entry: entry, Prompt: line.Prompt, SampleID: sample.id, Value: line.Values[e], shuffle: sample.shuffle}
				if own >= 0 {
					picture.Value = board.Point(sample.figures[own])
				}
				pictures = append(pictures, picture)
			}
		}
	}
	slices.SortFunc(pictures, func(a, b Picture) int {
		merit := board.CompareMerit(figure.Better, a.Value, b.Value)
		if !bestFirst && a.Value.Exists && b.Value.Exists {
			merit = -merit
		}
		return cmp.Or(merit, cmp.Compare(a.shuffle, b.shuffle), strings.Compare(a.Entry.ID, b.Entry.ID))
	})
	return pictures, nil
}

func (c *Catalog) readPictured(ctx context.Context, frame *board.Frame, entry *board.Entry) (picturedByPrompt, error) {
	byPrompt := picturedByPrompt{}
	if !entry.HasMedia() {
		return byPrompt, nil
	}
	blocks, err := c.Measures(ctx, entry)
	if err != nil {
		return nil, err
	}
	names := lists.Map(frame.Together, scoring.FigureName)
	for _, block := range blocks {
		measures, err := c.measuresWithMedia(ctx, frame, entry, block)
		if err != nil {
			return nil, err
		}
		for _, measure := range measures {
			shuffle := fnv.New32a()
			_, _ = shuffle.Write([]byte(measure.Sample + block.Prompt + entry.Name())) // a hash never fails
			figures := lists.Map(names, func(name string) float64 {
				if value, exists := measure.Figures[name]; exists {
					return value
				}
				return math.NaN()
			})
			byPrompt[block.Prompt] = append(byPrompt[block.Prompt], pictured{measure.Sample, figures, shuffle.Sum32()})
		}
	}
	return byPrompt, nil
}

// measuresWithMedia reads the samples themselves only where some of a prompt's have media and some have not.
func (c *Catalog) measuresWithMedia(ctx context.Context, frame *board.Frame, entry *board.Entry, block scoring.Block,
) ([]scoring.Measure, error) {
	at, _ := frame.Benchmark.PromptIndex(block.Prompt)
	withMedia := int(entry.Tallies.Sum(scoring.WithMedia, []int{at}))
	if withMedia == 0 {
		return nil, nil
	}
	measures, err := block.ReadMeasures()
	if err != nil || len(measures) == withMedia {
		return measures, err
	}
	samples, err := c.store.PromptSamples(ctx, entry.ID, block.Prompt)
	hasMedia := map[string]bool{}
	for _, sample := range samples {
		hasMedia[sample.ID] = sample.Media != ""
	}
	return lists.Filter(measures, func(measure scoring.Measure) bool { return hasMedia[measure.Sample] }), err
}

// SampleOf reads a picture's sample.
func (s *Snapshot) SampleOf(ctx context.Context, frame *board.Frame, picture Picture) (Sample, error) {
	query := SampleQuery{Limit: 1, Keep: func(sample Sample) bool { return sample.ID == picture.SampleID }}
	samples, _, err := s.Samples(ctx, frame, picture.Entry, picture.Prompt, query)
	if err != nil || len(samples) == 0 {
		return Sample{}, cmp.Or(err, benchmark.Errorf(benchmark.NotFound, "this sample is no longer here"))
	}
	return samples[0], nil
}
