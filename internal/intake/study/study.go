// Package study turns the table that an author already has into a benchmark and its entries.
//
// The table is held in memory, each distinct cell once. Survey guesses what its columns mean, for the author to confirm.
// Read takes only what the Plan or a header says: it derives the benchmark from the rows, and then gives each model's rows,
// renamed and under their own line numbers, to the reader of results in package intake.
package study

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

// MaxEntries is how many models and variants a study may have.
const MaxEntries = 100

// Files is what the author has.
type Files struct {
	// Table may be a zip that also holds the media, and the other two files.
	Table                 intake.File
	References, Benchmark *intake.File
}

// Plan is all that the author says. A problem with it has no line, and its Field is the JSON name, or "columns.ROLE".
type Plan struct {
	ID       string `json:"id,omitempty"`
	Title    string `json:"title,omitempty"`
	Summary  string `json:"summary,omitempty"`
	URL      string `json:"url,omitempty"`
	Citation string `json:"citation,omitempty"`
	Licence  string `json:"licence,omitempty"`
	Judge    string `json:"judge,omitempty"`
	// JudgedBy is benchmark.People or benchmark.AModel.
	JudgedBy string   `json:"judged_by,omitempty"`
	ReadsAs  string   `json:"reads_as,omitempty"`
	Caveats  []string `json:"caveats,omitempty"`
	Modality string   `json:"modality,omitempty"`
	Method   string   `json:"method,omitempty"`
	// Model is the one model's name, where the table has no model column.
	Model string `json:"model,omitempty"`
	// Columns gives a role's header, or "" for none. For a role that is absent, Survey guesses, and Read takes a column headed so.
	Columns map[Role]string `json:"columns,omitempty"`
	// Dimensions is the rated scales with the headline first, the facets' columns, or the scales of answers. For nil, Survey guesses.
	Dimensions []Dimension `json:"dimensions"`
	// Countries gives the country that a spelling in the table means.
	Countries map[string]string `json:"countries,omitempty"`
	// FromFlags is set by the command, so that a cure names its flags.
	FromFlags bool `json:"-"`
}

// Dimension is a column of numbers. Where a row holds one score or answer, Header may be a name in the dimension column.
type Dimension struct {
	Header        string  `json:"header"`
	Low           float64 `json:"low"`
	High          float64 `json:"high"`
	LowerIsBetter bool    `json:"lower_is_better,omitempty"`
}

// Study is a benchmark with its entries, in order of their names.
type Study struct {
	Benchmark *benchmark.Benchmark
	Entries   []Entry
	// Warnings holds those of the entries too.
	Warnings []benchmark.Problem
	// Columns is the header that each role was read from.
	Columns map[Role]string
}

// Entry is one model's part of a study.
type Entry struct {
	Details benchmark.Details
	Results *intake.Results
}

// Read makes and checks a study, until ctx ends. Bad input gives a *benchmark.Problems.
func Read(ctx context.Context, check intake.Check, files Files, plan Plan, limits intake.Limits) (*Study, error) {
	in, err := open(ctx, check, files, plan, limits)
	if err != nil {
		return nil, err
	}
	r := &reading{input: in, plan: plan, limits: limits, named: map[string]string{}}
	entries, err := r.read()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	r.settleJudges(entries)
	if err := r.settleCoverage(entries); err != nil {
		return nil, err
	}
	r.warnOfCountries()
	for _, entry := range entries {
		entry.Results.Large = in.batch.IsLarge()
	}
	return &Study{Benchmark: r.benchmark, Entries: entries, Warnings: r.problems.Warnings, Columns: r.roles.headers()}, nil
}

// reading is the state of Read.
type reading struct {
	*input
	plan      Plan
	limits    intake.Limits
	benchmark *benchmark.Benchmark
	roles     roles
	// scales follows the benchmark's dimensions, for ratings and for facets that have a column each.
	scales []scale
	// prompts and questions have each row's.
	prompts   []*promptDraft
	questions []*questionDraft
	// size is about that of the derived benchmark as a file.
	size int64
	// named gives the text for each id that was made from one, since the author does not know those ids.
	named map[string]string
}

func (r *reading) read() ([]Entry, error) {
	r.describe()
	if r.table == nil {
		return r.readFiles()
	}
	if r.benchmark.Method == "" {
		return nil, r.problems.Err()
	}
	r.assignRoles()
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	models := r.readModels()
	if r.given != nil {
		r.findPrompts()
	} else if err := r.derive(); err != nil {
		return nil, err
	}
	r.checkSize(len(models))
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	return r.readEntries(models)
}

// stop reports a problem past which the study cannot be read.
func (r *reading) stop(line int, format string, args ...any) error {
	r.problems.Addf(line, "", format, args...)
	return r.problems.Err()
}
