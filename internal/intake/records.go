package intake

import (
	"errors"
	"io"
	"regexp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// hasJSONLine finds JSON Lines below something else, so that the stray line is what gets reported.
var hasJSONLine = regexp.MustCompile(`(?m)^\{\s*"`)

// ReadRecords reads JSON records, or a table or workbook that has the required columns, as forgivingly as results are
// read. `each` reports what is wrong on the record itself. Bad input gives a *benchmark.Problems.
func ReadRecords(file File, required []string, limits Limits, each func(*record.Value)) (warnings []benchmark.Problem, err error) {
	problems, records := &benchmark.Problems{File: file.Name}, 0
	readRecord := func(record *record.Value) error {
		if records++; records > limits.Samples {
			return fileformat.Stop(problems, record.Line(), "has more than %s, which is the limit", text.Count(limits.Samples, "record"))
		}
		each(record)
		record.WarnUnread()
		return nil
	}
	readRows := func(t *fileformat.Table) error {
		return t.EachRow(func(line int, cells []string) error { return readRecord(t.Row(line, t.Header, cells)) })
	}
	err = fileformat.WithoutGzip(file, limits.format(), problems, func(file File) error {
		if fileformat.IsZip(file) {
			workbook, err := fileformat.OpenArchive(file, limits.format(), problems)
			if err != nil {
				return err
			}
			return fileformat.ReadWorkbook(workbook, required, limits.format(), problems, readRows)
		}
		in, err := fileformat.OpenText(file, problems)
		if in == nil {
			return err
		}
		head := fileformat.Peek(in)
		if _, isTable := fileformat.SeparatorOf(head, required); startsAsJSON.Match(head) || !isTable && hasJSONLine.Match(head) {
			return fileformat.ReadJSONRecords(in, limits.format(), problems, readRecord)
		}
		return fileformat.ReadCSV(in, required, limits.format(), problems, readRows)
	})
	if err != nil && !errors.Is(err, fileformat.ErrStop) {
		return nil, err
	}
	if records == 0 && problems.Count == 0 {
		problems.Addf(0, "", "has no records")
	}
	return problems.Warnings, problems.Err()
}

// ReadText reads a plain text, whichever way it was saved. An error is a cause that reads after the file's name.
func ReadText(file File) (string, error) {
	problems := &benchmark.Problems{}
	in, err := fileformat.OpenText(file, problems)
	if err != nil {
		return "", err
	} else if in == nil {
		return "", errors.New(problems.List[0].Cause)
	}
	text, err := io.ReadAll(in)
	return string(text), err
}

// ReadCountry reads any usual spelling of a country as its code. It gives "" for one that it has reported as wrong.
func ReadCountry(given *record.Value) string { return readCountry(given) }
