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

var hasJSONLine = regexp.MustCompile(`(?m)^\{\s*"`)

// ReadRecords reads JSON records, or a table or workbook that has the required columns, as forgivingly as results are
// read. `each` reports what is wrong on the record itself. Bad input gives a *benchmark.Problems.
func ReadRecords(file File, required []string, limits Limits, each func(*record.Value)) (warnings []benchmark.Problem, err error) {
	problems, records := &benchmark.Problems{File: file.Name}, 0
	readRecord := func(record *record.Value) error {
		records++
		if records > limits.Samples {
			return fileformat.Stop(problems, record.Line(), "has more than %s, which is the limit",
				text.Count(limits.Samples, "record"))
		}
		each(record)
		record.WarnUnread()
		return nil
	}
	format := fileformat.Reader{
		Limits: limits.format(), Problems: problems, Encoding: file.Encoding, Record: readRecord, JSONHint: hasJSONLine,
		Columns: required, Table: func(t *fileformat.Table) error { return t.EachRecord(readRecord) },
	}
	if err := format.Read(file.Reader()); failed(err) {
		return nil, err
	}
	if records == 0 && problems.Count == 0 {
		problems.Addf(0, "", "has no records")
	}
	return problems.Warnings, problems.Err()
}

// ReadText reads a plain text, whichever way it was saved. An error is a cause that reads after the file's name.
func ReadText(file File) (content string, warnings []benchmark.Problem, err error) {
	problems := &benchmark.Problems{}
	in, err := fileformat.Reader{Problems: problems, Encoding: file.Encoding}.OpenText(file.Reader())
	if failed(err) {
		return "", nil, err
	} else if err != nil {
		return "", nil, errors.New(problems.List[0].Cause)
	}
	text, err := io.ReadAll(in)
	return string(text), problems.Warnings, err
}
