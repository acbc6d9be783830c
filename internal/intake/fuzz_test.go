package intake_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/benchmark/diff"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
)

func fuzzLimits() intake.Limits {
	limits := intake.DefaultLimits()
	limits.UnpackedBytes, limits.Media.Pixels = 1<<20, 10_000
	return limits
}

// accepted reports whether there was no error. Any error must be a list of problems.
func accepted(t *testing.T, err error) bool {
	t.Helper()
	if problems, ok := errors.AsType[*benchmark.Problems](err); err != nil && (!ok || len(problems.List) == 0) {
		t.Fatalf("not a list of problems: %v", err)
	}
	return err == nil
}

// fuzzResults holds whatever is accepted to reading back the same from the form in which it is stored.
func fuzzResults(f *testing.F, seeds func(method string) []string, pack func(content string) string) {
	var benchmarks []*benchmark.Benchmark
	for i, method := range registry.Names() {
		benchmarks = append(benchmarks, exampleBenchmark(f, method))
		for _, seed := range seeds(method) {
			f.Add(uint8(i), []byte(seed))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		b := benchmarks[int(which)%len(benchmarks)]
		results, err := intake.ReadResults(file(pack(string(content))), b, fuzzLimits())
		if !accepted(t, err) {
			return
		}
		again, err := intake.CheckSamples("again", results.Samples, b, fuzzLimits())
		if err != nil || !reflect.DeepEqual(again.Samples, results.Samples) {
			t.Fatalf("%s does not read back: %v", written(results.Samples), err)
		}
	})
}

func asItIs(content string) string { return content }

func FuzzJSON(f *testing.F) {
	fuzzResults(f, func(method string) []string {
		records := strings.TrimSpace(string(examples.For(method).Results))
		return []string{records, "[" + strings.ReplaceAll(records, "\n", ",") + "]", naming("https://example.org/a b.png")}
	}, asItIs)
}

func FuzzTable(f *testing.F) {
	fuzzResults(f, func(method string) []string {
		return []string{exampleTable(method), textOf(rowsOf(exampleTable(method)), ';'), "prompt\tfacet\thuman\texternal.a\ttext\trefused\nfr-describe\t\t1,5\t2\t\"a\nb\"\tno"}
	}, asItIs)
}

func FuzzPacked(f *testing.F) {
	fuzzResults(f, func(method string) []string {
		table := exampleTable(method)
		return []string{gzipped(table), workbook(rowsOf(table), nil), zipped("a/b.csv", table), zipped("a", naming("b.png"), "b.png", string(picture(2)))}
	}, asItIs)
}

// FuzzSheet changes the XML inside a workbook, which the checksums keep FuzzPacked from reaching.
func FuzzSheet(f *testing.F) {
	book := string(must(os.ReadFile("testdata/questions.xlsx")))
	fuzzResults(f, func(string) []string {
		return []string{`<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>prompt</t></is></c><c t="str"><v>facet</v></c></row>` +
			`<row><c t="str"><f>A</f><v>fr-describe</v></c><c t="s"><v></v></c><c t="b"><v>1</v></c></row><row r="3"/></sheetData>` +
			`<mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>`}
	}, func(sheet string) string { return withSheet(book, func(string) string { return sheet }) })
}

func FuzzBenchmark(f *testing.F) {
	for _, method := range registry.Names() {
		f.Add(examples.For(method).Benchmark)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		b, _, err := intake.ReadBenchmark(intake.Bytes("given", content), fuzzLimits())
		if !accepted(t, err) {
			return
		}
		if again, err := intake.CheckBenchmark(b, fuzzLimits()); err != nil || len(diff.Differences(b, again)) > 0 {
			t.Fatalf("%+v does not read back: %v", b, err)
		}
	})
}

func FuzzReported(f *testing.F) {
	b := exampleBenchmark(f, "ratings")
	for _, seed := range []string{cleanFigures, textOf(rowsOf(cleanFigures), ';'), gzipped(cleanFigures)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		reports, _, err := intake.ReadReported(intake.Bytes("given", content), map[string]*benchmark.Benchmark{b.ID: b}, b.ID, fuzzLimits())
		if accepted(t, err) && (len(reports) == 0 || len(reports[0].Scores) == 0 || reports[0].Scores[0].Source == "") {
			t.Fatalf("accepted as %+v", reports)
		}
	})
}
