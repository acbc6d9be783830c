package intake_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
)

func TestEveryReaderTakesEveryWayOfSaving(t *testing.T) {
	b, limits := exampleBenchmark(t, "ratings"), intake.DefaultLimits()
	accented := strings.NewReplacer("Made-up", "Café’s made-up")
	read := func(t *testing.T, save func(string) string) (*benchmark.Benchmark, *intake.Results, []benchmark.ReportedEntry) {
		saved := func(text string) intake.File { return file(save(accented.Replace(text))) }
		readBenchmark, _, benchmarkErr := intake.ReadBenchmark(saved(string(examples.For("ratings").Benchmark)), limits)
		results, resultsErr := intake.ReadResults(saved(string(examples.For("ratings").Results)), b, limits)
		reports, _, reportsErr := intake.ReadReported(saved(cleanFigures), map[string]*benchmark.Benchmark{b.ID: b}, b.ID, limits)
		if err := errors.Join(benchmarkErr, resultsErr, reportsErr); err != nil {
			t.Fatal(err)
		}
		return readBenchmark, results, reports
	}
	as := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			encoded, err := e.NewEncoder().String(text)
			if err != nil {
				t.Error(err)
			}
			return encoded
		}
	}
	wantBenchmark, wantResults, wantReports := read(t, as(unicode.UTF8))
	for name, save := range map[string]func(string) string{
		"byte-order mark": as(unicode.UTF8BOM),
		"UTF-16":          as(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":        as(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"blank lines":     strings.NewReplacer("\n", "\n\n").Replace,
		"no last newline": strings.TrimSpace,
	} {
		t.Run(name, func(t *testing.T) {
			gotBenchmark, gotResults, gotReports := read(t, save)
			if !reflect.DeepEqual(gotBenchmark, wantBenchmark) || !reflect.DeepEqual(gotResults, wantResults) || !reflect.DeepEqual(gotReports, wantReports) {
				t.Errorf("read differently: %+v\n%+v\n%+v", gotBenchmark, gotResults, gotReports)
			}
		})
	}
}

func TestADamagedFileIsReadOrGetsAListOfProblems(t *testing.T) {
	limits := intake.DefaultLimits()
	for _, method := range registry.Names() {
		b := exampleBenchmark(t, method)
		rapid.Check(t, func(t *rapid.T) {
			damaged := func(clean string) intake.File {
				from := rapid.IntRange(0, len(clean)).Draw(t, "from")
				to := min(from+rapid.IntRange(0, 40).Draw(t, "length"), len(clean))
				with := rapid.SampledFrom([]string{"", `"`, "{", "}", "[", "]", ",", "null", "\n", "\x00", "\xff", "1e999", "-"}).Draw(t, "with")
				return file(clean[:from] + with + clean[to:])
			}
			_, _, benchmarkErr := intake.ReadBenchmark(damaged(string(examples.For(method).Benchmark)), limits)
			_, resultsErr := intake.ReadResults(damaged(string(examples.For(method).Results)), b, limits)
			_, _, reportsErr := intake.ReadReported(damaged(cleanFigures), map[string]*benchmark.Benchmark{b.ID: b}, b.ID, limits)
			for _, err := range []error{benchmarkErr, resultsErr, reportsErr} {
				if problems, ok := errors.AsType[*benchmark.Problems](err); err != nil && (!ok || len(problems.List) == 0) {
					t.Fatalf("not a list of problems: %v", err)
				}
			}
		})
	}
}
