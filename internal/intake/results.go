package intake

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/intake/media"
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
	// Bytes is about the size of the samples as JSON Lines. Share is how near they come to the limits on an entry,
	// from 0 to 1, and so a measure of the memory that scoring them takes.
	Bytes int64
	Share float64
	// Large marks results that take more than a moment to check, score and store.
	Large bool

	// inArchive is the name of the results in their zip, if they came in one,
	// and namesEncoding is that of the zip's names.
	inArchive, namesEncoding string
	thumbnails               *media.Thumbnails
}

// Check is how results are read. Its zero value does no more than check them.
type Check struct {
	// Thumbnails, if it is set, gets one of each image while that is decoded, so that storing need not decode it again.
	// It must stay open for as long as the results are used.
	Thumbnails *media.Thumbnails
	// OnLarge, if it is set, is called once the file turns out large, before the work that makes it so.
	// It may wait, or stop the reading with an error.
	OnLarge func() error
	// Others, if it is set, gives the site's benchmarks by id,
	// so that a file which was meant for another can be told so.
	Others func() (map[string]*benchmark.Benchmark, error)
}

// ReadResults reads and checks a results file. Bad input gives a *benchmark.Problems.
func ReadResults(file File, b *benchmark.Benchmark, limits Limits) (*Results, error) {
	return Check{}.ReadResults(context.Background(), file, b, limits)
}

// ReadResults reads and checks a results file, until ctx ends. Bad input gives a *benchmark.Problems.
func (c Check) ReadResults(ctx context.Context, file File, b *benchmark.Benchmark, limits Limits) (*Results, error) {
	r, err := c.newReader(ctx, file.Name, b, limits, newNamedMedia(file))
	if err != nil {
		return nil, err
	}
	file.Content = cancellable{file.Content, ctx}
	r.problems.Against = b.ID + ", version " + b.Version
	err = r.readFile(file)
	if err == nil && r.problems.Count == 0 && isBlankTemplate(b, r.samples) {
		r.problems.Addf(0, "", "is the template with nothing filled in; add the %s of your samples",
			evidenceFields(r.tabular, b)[0])
	}
	return r.finish(err)
}

func (c Check) newReader(
	ctx context.Context, name string, b *benchmark.Benchmark, limits Limits, named *namedMedia,
) (*resultsReader, error) {
	if len(b.Prompts) == 0 {
		return nil, benchmark.Errorf(benchmark.Invalid, "%s (version %s) is known only from its paper and has no prompts, "+
			"so results cannot be scored on it; import or add a version that has them", b.ID, b.Version)
	}
	bound, err := registry.For(b)
	if err != nil {
		return nil, err
	}
	return &resultsReader{
		Check: c, ctx: ctx, benchmark: b, limits: limits, tabular: bound, media: named, problems: &benchmark.Problems{File: name},
		evidence: bound.NewReader(limits.method()), size: newEntrySize(len(b.Prompts)), maxText: limits.entry().TextLength,
		prompts: record.NewPromptChoices(b.PromptIDs()...), lines: map[sampleKey]int{}, judges: map[string]string{},
		models: map[string]sharedCell{},
	}, nil
}

type sampleKey struct{ prompt, sample string }

type resultsReader struct {
	Check
	ctx       context.Context
	benchmark *benchmark.Benchmark
	limits    Limits
	problems  *benchmark.Problems
	evidence  method.Reader
	tabular   method.Tabular
	media     *namedMedia
	prompts   record.Choices
	lines     map[sampleKey]int
	judges    map[string]string
	// models is the first name in each field that may name a model, by its NameKey.
	models  map[string]sharedCell
	records int
	samples []benchmark.Sample
	size    *entrySize
	large   bool
	maxText int
	// inArchive and namesEncoding are as in Results.
	inArchive, namesEncoding string
}

func (r *resultsReader) readRecord(record *record.Value) error {
	r.records++
	if r.records > r.limits.Samples {
		return r.failTooMany(record.Line())
	}
	at, known := r.prompts.Pick(record.Field("prompt"))
	sample := r.readCommonFields(record)
	if !known {
		r.size.addBytes(sample)
		return r.checkBytes(record.Line())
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
	var values int
	var wordings []string
	if sample.Refused {
		for _, ignored := range record.Unread() {
			ignored.Warn("was ignored, since the sample is marked as refused")
		}
	} else {
		evidence := r.evidence.Read(prompt, record)
		values, wordings = evidence.Extent()
		var err error
		if sample, err = benchmark.WithEvidence(sample, evidence); err != nil {
			return err
		}
		record.WarnUnread()
	}
	if r.problems.Count == 0 {
		r.samples = append(r.samples, sample)
	}
	r.size.add(at, sample, values, wordings)
	return r.checkSize(record.Line(), at)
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
		Text:    strings.Clone(rec.Field("text").ProseUpTo(r.maxText)), // the copy lets go of any padding
		Judge:   rec.Field("judge").Label(maxNameLength),
		Refused: rec.Field("refused").BlankIfMarked().Bool(),
	}
	sample.Human, sample.External = ReadMeasures(rec)
	if key := text.NameKey(sample.Judge); key != "" && (r.judges[key] == "" || sample.Judge < r.judges[key]) {
		r.judges[key] = sample.Judge
	}
	return sample
}

// ReadMeasures reads what was measured of a sample apart from its evidence: a person's judgement, and other metrics.
func ReadMeasures(rec *record.Value) (human *float64, external map[string]float64) {
	if value, ok := rec.Field("human").BlankIfMarked().NumberIn(-maxExternalValue, maxExternalValue); ok {
		human = &value
	}
	metrics := rec.Field("external")
	for _, member := range metrics.Members() {
		name := member.Key().RequiredLabel(maxNameLength)
		if _, repeated := external[name]; repeated {
			member.Fail("is given twice")
		}
		if value, ok := member.BlankIfMarked().NumberIn(-maxExternalValue, maxExternalValue); ok {
			if external == nil {
				external = map[string]float64{}
			}
			external[name] = value
		}
	}
	if len(external) > maxExternal {
		metrics.Fail("has %d metrics; the limit is %d", len(external), maxExternal)
	}
	return human, external
}

func (r *resultsReader) finish(readErr error) (*Results, error) {
	results := &Results{
		Samples: r.samples, Evidence: r.evidence.Finish(r.problems),
		inArchive: r.inArchive, namesEncoding: r.namesEncoding, thumbnails: r.Thumbnails,
	}
	if readErr == nil {
		readErr = r.checkMedia(results)
	}
	// What cannot be read for being cancelled may have been reported as damaged.
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	if failed(readErr) {
		return nil, readErr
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
	results.Bytes, results.Share, results.Large = r.size.bytes, r.size.share(r.limits), r.large
	return results, nil
}
