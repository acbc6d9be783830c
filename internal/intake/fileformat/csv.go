package fileformat

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"cultureboard/internal/text"
)

// ReadCSV finds the separator and the header of a text, and hands the table over.
func (r Reader) ReadCSV(in *bufio.Reader) error {
	separator, _ := separatorOf(peek(in), r.Columns)
	t := &Table{next: r.csvRows(in, separator), Separator: separator, Problems: r.Problems}
	lacks, err := t.findHeader(r.Columns)
	if err != nil {
		return err
	}
	if len(lacks) > 0 {
		return r.failHeader(t.Line, lacks)
	}
	return r.Table(t)
}

// separatorOf finds the separator under which the start of a text has the header, or else comes closest to it.
func separatorOf(head []byte, required []string) (separator rune, found bool) {
	separator, minLacking := ',', len(required)
	for line := range bytes.Lines(head) {
		for _, candidate := range ",;\t|" {
			cells, err := parseLazily(line, candidate)
			if err != nil || len(cells) == 1 && candidate != '|' {
				continue
			}
			if lacks := len(Lacking(cells, required)); lacks == 0 {
				return candidate, true
			} else if lacks < minLacking {
				separator, minLacking = candidate, lacks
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
func (r Reader) csvRows(in *bufio.Reader, separator rune) rowSource {
	raw := &rowRecorder{in: in, limit: r.Limits.RecordBytes + windowSize}
	reader := newCSVReader(raw, separator)
	line := 0
	return func() (int, []string, error) {
		cells, err := reader.Read()
		row := raw.take(reader.InputOffset())
		malformed, isMalformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, errRowTooLong) || int64(len(row)) > r.Limits.RecordBytes:
			return 0, nil, Stop(r.Problems, line+1, "the row is over the limit of %s; is a quote left open?",
				text.Bytes(r.Limits.RecordBytes))
		case errors.Is(err, csv.ErrBareQuote):
			line = malformed.StartLine
			cells, err = parseLazily(row, separator)
		case isMalformed:
			line = malformed.StartLine
			r.Problems.Addf(line, "", `has a quote that is not closed at the end of its cell; inside quotes, write " as ""`)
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
	in      io.Reader
	limit   int64
	pending []byte
	offset  int64
}

func (r *rowRecorder) Read(p []byte) (int, error) {
	if int64(len(r.pending)) > r.limit {
		return 0, errRowTooLong
	}
	n, err := r.in.Read(p)
	r.pending = append(r.pending, p[:n]...)
	return n, err
}

func (r *rowRecorder) take(upTo int64) []byte {
	row := r.pending[:upTo-r.offset]
	r.pending, r.offset = r.pending[len(row):], upTo
	return row
}
