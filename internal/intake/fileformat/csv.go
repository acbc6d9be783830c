package fileformat

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// ReadCSV finds the separator and the header of a text, and hands the table over.
func ReadCSV(in *bufio.Reader, required []string, limits Limits, problems *benchmark.Problems, use func(*Table) error) error {
	separator, _ := SeparatorOf(Peek(in), required)
	t := &Table{next: csvRows(in, separator, limits, problems), separator: separator, Problems: problems}
	lacks, err := t.findHeader(required)
	if err != nil {
		return err
	}
	if len(lacks) > 0 {
		return failHeader(t.Line, required, lacks, problems)
	}
	return use(t)
}

// SeparatorOf finds the separator under which the start of a text has the header, or else comes closest to it.
func SeparatorOf(head []byte, required []string) (separator rune, found bool) {
	separator, fewest := ',', len(required)
	for line := range bytes.Lines(head) {
		for _, candidate := range ",;\t|" {
			cells, err := parseLazily(line, candidate)
			if err != nil || len(cells) == 1 && candidate != '|' {
				continue
			}
			if lacks := len(Lacking(cells, required)); lacks == 0 {
				return candidate, true
			} else if lacks < fewest {
				separator, fewest = candidate, lacks
			}
		}
	}
	return separator, false
}

func parseLazily(row []byte, separator rune) ([]string, error) {
	reader := newCSVReader(bytes.NewReader(row), separator)
	reader.LazyQuotes = true
	return reader.Read()
}

func newCSVReader(in io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(in)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// csvRows reads strictly, because a quote left open would otherwise swallow the rows after it without a word.
// Only a quote inside an unquoted cell, as in 5" plate, is let through.
func csvRows(in *bufio.Reader, separator rune, limits Limits, problems *benchmark.Problems) rowSource {
	raw := &rowRecorder{in: in, limit: limits.RecordBytes + WindowSize}
	reader := newCSVReader(raw, separator)
	line := 0
	return func() (int, []string, error) {
		cells, err := reader.Read()
		row := raw.take(reader.InputOffset())
		malformed, isMalformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, errRowTooLong) || int64(len(row)) > limits.RecordBytes:
			problems.Addf(line+1, "", "the row is over the limit of %s; is a quote left open?", text.Bytes(limits.RecordBytes))
			return 0, nil, ErrStop
		case errors.Is(err, csv.ErrBareQuote):
			line = malformed.StartLine
			cells, err = parseLazily(row, separator)
		case isMalformed:
			line = malformed.StartLine
			problems.Addf(line, "", `has a quote that is not closed at the end of its cell; inside quotes, write " as ""`)
			return line, nil, nil
		case err == nil:
			line, _ = reader.FieldPos(0)
		}
		return line, cells, err
	}
}

var errRowTooLong = errors.New("row too long")

// rowRecorder keeps the bytes that the CSV reader has taken since the last row.
type rowRecorder struct {
	in     io.Reader
	limit  int64
	kept   []byte
	offset int64
}

func (r *rowRecorder) Read(p []byte) (int, error) {
	if int64(len(r.kept)) > r.limit {
		return 0, errRowTooLong
	}
	n, err := r.in.Read(p)
	r.kept = append(r.kept, p[:n]...)
	return n, err
}

func (r *rowRecorder) take(upTo int64) []byte {
	row := r.kept[:upTo-r.offset]
	r.kept, r.offset = r.kept[len(row):], upTo
	return row
}
