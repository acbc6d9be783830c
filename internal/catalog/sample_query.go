package catalog

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/scoring"
)

// SampleQuery chooses among an entry's samples of one prompt.
type SampleQuery struct {
	// WithFindings also unpacks each sample's findings, which takes longer.
	WithFindings bool
	// EvenHidden is for maintainers.
	EvenHidden bool
	// Keep turns samples down by their id, measure or findings. It may be nil.
	Keep          func(Sample) bool
	Offset, Limit int
}

// Samples reads some of an entry's samples of a prompt, and lists the ids of all that Keep lets through.
// Having the entry from a board is what entitles a reader to them.
func (s *Snapshot) Samples(ctx context.Context, frame *board.Frame, entry *board.Entry, prompt *benchmark.Prompt,
	query SampleQuery) (samples []Sample, ids []string, err error) {
	if samples, err = s.scoredSamples(ctx, frame, entry, prompt, query.WithFindings); err != nil {
		return nil, nil, err
	}
	if !query.EvenHidden {
		for i := range samples {
			samples[i].hide(s.Hidden)
		}
	}
	samples = slices.DeleteFunc(samples, func(sample Sample) bool { return query.Keep != nil && !query.Keep(sample) })
	for _, sample := range samples {
		ids = append(ids, sample.ID)
	}
	start := min(query.Offset, len(samples))
	end := min(start+query.Limit, len(samples))
	samples = samples[start:end]
	if err := s.addEvidence(ctx, frame, samples, ids[start:end]); err != nil {
		return nil, nil, err
	}
	return samples, ids, nil
}

func (c *Catalog) scoredSamples(ctx context.Context, frame *board.Frame, entry *board.Entry, prompt *benchmark.Prompt,
	withFindings bool) ([]Sample, error) {
	block, found, err := c.store.Block(ctx, entry.ScoringID, prompt.ID)
	if err != nil || !found {
		return nil, err
	}
	measures, err := block.ReadMeasures()
	if err != nil {
		return nil, err
	}
	samples := make([]Sample, len(measures))
	for i, measure := range measures {
		samples[i] = Sample{Entry: entry, Prompt: prompt, Measure: measure, Sensitive: isSensitive(frame.Benchmark, measure)}
		samples[i].ID = measure.Sample
	}
	if !withFindings {
		return samples, nil
	}
	readTerms := func(ctx context.Context) (scoring.Terms, error) { return c.store.Terms(ctx, entry.ScoringID) }
	terms, err := c.terms.Get(ctx, entry.ScoringID, readTerms)
	if err != nil {
		return nil, err
	}
	findings, err := block.ReadFindings(terms)
	for i := range min(len(findings), len(samples)) {
		samples[i].Findings, samples[i].scored = findings[i].Findings, findings[i].Findings
	}
	return samples, err
}

func (c *Catalog) addEvidence(ctx context.Context, frame *board.Frame, samples []Sample, ids []string) error {
	if len(samples) == 0 {
		return nil
	}
	entry := samples[0].Entry
	stored, err := c.store.PromptSamples(ctx, entry.ID, samples[0].Prompt.ID, ids...)
	if err != nil {
		return err
	}
	files, err := c.store.Media(ctx, entry.ID, stored)
	if err != nil {
		return err
	}
	for _, sample := range stored {
		if err := samples[slices.Index(ids, sample.ID)].setContent(frame, sample, files[sample.Media]); err != nil {
			return err
		}
	}
	return nil
}

// SamplesWith reads the samples that have a finding, from start up to end, in the order of its occurrences.
func (s *Snapshot) SamplesWith(ctx context.Context, frame *board.Frame, finding findings.Finding,
	occurrences []findings.Occurrence, start, end int) ([]Sample, error) {
	return s.page(ctx, frame, occurrences, start, end, func(sample Sample) bool {
		_, found := finding.In(sample.Findings)
		return found
	})
}

// SamplePage reads an entry's samples of some prompts, given by their indexes, from start up to end.
func (s *Snapshot) SamplePage(ctx context.Context, frame *board.Frame, entry *board.Entry,
	prompts []int, start, end int) ([]Sample, error) {
	groups := make([]findings.Occurrence, len(prompts))
	for i, at := range prompts {
		count := int(entry.Tallies.Sum(scoring.Samples, []int{at}))
		groups[i] = findings.Occurrence{Entry: entry, Prompt: &frame.Benchmark.Prompts[at], Samples: count}
	}
	return s.page(ctx, frame, groups, start, end, nil)
}

// page counts through groups of samples as one list, and reads only the groups that lie between start and end.
func (s *Snapshot) page(ctx context.Context, frame *board.Frame, groups []findings.Occurrence,
	start, end int, keep func(Sample) bool) (page []Sample, _ error) {
	for _, group := range groups {
		if skip := max(start, 0); skip < group.Samples && skip < end {
			query := SampleQuery{WithFindings: true, Keep: keep, Offset: skip, Limit: end - skip}
			samples, _, err := s.Samples(ctx, frame, group.Entry, group.Prompt, query)
			if err != nil {
				return nil, err
			}
			page = append(page, samples...)
		}
		start, end = start-group.Samples, end-group.Samples
	}
	return page, nil
}
