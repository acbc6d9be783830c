package study

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// BenchmarkFile is the name by which a benchmark is known in a zip.
const BenchmarkFile = "benchmark.json"

// input is the author's files, sorted out and read.
type input struct {
	ctx      context.Context
	batch    *intake.Batch
	problems *benchmark.Problems
	// given is the benchmark of a file, if one came.
	given             *benchmark.Benchmark
	table, references *table
	referencesFile    string
	// members names the table in its zip, or is "" for the file itself.
	// Where table is nil, each is one model's results file.
	members []string
	// hasMedia reports whether any files can have come with the table.
	hasMedia bool
}

func open(ctx context.Context, check intake.Check, files Files, plan Plan, limits intake.Limits) (*input, error) {
	batch, err := check.OpenBatch(ctx, files.Table, limits)
	if err != nil {
		return nil, err
	}
	in := &input{ctx: ctx, batch: batch, problems: &benchmark.Problems{File: files.Table.Name}, members: []string{""}}
	in.hasMedia = batch.Archive != nil || files.Table.Media != nil
	if err := in.readBenchmark(files, limits); err != nil {
		return nil, err
	}
	var references string
	if batch.Archive != nil {
		references = in.findTables()
	}
	if err := in.problems.Err(); err != nil {
		return nil, err
	}
	if len(in.members) > 1 {
		return in, nil
	}
	in.problems.File = batch.NameOf(in.members[0])
	in.table, err = in.readTable(files.Table, in.members[0], in.problems, plan, limits)
	switch {
	case errors.Is(err, errRecords) && in.given != nil:
		in.table = nil
		return in, nil
	case err != nil:
	case files.References != nil:
		in.referencesFile = files.References.Name
		problems := &benchmark.Problems{File: in.referencesFile}
		in.references, err = in.readTable(*files.References, "", problems, plan, limits)
		err = in.ofReferences(err)
	case references != "":
		in.referencesFile = references
		problems := &benchmark.Problems{File: batch.NameOf(references)}
		in.references, err = in.readTable(files.Table, references, problems, plan, limits)
		err = in.ofReferences(err)
	}
	if errors.Is(err, errRecords) {
		in.problems.Addf(0, "",
			"has a record for each sample, which needs its benchmark file beside it; without one, give a table")
		err = in.problems.Err()
	}
	return in, err
}

// errRecords ends the reading of JSON that is an ordinary results file, and no table's rows.
var errRecords = errors.New("these are records")

var hasPromptField = regexp.MustCompile(`(?ims)^[\[\s]*\{.*"prompt"\s*:`)

func (in *input) readTable(
	file intake.File, member string, problems *benchmark.Problems, plan Plan, limits intake.Limits,
) (*table, error) {
	// Even a small table takes a few times its size in memory.
	const leastRoom = 1 << 20
	room := max(cmp.Or(limits.Entry, intake.DefaultLimits().Entry).Bytes, leastRoom)
	t := &table{Table: fileformat.Table{Problems: problems}, ctx: in.ctx, maxHeld: room}
	known := lists.Map(plan.Dimensions, func(d Dimension) string { return d.Header })
	known = slices.AppendSeq(known, maps.Values(plan.Columns))
	return t, in.batch.Open(file, member, problems, func(format fileformat.Reader, content fileformat.Content) error {
		if problems == in.problems {
			format.Columns, format.JSONHint = []string{string(Prompt)}, hasPromptField
			format.Record = func(*record.Value) error { return errRecords }
			format.AreRows = func(keys []string) bool { return in.areRows(keys, plan) }
		}
		return t.read(format, content, known)
	})
}

var nestedEvidence = regexp.MustCompile(`(?i)^(ratings$|answers\.|descriptors\.)`)

// areRows takes JSON for a table unless its evidence is nested, or it comes with a benchmark file and names no model.
func (in *input) areRows(keys []string, plan Plan) bool {
	namesModel := plan.Columns[Model] != "" || slices.ContainsFunc(keys, func(key string) bool {
		return isUsualFor(Model, headerKey(key))
	})
	return !slices.ContainsFunc(keys, nestedEvidence.MatchString) && (in.given == nil || namesModel)
}

func (in *input) readBenchmark(files Files, limits intake.Limits) (err error) {
	found := lists.Filter(slices.Sorted(maps.Keys(in.batch.Archive)), isBenchmarkFile)
	read := func(file intake.File, called string) error {
		file.MayBeUTF8 = true
		given, warnings, err := intake.ReadBenchmark(file, limits)
		in.given = given
		in.warnFrom(called, warnings)
		return err
	}
	switch {
	case files.Benchmark != nil:
		return read(*files.Benchmark, files.Benchmark.Name)
	case len(found) > 1:
		in.problems.Addf(0, "", "holds %s (%s); a study has one",
			text.Count(len(found), "benchmark file"), quoteSome(found))
	case len(found) == 1:
		name := in.batch.NameOf(found[0])
		readMember := func(_ fileformat.Reader, content fileformat.Content) error {
			file := intake.File{Name: name, Content: content, Size: content.Size(), Encoding: files.Table.Encoding}
			return read(file, text.Quote(found[0]))
		}
		return in.batch.Open(files.Table, found[0], &benchmark.Problems{File: name}, readMember)
	}
	return nil
}

func isBenchmarkFile(name string) bool { return strings.EqualFold(path.Base(name), BenchmarkFile) }

var (
	tableExtension = regexp.MustCompile(`(?i)\.(csv|tsv|tab|xlsx|jsonl|ndjson|json)(\.gz)?$`)
	referencesName = regexp.MustCompile(`(?i)reference|importance|vector|^humans?\.`)
)

// findTables picks the zip's results, and gives the name of its references.
func (in *input) findTables() (references string) {
	tables := intake.WithoutMetadata(lists.Filter(slices.Sorted(maps.Keys(in.batch.Archive)), in.isTable))
	beside, others := lists.Split(tables, func(name string) bool { return referencesName.MatchString(path.Base(name)) })
	if in.given == nil && len(beside) == 1 && len(others) > 0 {
		references, tables = beside[0], others
	}
	switch {
	case len(tables) == 0:
		in.problems.Addf(0, "", "holds no table: a file whose name ends in .csv, .tsv, .xlsx or .jsonl")
	case len(tables) > 1 && in.given == nil:
		in.problems.Addf(0, "",
			"holds %s (%s); it must hold one with all models, and may hold another called references. "+
				"A results file for each model needs a %s beside it",
			text.Count(len(tables), "table"), quoteSome(tables), BenchmarkFile)
	case len(tables) > MaxEntries:
		in.problems.Addf(0, "", "holds %s; the limit for a study is %d",
			text.Count(len(tables), "results file"), MaxEntries)
	}
	in.members = tables
	return references
}

// isTable goes by the name, but lets settings in JSON lie beside the results.
func (in *input) isTable(name string) bool {
	if !strings.EqualFold(path.Ext(name), ".json") {
		return tableExtension.MatchString(name)
	}
	head, _ := fileformat.Sniff(in.batch.Archive[name])
	return !isBenchmarkFile(name) && strings.Count(strings.ToLower(string(head)), `"prompt`) > 1
}

// stem is a table's name without its folders and its extension.
func stem(name string) string { return tableExtension.ReplaceAllString(path.Base(name), "") }

// warnFrom passes on the warnings about a file that is not the table.
func (in *input) warnFrom(file string, warnings []benchmark.Problem) {
	for _, warning := range warnings {
		in.warn(benchmark.Problem{Field: file, Cause: warning.String()})
	}
}

// warn lets one field have several warnings. One that comes again on another line is counted.
func (in *input) warn(warning benchmark.Problem) {
	all := in.problems.Warnings
	at := slices.IndexFunc(all, func(other benchmark.Problem) bool {
		return other.Field == warning.Field && other.Cause == warning.Cause
	})
	switch {
	case at >= 0 && all[at].Line != warning.Line:
		all[at].Absorb(warning)
	case at < 0 && len(all) < 3*benchmark.MaxProblems:
		in.problems.Warnings = append(all, warning)
	}
}

func quoteSome(names []string) string {
	const maxNamed = 12
	return text.JoinSome(lists.Map(names, text.Quote), maxNamed)
}
