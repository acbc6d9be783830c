package intake

import (
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// ReadBenchmark reads and checks a benchmark file. Bad input gives a *benchmark.Problems.
func ReadBenchmark(file File, limits Limits) (b *benchmark.Benchmark, warnings []benchmark.Problem, err error) {
	problems := &benchmark.Problems{File: file.Name}
	if file.Size > limits.BenchmarkBytes {
		problems.Addf(0, "", "is %s; the limit for a benchmark file is %s", text.Bytes(file.Size), text.Bytes(limits.BenchmarkBytes))
		return nil, nil, problems
	}
	format := fileformat.Reader{Limits: limits.format(), Problems: problems, Encoding: file.Encoding}
	format.MayBeUTF8 = file.MayBeUTF8
	format.Record = func(root *record.Value) error {
		b = (&benchmarkReader{limits: limits, problems: problems}).read(root)
		return nil
	}
	in, err := format.OpenText(file.Reader())
	if err == nil {
		err = format.ReadObject(in)
	}
	if failed(err) {
		return nil, nil, err
	}
	if err := problems.Err(); err != nil {
		return nil, nil, err
	}
	slices.SortFunc(b.Prompts, func(x, y benchmark.Prompt) int { return strings.Compare(x.ID, y.ID) })
	return b, problems.Warnings, nil
}

type benchmarkReader struct {
	limits     Limits
	problems   *benchmark.Problems
	benchmark  *benchmark.Benchmark
	positions  method.Positions
	dimensions record.Choices
}

var (
	slug        = regexp.MustCompile(`^[a-z0-9]+([_-][a-z0-9]+)*$`)
	outsideSlug = regexp.MustCompile(`[^a-z0-9]+`)
)

const (
	maxSlugLength  = 64
	maxProseLength = 5000
	maxDimensions  = 100
)

func (r *benchmarkReader) read(root *record.Value) *benchmark.Benchmark {
	if format := root.Field("format"); format.Require() {
		if number, ok := format.Number(); ok && number != benchmark.Format {
			format.Fail("is %g, but this release reads format %d", number, benchmark.Format)
			return nil
		}
	}
	b := &benchmark.Benchmark{
		Format:       benchmark.Format,
		ID:           readSlug(root.Field("id")),
		Version:      root.Field("version").Verbatim().RequiredLabel(maxSlugLength),
		Title:        root.Field("title").RequiredLabel(maxNameLength),
		Summary:      root.Field("summary").Label(maxProseLength),
		Caveats:      root.Field("caveats").AsList().Labels(r.limits.Descriptors, maxProseLength),
		Credits:      root.Field("credits").AsList().Labels(math.MaxInt32, maxNameLength),
		Citation:     root.Field("citation").Prose(),
		URL:          readLink(root.Field("url")),
		Licence:      root.Field("licence").Label(maxProseLength),
		WrittenBy:    root.Field("written_by").Label(maxProseLength),
		Restricted:   root.Field("restricted").Bool(),
		Illustrative: root.Field("illustrative").Bool(),
		ReadsAs:      readPhrase(root.Field("reads_as")),
		Modality:     record.NewChoices("modality", "image", "video", "text").Read(root.Field("modality")),
		Method:       record.NewChoices("method", registry.Names()...).Read(root.Field("method")),
		Protocol:     readProtocol(root.Field("protocol")),
		Countries:    map[string]benchmark.Country{},
		Prompts:      []benchmark.Prompt{},
	}
	for _, note := range root.Field("notes").Objects() {
		b.Notes = append(b.Notes, benchmark.Note{
			Text:   note.Field("text").RequiredLabel(maxProseLength),
			Source: note.Field("source").RequiredLabel(maxProseLength),
		})
		note.WarnUnread()
	}
	r.benchmark = b
	r.positions = method.Positions{Root: root, Countries: map[string]*record.Value{}}
	r.readDimensions(root.Field("dimensions"))
	r.readCountries(root.Field("countries"))
	r.readPrompts(root.Field("prompts"))
	r.readStandsFor(root.Field("stands_for"))
	if b.Method != "" && len(b.Dimensions) > 0 {
		if bound, err := registry.For(b); err == nil {
			bound.CheckBenchmark(r.positions)
			if b.ReadsAs != "" {
				warnOfUnusedPhrase(root.Field("reads_as"), bound.Describe())
			}
		}
	}
	root.WarnUnread()
	return b
}

func readSlug(given *record.Value) string {
	id := given.RequiredLabel(maxSlugLength)
	if id != "" && !slug.MatchString(id) {
		nearest := strings.Trim(outsideSlug.ReplaceAllString(strings.ToLower(id), "-"), "-")
		given.FailNear(nearest, "%s must be lower-case letters and digits, joined by - or _", text.Quote(id))
	}
	return id
}

func readLink(given *record.Value) string {
	link := given.Label(maxURLLength)
	address, err := url.Parse(link)
	if link != "" && (err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http") {
		given.Fail("must be an http or https URL, not %s", text.Quote(link))
	}
	return link
}

var judgeKinds = record.NewChoices("kind of judge", benchmark.People, benchmark.AModel)

func readProtocol(given *record.Value) benchmark.Protocol {
	given.IsObject()
	protocol := benchmark.Protocol{
		Matcher:        record.NewChoices("matcher", "exact", "lexical", "embedding").Optional(given.Field("matcher")),
		EmbeddingModel: given.Field("embedding_model").Label(maxNameLength),
		Exaggeration:   record.NewChoices("way to combine excesses", "max", "mean").Optional(given.Field("exaggeration")),
		Expectations:   given.Field("expectations").Bool(),
		Judge:          given.Field("judge").Label(maxNameLength),
		JudgedBy:       judgeKinds.Optional(given.Field("judged_by")),
	}
	threshold := given.Field("threshold")
	if value, ok := threshold.NumberIn(0, 1); ok {
		protocol.Threshold = value
		if value < 0.001 {
			threshold.Fail("must be above 0, or everything would match")
		}
	}
	minPrompts := given.Field("min_prompts")
	if value, ok := minPrompts.NumberIn(1, math.MaxInt32); ok {
		protocol.MinPrompts = int(value)
		if value != math.Trunc(value) {
			minPrompts.Fail("must be a whole number, not %g", value)
		}
	}
	if value, ok := given.Field("min_coverage").NumberIn(0, 1); ok {
		protocol.MinCoverage = &value
	}
	if value, ok := given.Field("chance").NumberIn(0, 1); ok {
		protocol.Chance = &value
	}
	given.WarnUnread()
	return protocol
}

func (r *benchmarkReader) readDimensions(given *record.Value) {
	before, ids := r.problems.Count, uniqueIDs{}
	for _, item := range given.Objects() {
		dimension := benchmark.Dimension{
			ID:        ids.read(item.Field("id")),
			Title:     item.Field("title").Label(maxNameLength),
			Scale:     readScale(item.Field("scale")),
			Better:    record.NewChoices("direction", "higher", "lower").Optional(item.Field("better")),
			Sensitive: item.Field("sensitive").Bool(),
		}
		if text.Fold(dimension.ID) == benchmark.All {
			item.Field("id").Fail(`cannot be "all", which names the figure over all dimensions`)
		}
		item.WarnUnread()
		r.benchmark.Dimensions = append(r.benchmark.Dimensions, dimension)
	}
	if count := len(r.benchmark.Dimensions); count == 0 && r.problems.Count == before {
		given.Fail("is required, with at least one dimension")
	} else if count > maxDimensions {
		given.Fail("has %d dimensions; the limit is %d", count, maxDimensions)
		r.benchmark.Dimensions = r.benchmark.Dimensions[:maxDimensions]
	}
	r.dimensions = record.NewChoices("dimension", r.benchmark.DimensionIDs()...)
}

func readScale(given *record.Value) *benchmark.Scale {
	if !given.Present() {
		return nil
	}
	var ends []float64
	items := given.Items()
	for _, item := range items {
		if end, ok := item.NumberIn(-maxExternalValue, maxExternalValue); ok {
			ends = append(ends, end)
		}
	}
	if len(items) != 2 || len(ends) != 2 || ends[0] >= ends[1] {
		given.Fail("must be two numbers, the lower first, such as [1, 5]")
		return nil
	}
	return &benchmark.Scale{ends[0], ends[1]}
}

// uniqueIDs remembers the line of each id, in the form in which ids are compared.
type uniqueIDs map[string]int

func (u uniqueIDs) read(given *record.Value) string {
	id := given.RequiredLabel(record.MaxIDLength)
	if first, repeated := u[text.Fold(id)]; repeated && id != "" {
		given.Fail("%s is already used on line %d; case and spacing do not tell ids apart", text.Quote(id), first)
	} else {
		u[text.Fold(id)] = given.Line()
	}
	return id
}
