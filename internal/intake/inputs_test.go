package intake_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
)

// readInput reads a file of testdata/inputs against the benchmark beside it.
func readInput(t *testing.T, path, encoding string) (*intake.Results, error) {
	t.Helper()
	open := func(path string) intake.File {
		return intake.Bytes(path, must(os.ReadFile(filepath.Join("testdata", "inputs", path))))
	}
	b, _, err := intake.ReadBenchmark(open(filepath.Join(filepath.Dir(path), "benchmark.json")), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	given := open(path)
	given.Encoding = encoding
	return intake.ReadResults(given, b, intake.DefaultLimits())
}

func hasLine(p benchmark.Problem) bool { return p.Line > 0 }

// Scores follow from samples alone, so equal samples have equal scores.
func TestOtherToolsFilesGiveTheCleanFilesSamples(t *testing.T) {
	for path, c := range map[string]struct{ encoding, warning string }{
		"list-cell-tags/results.csv":       {},
		"list-cell-tags/numpy.csv":         {},
		"list-cell-tags/label-studio.csv":  {},
		"list-cell-tags/comma.csv":         {},
		"list-cell-tags/semicolon.csv":     {},
		"csv-cp1251/results.csv":           {encoding: "windows-1251"},
		"csv-gbk/results.csv":              {encoding: " GBK "},
		"duplicate-rater/results.csv":      {warning: `"r4" gave this sample the same rating on lines 5 and 10; it counts once (2 like this`},
		"descriptor-nan/results.csv":       {warning: "line 12: descriptor: nan was read as a blank cell"},
		"descriptor-nan/none.csv":          {warning: "line 12: descriptor: None was read as a blank cell"},
		"descriptor-nan/n-a.csv":           {warning: "line 12: descriptor: N/A was read as a blank cell"},
		"nan-human/results.jsonl":          {warning: "line 2: human: NaN was read as no value"},
		"arrow-null-padding/results.jsonl": {},
		"zip-sidecar-metadata/r.zip":       {},
		"flat-rows-jsonl/results.jsonl":    {},
		"r-unboxed-list/results.jsonl":     {},
		"zip-names-cp932/r.zip":            {encoding: "cp932"},
	} {
		t.Run(path, func(t *testing.T) {
			want := must(readInput(t, filepath.Join(filepath.Dir(path), "clean.jsonl"), ""))
			got, err := readInput(t, path, c.encoding)
			if err != nil {
				t.Fatal(err)
			}
			for i := range got.Samples {
				got.Samples[i].Media = "" // the clean files have no pictures
			}
			if !reflect.DeepEqual(got.Samples, want.Samples) {
				t.Errorf("got\n%swant\n%s", written(got.Samples), written(want.Samples))
			}
			says(t, got.Warnings, c.warning)
			// A warning with no line sums up the others.
			if lined := lists.Filter(got.Warnings, hasLine); len(lined) != min(len(c.warning), 1) || c.warning == "" && got.Warnings != nil {
				t.Errorf("warnings: %v", got.Warnings)
			}
		})
	}
}

func TestAFileInAnUnnamedEncodingQuotesAWordAsItWasRead(t *testing.T) {
	for path, word := range map[string]string{"csv-cp1251/results.csv": `"áîðù"`, "csv-gbk/results.csv": `"½È×Ó"`} {
		says(t, must(readInput(t, path, "")).Warnings, "line 2", "Windows-1252", word, "`encoding`")
	}
}

func TestOtherToolsFilesAreRefusedWithTheCauseAndTheCure(t *testing.T) {
	for path, want := range map[string][]string{
		"two-models-one-table/results.csv":   {`line 10: model: is "B", but line 2 has "A"…/studies/new…cultureboard study`},
		"pandas-orient-columns/results.json": {`orient="columns"…orient="records", lines=True`},
		"pandas-orient-columns/split.json":   {`orient="split"…orient="records", lines=True`},
		"pandas-orient-columns/wrapped.json": {`wrapped in an object, under "results"; save that list alone`},
		"qualtrics-headers/results.csv":      {"line 3: …Qualtrics…delete it and the row of questions"},
		"zip-names-cp932/r.zip":              {"encoding: …zip's names, which are not UTF-8…shift_jis", "line 1: media: …is missing"},
	} {
		_, err := readInput(t, path, "")
		hasProblems(t, err, want...)
	}
}
