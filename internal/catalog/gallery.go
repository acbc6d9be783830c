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
}

// picturedByPrompt is what is cached of one scoring's samples that have media, in the order of their prompts.
type picturedByPrompt struct {
	samples []pictured
	// figures holds each sample's in turn. They follow the method's Together, with NaN for one that the sample lacks.
	figures []float64
}

type pictured struct {
	id     string
	prompt int32
	// shuffle orders samples with equal figures. Many are equal, and in order of prompt the first pages would all be one country's.
	shuffle uint32
}

func (p picturedByPrompt) size() int {
	const perSample, perFigure = 32, 8
	return perSample*cap(p.samples) + perFigure*cap(p.figures)
}

// Gallery is the pictures and videos that readers may see of some prompts. They come worst first, or best first, and
// those without the figure come last.
type Gallery struct {
	entries   []*board.Entry
	prompts   []benchmark.Prompt
	better    method.Direction
	bestFirst bool
	pictures  []candidate
}

// candidate is a Picture in a third of the room. A long board has hundreds of thousands, and a page shows a few dozen.
type candidate struct {
	*pictured
	value float64
	entry int
}

// Gallery lists the pictures of some prompts, whose lines follow the entries.
func (s *Snapshot) Gallery(ctx context.Context, frame *board.Frame, entries []*board.Entry, lines []board.PromptLine,
	figure *method.Figure, bestFirst bool) (*Gallery, error) {
	g := &Gallery{entries: entries, prompts: frame.Benchmark.Prompts, better: figure.Better, bestFirst: bestFirst}
	lineOf := make([]*board.PromptLine, len(g.prompts))
	for i, line := range lines {
		lineOf[line.Index] = &lines[i]
	}
	own := frame.SampleFigure(figure)
	for e, entry := range entries {
		all, err := s.picturedOf(ctx, frame, entry)
		if err != nil {
			return nil, err
		}
		for i, sample := range all.samples {
			line := lineOf[sample.prompt]
			if line == nil || s.Hidden.Has(entry.ID, line.Prompt.ID, sample.id, benchmark.ContentPart) {
				continue
			}
			value := math.NaN()
			if own >= 0 {
				value = all.figures[i*len(frame.Together)+own]
			} else if ofPrompt := line.Value(e); ofPrompt.Exists {
				value = ofPrompt.Value
			}
			g.pictures = append(g.pictures, candidate{&all.samples[i], value, e})
		}
		if e == 0 {
			g.pictures = slices.Grow(g.pictures, len(g.pictures)*(len(entries)-1))
		}
	}
	return g, nil
}

// Len counts the pictures.
func (g *Gallery) Len() int { return len(g.pictures) }

// Page gives the pictures from start to end in order. It sorts only those that come so early.
func (g *Gallery) Page(start, end int) []Picture {
	return lists.Map(lists.Lowest(g.pictures, end, g.compare)[start:], func(c candidate) Picture {
		return Picture{Entry: g.entries[c.entry], Prompt: &g.prompts[c.prompt], SampleID: c.id, Value: board.Point(c.value)}
	})
}

// First is the figure of the first picture, and how many pictures have it.
func (g *Gallery) First() (first board.Estimate, tied int) {
	if len(g.pictures) == 0 {
		return first, 0
	}
	foremost := slices.MinFunc(g.pictures, g.compareValues)
	if math.IsNaN(foremost.value) {
		return first, 0
	}
	for _, picture := range g.pictures {
		if g.compareValues(picture, foremost) == 0 {
			tied++
		}
	}
	return board.Point(foremost.value), tied
}

func (g *Gallery) compareValues(a, b candidate) int {
	merit := board.CompareValues(g.better, a.value, b.value)
	if !g.bestFirst && !math.IsNaN(a.value) && !math.IsNaN(b.value) {
		return -merit
	}
	return merit
}

func (g *Gallery) compare(a, b candidate) int {
	if byValue := g.compareValues(a, b); byValue != 0 {
		return byValue
	}
	if a.shuffle != b.shuffle {
		return cmp.Compare(a.shuffle, b.shuffle)
	}
	return cmp.Or(strings.Compare(g.entries[a.entry].ID, g.entries[b.entry].ID), cmp.Compare(a.prompt, b.prompt), strings.Compare(a.id, b.id))
}

func (c *Catalog) picturedOf(ctx context.Context, frame *board.Frame, entry *board.Entry) (picturedByPrompt, error) {
	return c.pictured.Get(ctx, entry.ScoringID, func(ctx context.Context) (picturedByPrompt, error) {
		return c.readPictured(ctx, frame, entry)
	})
}

func (c *Catalog) readPictured(ctx context.Context, frame *board.Frame, entry *board.Entry) (all picturedByPrompt, err error) {
	if !entry.HasMedia() {
		return all, nil
	}
	blocks, err := c.Measures(ctx, entry)
	if err != nil {
		return all, err
	}
	names := lists.Map(frame.Together, scoring.FigureName)
	for _, block := range blocks {
		measures, err := c.measuresWithMedia(ctx, frame, entry, block)
		if err != nil {
			return all, err
		}
		prompt, _ := frame.Benchmark.PromptIndex(block.Prompt)
		for _, measure := range measures {
			shuffle := fnv.New32a()
			_, _ = shuffle.Write([]byte(measure.Sample + block.Prompt + entry.Name())) // a hash never fails
			figures := lists.Map(names, func(name string) float64 {
				if value, exists := measure.Figures[name]; exists {
					return value
				}
				return math.NaN()
			})
			all.samples = append(all.samples, pictured{strings.Clone(measure.Sample), int32(prompt), shuffle.Sum32()})
			all.figures = append(all.figures, figures...)
		}
	}
	return all, nil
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
