package intake

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// Results is a results file that fits its benchmark.
type Results struct {
	// Samples is sorted by prompt and sample, so that the order of a file's records changes nothing.
	Samples  []benchmark.Sample
	Evidence benchmark.EvidenceKind
	// Judge is who the records say produced them.
	Judge    string
	Warnings []benchmark.Problem
	// Media is the files that the samples name, one per path and sorted by it.
	Media []benchmark.Media
	// MediaFiles holds them under those paths, for as long as the File is open. It is nil where there are none.
	MediaFiles fs.FS
}

// ReadResults reads and checks a results file. Bad input gives a *benchmark.Problems.
func ReadResults(file File, b *benchmark.Benchmark, limits Limits) (*Results, error) {
	return readResults(file, b, limits, newNamedMedia(file))
}

func readResults(file File, b *benchmark.Benchmark, limits Limits, media *namedMedia) (*Results, error) {
	if len(b.Prompts) == 0 {
		return nil, benchmark.Errorf(benchmark.Invalid, "%s (version %s) is known only from its paper and has no prompts, "+
			"so results cannot be scored on it; import or add a version that has them", b.ID, b.Version)
	}
	bound, err := registry.For(b)
	if err != nil {
		return nil, err
	}
	r := &resultsReader{
		benchmark: b, limits: limits, tabular: bound, media: media, problems: &benchmark.Problems{File: file.Name},
		evidence: bound.NewReader(method.Limits{Descriptors: limits.Descriptors, DescriptorLength: limits.DescriptorLength, TextLength: 1 << 30}),
		prompts:  record.NewChoices("prompt", b.PromptIDs()...), lines: map[sampleKey]int{}, judges: map[string]string{},
	}
	return r.finish(r.readFile(file))
}

type sampleKey struct{ prompt, sample string }

type resultsReader struct {
	benchmark *benchmark.Benchmark
	limits    Limits
	problems  *benchmark.Problems
	evidence  method.Reader
	tabular   method.Tabular
	media     *namedMedia
	prompts   record.Choices
	lines     map[sampleKey]int
	judges    map[string]string
	records   int
	samples   []benchmark.Sample
}

func (r *resultsReader) readRecord(record *record.Value) error {
	r.records++
	if r.records > r.limits.Samples {
		return r.failTooMany(record.Line())
	}
	at, known := r.prompts.Pick(record.Field("prompt"))
	sample := r.readCommonFields(record)
	if !known {
		return nil
	}
	prompt := &r.benchmark.Prompts[at]
	sample.Prompt = prompt.ID
	key := sampleKey{prompt.ID, text.Fold(sample.ID)}
	if first, repeated := r.lines[key]; repeated {
		record.Field("sample").Fail("sample %s of prompt %s is already on line %d; give each sample of a prompt its own `sample`",
			text.Quote(sample.ID), text.Quote(prompt.ID), first)
	} else {
		r.lines[key] = record.Line()
	}
	if sample.Refused {
		for _, ignored := range record.Unread() {
			ignored.Warn("was ignored, since the sample is marked as refused")
		}
	} else {
		var err error
		if sample, err = benchmark.WithEvidence(sample, r.evidence.Read(prompt, record)); err != nil {
			return err
		}
		record.WarnUnread()
	}
	if r.problems.Count == 0 {
		r.samples = append(r.samples, sample)
	}
	return nil
}

func (r *resultsReader) failTooMany(line int) error {
	return fileformat.Stop(r.problems, line, "there are more than %s samples, which is the limit", text.Number(r.limits.Samples))
}

const (
	maxNameLength    = 200
	maxURLLength     = 2000
	maxExternal      = 50
	maxExternalValue = 1e15
)

func (r *resultsReader) readCommonFields(rec *record.Value) benchmark.Sample {
	sample := benchmark.Sample{
		ID:      cmp.Or(rec.Field("sample").Label(record.MaxIDLength), "0"),
		Media:   r.media.read(rec.Field("media")),
		Text:    rec.Field("text").Prose(),
		Judge:   rec.Field("judge").Label(maxNameLength),
		Refused: rec.Field("refused").Bool(),
	}
	if human, ok := rec.Field("human").NumberIn(-maxExternalValue, maxExternalValue); ok {
		sample.Human = &human
	}
	external := rec.Field("external")
	for _, member := range external.Members() {
		name := member.Key().RequiredLabel(maxNameLength)
		if _, repeated := sample.External[name]; repeated {
			member.Fail("is given twice")
		}
		if value, ok := member.NumberIn(-maxExternalValue, maxExternalValue); ok {
			if sample.External == nil {
				sample.External = map[string]float64{}
			}
			sample.External[name] = value
		}
	}
	if len(sample.External) > maxExternal {
		external.Fail("has %d metrics; the limit is %d", len(sample.External), maxExternal)
	}
	if key := text.NameKey(sample.Judge); key != "" && (r.judges[key] == "" || sample.Judge < r.judges[key]) {
		r.judges[key] = sample.Judge
	}
	return sample
}

func (r *resultsReader) finish(readErr error) (*Results, error) {
	if failed(readErr) {
		return nil, readErr
	}
	results := &Results{Samples: r.samples, Evidence: r.evidence.Finish(r.problems)}
	if readErr == nil {
		results.Media, results.MediaFiles = r.media.inspect(r.limits.Media, r.problems)
	}
	if r.records == 0 && r.problems.Count == 0 {
		r.problems.Addf(0, "", "has no records")
	}
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(results.Samples, benchmark.CompareSamples)
	results.Judge = text.JoinSome(slices.Sorted(maps.Values(r.judges)), 3)
	results.Warnings = r.problems.Warnings
	return results, nil
}
