package fileformat

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"cultureboard/internal/benchmark"
)

// Opening is the first rows of one sheet, or of a text under one separator. One of them may be the header.
type Opening [][]string

// ReadAny is Read for a table whose columns are not known beforehand. From the file's openings, choose gives names
// that the header has, or none if no row can be one. Columns is then only for JSON in which JSONHint is found.
func (r Reader) ReadAny(file Content, choose func([]Opening) []string) error {
	read := func(unpacked Content) error {
		var err error
		r.Columns, err = r.findColumns(unpacked, choose)
		if err != nil {
			return err
		}
		return r.readUnpacked(unpacked)
	}
	if !isGzip(firstBytes(file, 2)) {
		return read(file)
	}
	return r.WithUnpacked(func() (io.ReadCloser, error) { return gzip.NewReader(fromStart(file)) }, read)
}

// findColumns reports no problem, since whatever is wrong is found again when the file is read.
func (r Reader) findColumns(file Content, choose func([]Opening) []string) ([]string, error) {
	r.Problems = &benchmark.Problems{}
	unlessReported := func(err error) error {
		if errors.Is(err, ErrStop) {
			return nil
		}
		return err
	}
	if IsZip(file) {
		openings, err := r.sheetOpenings(file)
		return choose(openings), unlessReported(err)
	}
	in, err := r.OpenText(file)
	switch {
	case err != nil:
		return nil, unlessReported(err)
	case !r.isJSON(peek(in)):
		return choose(textOpenings(peek(in))), nil
	case r.JSONHint != nil && r.JSONHint.Match(peek(in)):
		return r.Columns, nil
	}
	return nil, nil
}

func textOpenings(head []byte) (openings []Opening) {
	for _, separator := range ",;\t|" {
		reader := newCSVReader(bytes.NewReader(head), separator)
		reader.LazyQuotes = true
		openings = append(openings, openingOf(func() (int, []string, error) {
			cells, err := reader.Read()
			return 0, cells, err
		}))
	}
	return openings
}

func (r Reader) sheetOpenings(file Content) (openings []Opening, err error) {
	files, err := r.OpenArchive(file)
	if err != nil {
		return nil, err
	}
	r.Columns = nil
	w := &workbook{Reader: r, parts: Archive{}}
	w.Table = func(t *Table) error {
		openings = append(openings, openingOf(t.next))
		w.read = "" // so that the next sheet is handed over too
		return nil
	}
	for name, part := range files {
		w.parts[strings.ToLower(name)] = part
	}
	sheets, err := w.listSheets()
	if err != nil || len(sheets) > maxSheets {
		return nil, nil
	}
	if err := w.readTexts(); err != nil {
		return nil, err
	}
	for _, sheet := range sheets {
		if err := w.readSheet(sheet); err != nil {
			return openings, err
		}
	}
	return openings, nil
}

// openingOf stops at the window's size, since a few bytes of a sheet can name many long texts.
func openingOf(next rowSource) (opening Opening) {
	for size := 0; len(opening) <= maxTitleRows && size < windowSize; {
		_, cells, err := next()
		if err != nil {
			break
		}
		cells = filled(cells)
		for _, cell := range cells {
			size += 1 + len(cell)
		}
		if len(cells) > 0 {
			opening = append(opening, cells)
		}
	}
	return opening
}

// WithRows is a table like this one, with another header and other rows. next is not ok after the last.
func (t Table) WithRows(
	header []string, next func() (line int, cells []string, ok bool), problems *benchmark.Problems,
) *Table {
	rows := func() (int, []string, error) {
		line, cells, ok := next()
		if !ok {
			return 0, nil, io.EOF
		}
		return line, cells, nil
	}
	return &Table{Separator: t.Separator, Line: t.Line, Header: header, Problems: problems, next: rows}
}
