package intake_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

func file(content string) intake.File { return intake.Bytes("given", []byte(content)) }

func exampleBenchmark(t testing.TB, method string) *benchmark.Benchmark {
	t.Helper()
	b, warnings, err := intake.ReadBenchmark(intake.Bytes(method, examples.For(method).Benchmark), intake.DefaultLimits())
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return b
}

// hasProblems holds an error to a whole list, in which "…" stands for any text.
func hasProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	problems, ok := errors.AsType[*benchmark.Problems](err)
	if !ok || len(problems.List) != len(want) {
		t.Errorf("want %q, got %v", want, err)
		return
	}
	for i, problem := range problems.List {
		rest := problem.String()
		for part := range strings.SplitSeq(want[i], "…") {
			if _, rest, ok = strings.Cut(rest, part); !ok {
				t.Errorf("got  %s\nwant %s", problem, want[i])
				break
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func picture(side int) []byte {
	var content bytes.Buffer
	must(0, png.Encode(&content, image.NewGray(image.Rect(0, 0, side, side))))
	return content.Bytes()
}

// naming is results for the facets example, with a record for each path.
func naming(paths ...string) string {
	var records strings.Builder
	for i, path := range paths {
		fmt.Fprintf(&records, `{"prompt": "fr-describe", "sample": %d, "facets": [], "media": %s}`+"\n", i, must(json.Marshal(path)))
	}
	return records.String()
}

func readResults(t *testing.T, method, content string) (*intake.Results, error) {
	t.Helper()
	return intake.ReadResults(file(content), exampleBenchmark(t, method), intake.DefaultLimits())
}

// exampleTable is a method's example results in the long form.
func exampleTable(method string) string {
	return string(must(os.ReadFile("testdata/" + method + ".csv")))
}

func rowsOf(table string) [][]string { return must(csv.NewReader(strings.NewReader(table)).ReadAll()) }

// givesTheExample holds a file to the samples of the method's JSON Lines example.
func givesTheExample(t *testing.T, method, form, content string) {
	t.Helper()
	want := must(readResults(t, method, string(examples.For(method).Results)))
	if got, err := readResults(t, method, content); err != nil {
		t.Errorf("%s as %s: %v", method, form, err)
	} else if !reflect.DeepEqual(got.Samples, want.Samples) {
		t.Errorf("%s as %s:\n%s", method, form, written(got.Samples))
	}
}

func written(samples []benchmark.Sample) string {
	var content bytes.Buffer
	must(0, benchmark.WriteResults(&content, samples))
	return content.String()
}

func gzipped(content string) string {
	var packed bytes.Buffer
	out := gzip.NewWriter(&packed)
	must(io.WriteString(out, content))
	must(0, out.Close())
	return packed.String()
}

// zipped takes names and contents in turn. A name that ends in @ is a link.
func zipped(files ...string) string {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for pair := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: pair[0]}
		if strings.HasSuffix(pair[0], "@") {
			header.SetMode(fs.ModeSymlink)
		}
		if len(pair[1]) > 1000 {
			header.Method = zip.Deflate
		}
		must(io.WriteString(must(out.CreateHeader(header)), pair[1]))
	}
	must(0, out.Close())
	return packed.String()
}

func workbook(rows [][]string, edit func(*excelize.File)) string {
	book := excelize.NewFile()
	for r, row := range rows {
		for c, cell := range row {
			name := must(excelize.CoordinatesToCellName(c+1, r+1))
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				must(0, book.SetCellFloat("Sheet1", name, number, -1, 64))
			} else {
				must(0, book.SetCellStr("Sheet1", name, cell))
			}
		}
	}
	if edit != nil {
		edit(book)
	}
	return must(book.WriteToBuffer()).String()
}

// withSheet is a workbook whose first sheet's XML has been changed.
func withSheet(book string, change func(xml string) string) string {
	return withPart(book, "xl/worksheets/sheet1.xml", change)
}

func withPart(book, name string, change func(xml string) string) string {
	var files []string
	parts := must(zip.NewReader(strings.NewReader(book), int64(len(book))))
	for _, part := range parts.File {
		content := string(must(fs.ReadFile(parts, part.Name)))
		if part.Name == name {
			content = change(content)
		}
		files = append(files, part.Name, content)
	}
	return zipped(files...)
}

// says holds an error, or a list of warnings, to having some texts in it.
func says(t *testing.T, what any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(what), part) {
			t.Errorf("want %q in %v", part, what)
		}
	}
}
