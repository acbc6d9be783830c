package intake_test

import (
	"bytes"
	"io/fs"
	"os"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"cultureboard/internal/intake"
)

func TestTheMarkGoesBeforeTheNamedEncodingAndThatBeforeUTF8(t *testing.T) {
	const table = "prompt,sample,dimension,descriptor\nfr-dinner,0,objects,crêpe\n"
	as := func(e encoding.Encoding) string { return must(e.NewEncoder().String(table)) }
	unmarked := as(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM))
	for name, c := range map[string]struct{ content, encoding, reads, warning, problem string }{
		"marked UTF-8":    {content: as(unicode.UTF8BOM), encoding: "gbk", reads: "crêpe"},
		"marked UTF-16":   {content: as(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), encoding: "gbk", reads: "crêpe"},
		"named UTF-16":    {content: unmarked, encoding: "utf-16be", reads: "crêpe"},
		"named, gzipped":  {content: gzipped(as(charmap.Macintosh)), encoding: "macintosh", reads: "crêpe"},
		"named, zipped":   {content: zipped("r.csv", as(charmap.Macintosh)), encoding: "mac", reads: "crêpe"},
		"Windows-1252":    {content: as(charmap.Windows1252), reads: "crêpe", warning: `read as Windows-1252, which gives "crêpe"`},
		"mixed":           {content: table + "fr-dinner,0,objects,caf\xe9", reads: "café", warning: `at "caf�" on line 3, so it was read as Windows-1252, which gives "crÃªpe"`},
		"Python's name":   {content: as(charmap.Windows1252), encoding: "latin-1", reads: "crêpe"},
		"Python's UTF-8":  {content: as(unicode.UTF8BOM), encoding: "UTF-8-sig", reads: "crêpe"},
		"UTF-8, misnamed": {content: table, encoding: "latin1", reads: "crÃªpe", warning: `as UTF-8 it has "crêpe"`},
		"bad bytes":       {content: table + "fr-dinner,0,objects,a\xff", encoding: "shift_jis", warning: "line 3: encoding: some bytes are not shift_jis"},
		"unmarked UTF-16": {content: unmarked, problem: "UTF-16 without a byte-order mark, set `encoding` to utf-16le or utf-16be"},
		"not UTF-8":       {content: as(charmap.Windows1252), encoding: "utf-8", problem: "line 2: is meant to be UTF-8"},
		"a false mark":    {content: "\uFEFF" + as(charmap.Windows1252), problem: "line 2: is meant to be UTF-8"},
		"unknown":         {content: table, encoding: "klingon", problem: `encoding: must be the WHATWG name…not "klingon"`},
		"withdrawn":       {content: table, encoding: "iso-2022-kr", problem: "encoding: must be the WHATWG name"},
	} {
		t.Run(name, func(t *testing.T) {
			given := file(c.content)
			given.Encoding = c.encoding
			results, err := intake.ReadResults(given, exampleBenchmark(t, "descriptors"), intake.DefaultLimits())
			if c.problem != "" {
				hasProblems(t, err, c.problem)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			says(t, written(results.Samples), c.reads)
			says(t, results.Warnings, c.warning)
			if len(results.Warnings) != min(len(c.warning), 1) {
				t.Errorf("warnings: %v", results.Warnings)
			}
		})
	}
}

func TestARefusedFileSaysHowItWasDecoded(t *testing.T) {
	_, err := readResults(t, "facets", "prompt,facet\nfr-describe,\xe5\xe4\xe0\n")
	says(t, err, `unknown facet "åäà"`, "The file is not UTF-8", "`encoding`")
}

func TestSavedResultsFindMediaUnderNamesInTheirEncoding(t *testing.T) {
	const path = "zip-names-cp932/r.zip"
	var saved bytes.Buffer
	must(0, must(readInput(t, path, "shift_jis")).Save(&saved))
	results := must(must(intake.OpenSaved(&saved)).Results(t.Context(), nil))
	must(0, results.FindMedia(intake.Bytes(path, must(os.ReadFile("testdata/inputs/"+path)))))
	if _, err := fs.ReadFile(results.MediaFiles, "img/結婚式.png"); err != nil {
		t.Error(err)
	}
}
