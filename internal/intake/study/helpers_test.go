package study_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
)

// failer is what these helpers need of a test, or of a property's.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func table(content string) study.Files {
	return study.Files{Table: intake.Bytes("table.csv", []byte(content))}
}

func withReferences(files study.Files, content string) study.Files {
	files.References = new(intake.Bytes("references.csv", []byte(content)))
	return files
}

func withBenchmark(files study.Files, content []byte) study.Files {
	files.Benchmark = new(intake.Bytes("benchmark.json", content))
	return files
}

func exampleFiles(method string) study.Files {
	example := examples.StudyFor(method)
	if example.References == nil {
		return table(string(example.Table))
	}
	return withReferences(table(string(example.Table)), string(example.References))
}

func planOf(method string, dimensions ...study.Dimension) study.Plan {
	return study.Plan{ID: "trial", Title: "Trial", Modality: "image", Method: method, Dimensions: dimensions, FromFlags: true}
}

var fit = study.Dimension{Header: "fit", Low: 1, High: 5}

func read(t *testing.T, files study.Files, plan study.Plan) *study.Study {
	t.Helper()
	made, err := study.Read(t.Context(), intake.Check{}, files, plan, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func survey(t *testing.T, files study.Files, plan study.Plan) *study.Outline {
	t.Helper()
	outline, err := study.Survey(t.Context(), intake.Check{}, files, plan, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return outline
}

// guessedPlan is what an author gets who only names the study.
func guessedPlan(t *testing.T, files study.Files) study.Plan {
	t.Helper()
	return survey(t, files, study.Plan{ID: "trial", Title: "Trial"}).Plan
}

func refused(t *testing.T, files study.Files, plan study.Plan, limits intake.Limits, saying ...string) []benchmark.Problem {
	t.Helper()
	_, err := study.Read(t.Context(), intake.Check{}, files, plan, limits)
	problems, ok := errors.AsType[*benchmark.Problems](err)
	if !ok {
		t.Fatalf("got %v, want problems", err)
	}
	mustSay(t, problems.Error(), saying...)
	return problems.List
}

func mustSay(t *testing.T, said string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(said, part) {
			t.Errorf("it does not say %q:\n%s", part, said)
		}
	}
}

func warningsOf(made *study.Study) string {
	var all strings.Builder
	for _, warning := range made.Warnings {
		all.WriteString(warning.String() + "\n")
	}
	return all.String()
}

// figures is keyed by metric, dimension and scope.
type figures map[[3]string]float64

func figuresOf(t *testing.T, b *benchmark.Benchmark, samples []benchmark.Sample) figures {
	t.Helper()
	frame, err := board.NewFrame(b)
	if err != nil {
		t.Fatal(err)
	}
	scored, err := publish.Score(t.Context(), frame, samples, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	all := figures{}
	for _, score := range scored.Scores {
		all[[3]string{score.Metric, score.Dimension, score.Scope}] = score.Value
	}
	return all
}

func mustEqual(t failer, got, want figures) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("got %d figures, want %d:\n%v\n%v", len(got), len(want), got, want)
	}
	for key, value := range want {
		if other, ok := got[key]; !ok || math.Abs(other-value) > 1e-12 {
			t.Fatalf("%v is %v, want %v", key, other, value)
		}
	}
}

func mustScoreAlike(t *testing.T, got, want *study.Study) {
	t.Helper()
	if len(got.Entries) != len(want.Entries) {
		t.Fatalf("got %d entries, want %d", len(got.Entries), len(want.Entries))
	}
	for i, entry := range want.Entries {
		if got.Entries[i].Details != entry.Details {
			t.Errorf("got %+v, want %+v", got.Entries[i].Details, entry.Details)
		}
		mustEqual(t, figuresOf(t, got.Benchmark, got.Entries[i].Results.Samples), figuresOf(t, want.Benchmark, entry.Results.Samples))
	}
}

func zipped(t *testing.T, files map[string]string) study.Files {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, err := archive.Create(name)
		if err == nil {
			_, err = member.Write([]byte(files[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return study.Files{Table: intake.Bytes("study.zip", packed.Bytes())}
}

func rowsOf(t failer, content []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return rows
}

func csvOf(t failer, rows [][]string, separator rune) string {
	t.Helper()
	var written strings.Builder
	out := csv.NewWriter(&written)
	out.Comma = separator
	if err := out.WriteAll(rows); err != nil {
		t.Fatalf("%v", err)
	}
	return written.String()
}
