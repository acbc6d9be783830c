package intake

import (
	"hash/maphash"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/text"
)

// A small file is checked and scored in about a second, and in little memory. Passing any of these makes it large.
const (
	smallBytes    = 12 << 20
	smallSamples  = 10_000
	smallValues   = 400_000
	smallWordings = 150_000
	smallFiles    = 200
	smallPixels   = 32_000_000
)

// What a sample and each of its external metrics add to an entry's bytes, besides their texts.
const sampleOverhead, metricOverhead = 32, 48

// entrySize adds up what an entry holds, as it is read.
type entrySize struct {
	bytes           int64
	samples, values int
	// wordings holds hashes, which take far less memory than the texts.
	wordings     map[uint64]struct{}
	seed         maphash.Seed
	wordingBytes int64
	byPrompt     []promptSize
}

type promptSize struct{ samples, values int }

func newEntrySize(prompts int) *entrySize {
	return &entrySize{wordings: map[uint64]struct{}{}, seed: maphash.MakeSeed(), byPrompt: make([]promptSize, prompts)}
}

func (s *entrySize) addBytes(sample benchmark.Sample) {
	s.bytes += int64(sampleOverhead + len(sample.Prompt) + len(sample.ID) + len(sample.Media) + len(sample.Text) +
		len(sample.Judge) + len(sample.Evidence))
	for name := range sample.External {
		s.bytes += int64(metricOverhead + len(name))
	}
}

func (s *entrySize) add(prompt int, sample benchmark.Sample, values int, wordings []string) {
	s.addBytes(sample)
	values += len(sample.External)
	s.samples++
	s.values += values
	s.byPrompt[prompt].samples++
	s.byPrompt[prompt].values += values
	for _, wording := range wordings {
		before := len(s.wordings)
		if wording != "" {
			s.wordings[maphash.String(s.seed, wording)] = struct{}{}
		}
		if len(s.wordings) > before {
			s.wordingBytes += int64(len(wording))
		}
	}
}

// share is how near the entry comes to the limit that it is nearest to, where 1 is the limit.
func (s *entrySize) share(limits Limits) float64 {
	entry := limits.entry()
	return max(float64(s.bytes)/float64(entry.Bytes), float64(s.samples)/float64(limits.Samples),
		float64(s.values)/float64(entry.Values), float64(len(s.wordings))/float64(entry.Wordings),
		float64(s.wordingBytes)/float64(entry.WordingBytes))
}

const (
	valuesInWords   = "descriptors, answers, ratings and other values"
	wordingsInWords = "distinct descriptors, tags, words, comments and raters"
)

// checkSize stops the reading at the record that takes the entry past a limit.
func (r *resultsReader) checkSize(line, prompt int) error {
	size, limits := r.size, r.limits.entry()
	passes := func(format string, args ...any) error {
		return fileformat.Stop(r.problems, line, format+", which is the limit", args...)
	}
	switch id := r.benchmark.Prompts[prompt].ID; {
	case size.values > limits.Values:
		return passes("the entry has more than %s "+valuesInWords, text.Number(limits.Values))
	case len(size.wordings) > limits.Wordings:
		return passes("the entry has more than %s "+wordingsInWords, text.Number(limits.Wordings))
	case size.wordingBytes > limits.WordingBytes:
		return passes("the entry's "+wordingsInWords+" come to more than %s", text.Bytes(limits.WordingBytes))
	case size.byPrompt[prompt].samples > limits.PromptSamples:
		return passes("prompt %s has more than %s", text.Quote(id), text.Count(limits.PromptSamples, "sample"))
	case size.byPrompt[prompt].values > limits.PromptValues:
		return passes("prompt %s has more than %s "+valuesInWords, text.Quote(id), text.Number(limits.PromptValues))
	}
	if err := r.checkBytes(line); err != nil {
		return err
	}
	return r.growIf(size.samples > smallSamples || size.values > smallValues || len(size.wordings) > smallWordings)
}

func (r *resultsReader) checkBytes(line int) error {
	if r.size.bytes > r.limits.entry().Bytes {
		return r.failTooLarge(line)
	}
	return r.growIf(r.size.bytes > smallBytes)
}

func (r *resultsReader) failTooLarge(line int) error {
	return fileformat.Stop(r.problems, line, "the entry's samples come to more than %s, which is the limit",
		text.Bytes(r.limits.entry().Bytes))
}

// growIf notes that the file has turned out large. It is called all through the reading, which it also ends if that is cancelled.
func (r *resultsReader) growIf(isLarge bool) error {
	if isLarge && !r.large {
		r.large = true
		if r.OnLarge != nil {
			return r.OnLarge()
		}
	}
	return r.ctx.Err()
}
