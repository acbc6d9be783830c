package intake_test

import (
	"archive/tar"
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"cultureboard/examples"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/store/blob"
)

func leavesNoTemporaryFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Cleanup(func() {
		if left := must(os.ReadDir(folder)); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestAZipMayHoldAnyFormAmongOtherFiles(t *testing.T) {
	leavesNoTemporaryFile(t)
	records, table := string(examples.For("facets").Results), exampleTable("facets")
	for form, content := range map[string]string{
		"JSON Lines": records, "gzip": gzipped(records), "CSV": "\uFEFF" + table, "xlsx": workbook(rowsOf(table), nil),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Пример\n" + table)),
	} {
		givesTheExample(t, "facets", form+" in a zip", zipped(
			"run/", "", "run/out", content, "__MACOSX/run/._out", content, "run/~$out", content, "run/.DS_Store", "\x00\x01", "run/a.png", string(picture(2)),
			"run/README.md", "One prompt a line.", "run/benchmark.json", string(examples.For("facets").Benchmark), "run/arrays.npz", zipped("a.npy", "1")))
	}
}

func TestAZipBringsItsMedia(t *testing.T) {
	blobs := blob.NewFolder(t.TempDir())
	leavesNoTemporaryFile(t)
	given := file(zipped(`run\`, "", `run\results.jsonl`, naming("images/a.png", `run\images\a.png`, "café.png", "fête.png"),
		`run\images\a.png`, string(picture(2)), "run/cafe\u0301.png", string(picture(3)), "run/f\x88te.png", string(picture(4))))
	results := must(intake.ReadResults(given, exampleBenchmark(t, "facets"), intake.DefaultLimits()))
	var sides []int
	for _, item := range must(media.Store(t.Context(), blobs, results.MediaFiles, results.Media)) {
		sides = append(sides, item.Width)
	}
	if !slices.Equal(sides, []int{3, 4, 2, 2}) {
		t.Errorf("got %+v", results.Media)
	}
}

func TestAWorkbookGivesValuesNotTheirLooks(t *testing.T) {
	// openpyxl wrote this one: notes on a first sheet, title rows, booleans, and numbers shown as percentages.
	givesTheExample(t, "questions", "another program's workbook", string(must(os.ReadFile("testdata/questions.xlsx"))))

	rows := rowsOf(exampleTable("questions"))
	givesTheExample(t, "questions", "merged cells", workbook(rows, func(book *excelize.File) {
		for _, cells := range [][2]string{{"A2", "A5"}, {"A6", "A13"}, {"B6", "B9"}, {"D4", "D5"}} {
			must(0, book.MergeCell("Sheet1", cells[0], cells[1]))
		}
	}))
	givesTheExample(t, "questions", "seventeen digits", withSheet(workbook(rows, nil), strings.NewReplacer("<v>0.8<", "<v>0.80000000000000004<").Replace))

	results := must(readResults(t, "questions", workbook(rows, func(book *excelize.File) {
		must(book.NewSheet("Old"))
		must(0, book.SetSheetRow("Old", "A1", &rows[0]))
		must(0, book.SetCellFormula("Old", "A2", "1+1"))
	})))
	if len(results.Warnings) != 1 || results.Warnings[0].Field != `sheet "Old"` {
		t.Errorf("warnings %v", results.Warnings)
	}
}

func TestProblemsOfPackedFiles(t *testing.T) {
	leavesNoTemporaryFile(t)
	b, limits := exampleBenchmark(t, "facets"), intake.DefaultLimits()
	limits.UnpackedBytes, limits.Files, limits.RecordBytes = 1<<20, 20, 10<<10
	table, half := exampleTable("facets"), strings.Repeat(" ", 600<<10)
	book := workbook(rowsOf(table), nil)
	many := func(count int, folder string) string {
		files := []string{"a.csv", table}
		for i := range count {
			files = append(files, folder+strconv.Itoa(i), "")
		}
		return zipped(files...)
	}
	var tarred bytes.Buffer
	must(0, tar.NewWriter(&tarred).WriteHeader(&tar.Header{Name: "a.csv"}))
	inSheet := func(old, with string) string { return withSheet(book, strings.NewReplacer(old, with).Replace) }
	for name, c := range map[string][2]string{
		"a large gzip":       {gzipped(half + half), "unpacks to more than 1 MiB"},
		"a large zip":        {zipped("a", half, "b", half), "unpacks to more than 1 MiB"},
		"a large inner gzip": {zipped("a", gzipped(table+half+half)), "unpacks to more than 1 MiB"},
		"a large workbook":   {inSheet("<sheetData>", half+half+"<sheetData>"), "unpacks to more than 1 MiB"},
		"far columns":        {inSheet("</sheetData>", strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 100)+"</sheetData>"), "unpacks to more than 1 MiB"},
		"a long row":         {inSheet("</sheetData>", "<row>"+half+"</row></sheetData>"), "has a row over the limit of 10 KiB"},
		"many files":         {many(20, ""), "more than 20 files"},
		"endless clutter":    {many(20_000, "__MACOSX/"), "more than 20 files"},
		"a way out":          {zipped("a.csv", table, `a\..\..\b`, ""), "leads outside"},
		"an absolute path":   {zipped("/a.csv", table), "leads outside"},
		"a link":             {zipped("a.csv", table, "b@", "a.csv"), `"b@" is a link`},
		"a name twice":       {zipped("a.csv", table, "./a.csv", table), "in the archive twice"},
		"two results":        {zipped("a.csv", table, "b.xlsx", book), `holds 2 results files ("a.csv" and "b.xlsx")`},
		"no results":         {zipped("a.png", string(picture(2))), "holds no results file"},
		"an empty zip":       {zipped(), "holds no results file"},
		"a wrong header":     {zipped("a.csv", "prompt,facets", "notes", "Made up."), "line 1: …lacks facet"},
		"missing media":      {zipped("a", "\n"+naming("a.png")), `line 2: media: "a.png" is missing`},
		"a cut zip":          {zipped("a.csv", table)[:200], "is damaged or cut short"},
		"a changed byte":     {strings.Replace(zipped("a.csv", table), "describe,1", "describe,7", 1), "is damaged"},
		"a cut gzip":         {gzipped(table)[:60], "is damaged or cut short"},
		"a cut sheet":        {withSheet(book, func(xml string) string { return xml[:strings.Index(xml, `<row r="5"`)] }), "is damaged or cut short"},
		"a bare formula":     {inSheet("</sheetData>", `<row r="40"><c r="C40"><f>C2</f><v/></c></row></sheetData>`), `cell "C40": has a formula but no value`},
		"a sheet's row":      {workbook([][]string{{"prompt", "facet"}, {}, {"fr-describe", "value"}}, nil), "line 3: facet: unknown"},
		"a gzipped zip":      {gzipped(zipped("a.csv", table)), "must not be packed again"},
		"an ods":             {zipped("mimetype", "", "content.xml", ""), "save it as xlsx or CSV"},
		"a tar":              {gzipped(tarred.String()), "is a tar archive"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := intake.ReadResults(file(c[0]), b, limits)
			hasProblems(t, err, c[1])
		})
	}
	if _, err := intake.ReadResults(file(many(19, "")), b, limits); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}
