package catalog

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
)

// Record is a sample as a results record that anyone may take away.
func (s *Snapshot) Record(ctx context.Context, frame *board.Frame, sample Sample) (benchmark.Sample, error) {
	if _, isRated := frame.Method.(method.Rated); !isRated {
		return sample.record(frame, nil)
	}
	raters, err := s.raters.Get(ctx, sample.Entry.ID, func(ctx context.Context) (map[string]int, error) {
		samples, err := s.store.Samples(ctx, sample.Entry.ID)
		if err != nil {
			return nil, err
		}
		return numberRaters(frame, samples)
	})
	if err != nil {
		return benchmark.Sample{}, err
	}
	return sample.record(frame, raters)
}

// numberRaters takes all of an entry's samples. It numbers the raters as they first appear, which tells nothing of their ids.
func numberRaters(frame *board.Frame, samples []benchmark.Sample) (map[string]int, error) {
	rated, isRated := frame.Method.(method.Rated)
	if !isRated {
		return nil, nil
	}
	numbers := map[string]int{}
	note := func(id string) string {
		if numbers[id] == 0 {
			numbers[id] = len(numbers) + 1
		}
		return id
	}
	for _, sample := range samples {
		if _, err := rated.RenameRaters(sample, note); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// record leaves out the comments that may not be shown, and gives the raters their numbers in place of their ids.
func (s Sample) record(frame *board.Frame, raters map[string]int) (record benchmark.Sample, err error) {
	record = s.Sample
	if s.Refused {
		return record, nil
	}
	if commented, hasComments := frame.Method.(method.Commented); hasComments {
		record, err = commented.KeepComments(record, func(comment string) bool { return s.mayShow(frame.Benchmark, comment) })
		if err != nil {
			return record, err
		}
	}
	if rated, isRated := frame.Method.(method.Rated); isRated {
		return rated.RenameRaters(record, func(id string) string { return "rater-" + strconv.Itoa(raters[id]) })
	}
	return record, nil
}

// Evidence reads the Record of each of an entry's samples, in order, and the files that they name, by path.
func (s *Snapshot) Evidence(ctx context.Context, frame *board.Frame, entry *board.Entry,
) ([]benchmark.Sample, map[string]benchmark.Media, error) {
	samples, err := s.store.Samples(ctx, entry.ID)
	if err != nil {
		return nil, nil, err
	}
	raters, err := numberRaters(frame, samples)
	if err != nil {
		return nil, nil, err
	}
	for i, stored := range samples {
		// The prompt may be one that this version no longer has.
		sample := Sample{Sample: benchmark.Sample{ID: stored.ID}, Entry: entry, Prompt: &benchmark.Prompt{ID: stored.Prompt}}
		sample.hide(s.Hidden)
		if err := sample.setContent(frame, stored, benchmark.Media{}); err != nil {
			return nil, nil, err
		}
		if samples[i], err = sample.record(frame, raters); err != nil {
			return nil, nil, err
		}
	}
	files, err := s.store.Media(ctx, entry.ID, samples)
	return samples, files, err
}

// Supply rewrites an entry's Evidence from its stored findings, where the method can take the similarities in those.
func (s *Snapshot) Supply(ctx context.Context, frame *board.Frame, entry *board.Entry, samples []benchmark.Sample) error {
	suppliable, isSuppliable := frame.Method.(method.Suppliable)
	if !isSuppliable {
		return nil
	}
	terms, blocks, err := s.Catalog.Findings(ctx, entry)
	if err != nil {
		return err
	}
	for _, block := range blocks {
		found, err := block.ReadFindings(terms)
		if err != nil {
			return err
		}
		for _, of := range found {
			at, ok := slices.BinarySearchFunc(samples, benchmark.Sample{Prompt: block.Prompt, ID: of.ID}, benchmark.CompareSamples)
			if !ok {
				return errors.New("a sample that was scored is missing from the evidence")
			}
			if samples[at].Refused {
				continue
			}
			samples[at], err = suppliable.Supply(samples[at], of.Findings)
			if err == nil && s.Hidden.Has(entry.ID, block.Prompt, of.ID, benchmark.ContentPart) {
				samples[at], err = withoutWords(frame, samples[at])
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
