package fileformat

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// maxJSONColumns bounds the keys of flat records, since every row has a cell for each.
const maxJSONColumns = 1000

// readRecordsOrRows gives JSON to Record, or else to Table. reopen starts the text again.
func (r Reader) readRecordsOrRows(in *bufio.Reader, reopen func() *bufio.Reader) error {
	if r.Record != nil && r.AreRows == nil {
		return r.eachRecord(in, r.Record)
	}
	if r.Record != nil {
		// The start is enough to rule rows out, which spares most files a second pass.
		start, _ := r.jsonHeader(bufio.NewReaderSize(bytes.NewReader(peek(in)), windowSize))
		if !r.AreRows(start.names) {
			return r.eachRecord(in, r.Record)
		}
	}
	header, err := r.jsonHeader(reopen())
	switch {
	case err != nil && !errors.Is(err, ErrStop):
		return err
	case r.Record != nil && !r.AreRows(header.names):
		return r.eachRecord(in, r.Record)
	case len(header.names) > maxJSONColumns:
		return Stop(r.Problems, 0, "its records have more than %s different keys, which is the limit",
			text.Number(maxJSONColumns))
	case len(header.names) > 0 && len(Lacking(header.names, r.Columns)) == 0:
		return r.readRows(in, header)
	}
	// What kept the header from being read comes first.
	before := r.Problems.Count
	if err := r.eachRecord(in, func(*record.Value) error { return nil }); err != nil {
		return err
	}
	switch {
	case r.Problems.Count > before:
		return ErrStop
	case len(header.names) == 0:
		return Stop(r.Problems, 0, "has no records")
	}
	return Stop(r.Problems, header.line, "its records lack %s", text.Join(Lacking(header.names, r.Columns)))
}

// eachRecord reads JSON records, and refuses a file that holds them all in one object.
func (r Reader) eachRecord(in *bufio.Reader, each func(*record.Value) error) error {
	key, isFirst := "", true
	if len(r.Columns) > 0 {
		key = r.Columns[0]
	}
	r.Record = func(rec *record.Value) error {
		if isFirst {
			if layout := rec.WholeTable(key); layout != "" {
				return Stop(r.Problems, 0, "%s", layout)
			}
		}
		isFirst = false
		return each(rec)
	}
	return r.readJSON(in)
}

// jsonColumns is the keys of all records, in the order in which they first come.
type jsonColumns struct {
	line   int
	names  []string
	byFold map[string]int
}

// jsonHeader reports no problems, since they are met again when the records are read.
func (r Reader) jsonHeader(in *bufio.Reader) (jsonColumns, error) {
	header := jsonColumns{byFold: map[string]int{}}
	r.Problems = &benchmark.Problems{}
	err := r.eachRecord(in, func(rec *record.Value) error {
		if header.line == 0 {
			header.line = rec.Line()
		}
		for name := range rec.Cells() {
			if _, known := header.byFold[text.Fold(name)]; !known {
				header.byFold[text.Fold(name)] = len(header.names)
				header.names = append(header.names, name)
			}
		}
		if len(header.names) > maxJSONColumns {
			return ErrStop
		}
		return nil
	})
	return header, err
}

func (r Reader) readRows(in *bufio.Reader, header jsonColumns) error {
	var readErr error
	nextRecord, stop := iter.Pull(func(yield func(*record.Value) bool) {
		readErr = r.eachRecord(in, func(rec *record.Value) error {
			if !yield(rec) {
				return ErrStop
			}
			return nil
		})
	})
	defer stop()
	var cellCount int64
	next := func() (int, []string, error) {
		rec, more := nextRecord()
		if !more && readErr != nil {
			return 0, nil, readErr
		} else if !more {
			return 0, nil, io.EOF
		}
		// A short record has as many cells as the longest, so they count towards the limit on text.
		cellCount += int64(len(header.names))
		return rec.Line(), header.cellsOf(rec, r.Problems), r.checkText(cellCount)
	}
	return r.Table(&Table{next: next, Problems: r.Problems, Header: slices.Clone(header.names), Line: header.line})
}

func (h jsonColumns) cellsOf(rec *record.Value, problems *benchmark.Problems) []string {
	cells := make([]string, len(h.names))
	for name, cell := range rec.Cells() {
		at := h.byFold[text.Fold(name)]
		switch {
		case cell == "":
		case cells[at] != "":
			problems.Addf(rec.Line(), "", "%s is given twice", text.Quote(name))
		default:
			cells[at] = cell
		}
	}
	return cells
}
