package intake

import (
	"maps"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

var reportedColumns = []string{"model", "metric", "dimension", "scope", "value", "source"}

// ReadReported reads a table of papers' figures into one entry per benchmark, model and variant. With `only` set,
// rows need not name their benchmark, and rows that name another are left out. Bad input gives a *benchmark.Problems.
func ReadReported(file File, known map[string]*benchmark.Benchmark, only string,
	limits Limits) ([]benchmark.ReportedEntry, []benchmark.Problem, error) {
	r := &reportedReader{
		known: known, only: only, problems: &benchmark.Problems{File: file.Name},
		benchmarks: record.NewChoices("benchmark", slices.Sorted(maps.Keys(known))...),
		described:  map[string]*method.Description{}, lines: map[reportedKey]int{},
	}
	format := fileformat.Reader{
		Limits: limits.format(), Problems: r.problems, Encoding: file.Encoding,
		Columns: reportedColumns, Table: func(t *fileformat.Table) error { return t.EachRecord(r.readRow) },
	}
	if err := format.Read(file.Reader()); failed(err) {
		return nil, nil, err
	}
	if len(r.entries) == 0 && r.problems.Count == 0 {
		r.problems.Addf(0, "", "has no figures to add")
	}
	if err := r.problems.Err(); err != nil {
		return nil, nil, err
	}
	return r.entries, r.problems.Warnings, nil
}

type reportedKey struct {
	entry  int
	figure method.Key
	scope  string
}

type reportedReader struct {
	known      map[string]*benchmark.Benchmark
	only       string
	benchmarks record.Choices
	described  map[string]*method.Description
	problems   *benchmark.Problems
	lines      map[reportedKey]int
	entries    []benchmark.ReportedEntry
}

func (r *reportedReader) readRow(row *record.Value) error {
	id := r.only
	if named := row.Field("benchmark"); named.Present() || r.only == "" {
		id = r.benchmarks.Read(named)
	}
	if id == "" {
		return nil
	}
	if r.only != "" && id != r.only {
		r.problems.Warnf(row.Line(), "benchmark", "rows for benchmarks other than %s were left out", r.only)
		return nil
	}
	if r.described[id] == nil {
		bound, err := registry.For(r.known[id])
		if err != nil {
			return err
		}
		r.described[id] = bound.Describe()
	}
	before := r.problems.Count
	details := benchmark.Details{Model: readModel(row.Field("model")), Variant: row.Field("variant").Label(maxNameLength)}
	score, figure := readFigure(row, r.known[id], r.described[id])
	row.WarnUnread()
	if r.problems.Count > before {
		return nil
	}
	at := slices.IndexFunc(r.entries, func(reported benchmark.ReportedEntry) bool {
		return reported.BenchmarkID == id && reported.Details.SameRow(details)
	})
	if at < 0 {
		at = len(r.entries)
		r.entries = append(r.entries, benchmark.ReportedEntry{BenchmarkID: id, Details: details})
	}
	key := reportedKey{at, figure.Key(), score.Scope}
	if figure.SameAs != "" {
		key.figure.Dimension, score.Dimension = figure.SameAs, figure.SameAs
	}
	if first, repeated := r.lines[key]; !repeated {
		r.lines[key] = row.Line()
		r.entries[at].Scores = append(r.entries[at].Scores, score)
	} else if !slices.Contains(r.entries[at].Scores, score) {
		row.Field("value").Fail("this figure of %s is already on line %d, with another value or source", details.Name(), first)
	}
	return nil
}

func readFigure(row *record.Value, b *benchmark.Benchmark, described *method.Description) (score benchmark.Score, figure *method.Figure) {
	score = benchmark.Score{
		Metric: record.NewChoices("metric", described.MetricIDs()...).Read(row.Field("metric")),
		Scope:  readScope(row.Field("scope"), b),
		Source: row.Field("source").RequiredLabel(maxProseLength),
	}
	metric := described.Metric(score.Metric)
	if metric == nil {
		// Its range is unknown, but a value that is no number can be reported in the same go.
		row.Field("value").RequiredNumber(math.Inf(-1), math.Inf(1))
		return score, nil
	}
	score.Dimension = record.NewChoices("dimension for "+metric.ID, metric.Dimensions()...).Read(row.Field("dimension"))
	score.Value, _ = row.Field("value").RequiredNumber(metric.Unit.Low, metric.Unit.High)
	return score, metric.In(score.Dimension)
}

func readScope(given *record.Value, b *benchmark.Benchmark) string {
	switch scope := text.Fold(given.Raw()); scope {
	case benchmark.All, string(benchmark.North), string(benchmark.South):
		return scope
	case benchmark.Gap:
		given.Fail("cannot be gap, which is worked out from north and south")
		return ""
	}
	code := ReadCountry(given)
	if _, listed := b.Countries[code]; !listed && code != "" && len(b.Countries) > 0 {
		given.Fail("%s is not among the countries of %s (%s)", geo.Name(code), b.ID, text.JoinSome(b.CountryCodes(), 20))
	}
	return code
}
