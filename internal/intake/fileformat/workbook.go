package fileformat

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/xuri/excelize/v2"

	"cultureboard/internal/text"
)

// maxPartInMemory is the size from which excelize keeps a sheet, or the texts that sheets share, on disk.
const maxPartInMemory = 512 << 10

// IsWorkbook reports whether the zip is an xlsx file.
func (a Archive) IsWorkbook() bool { return a["xl/workbook.xml"] != nil }

// ReadWorkbook hands over the first sheet that has the header. Hidden sheets come last.
func (r Reader) ReadWorkbook(files Archive) (err error) {
	if !files.IsWorkbook() {
		return Stop(r.Problems, 0,
			"holds a zip where a table was expected; a zip of results and media must not be packed again")
	}
	folder, err := os.MkdirTemp("", "cultureboard-")
	if err != nil {
		return err
	}
	defer func() {
		if failure := os.RemoveAll(folder); err == nil {
			err = failure
		}
	}()
	path := filepath.Join(folder, "cells.xlsx")
	shapes, err := r.copyCells(files, path)
	if err != nil {
		return err
	}
	book, err := excelize.OpenFile(path, excelize.Options{
		TmpDir: folder, UnzipSizeLimit: max(r.Limits.UnpackedBytes, maxPartInMemory),
		UnzipXMLSizeLimit: maxPartInMemory,
	})
	if book != nil {
		defer func() { _ = book.Close() }() // it only removes files in the folder
	}
	if err != nil {
		return r.failDamaged(err)
	}
	sheets := &sheetReader{Reader: r, book: book, shapes: shapes, left: r.Limits.UnpackedBytes}
	return sheets.readFirst()
}

type sheetReader struct {
	Reader
	book   *excelize.File
	shapes map[string]partShape
	// left is how much more the cells may come to; a few bytes can name a long text, or the ten-thousandth column.
	left int64
}

func (s *sheetReader) names() []string {
	var shown, hidden []string
	for _, name := range s.book.GetSheetList() {
		if visible, _ := s.book.GetSheetVisible(name); visible { // a bad name fails when the sheet is read
			shown = append(shown, name)
		} else {
			hidden = append(hidden, name)
		}
	}
	return append(shown, hidden...)
}

func (s *sheetReader) readFirst() error {
	read, closestLine, closestLacks := "", 1, s.Columns
	names := s.names()
	for _, name := range names[:min(len(names), maxSheets)] {
		rows, err := s.book.Rows(name)
		if err != nil {
			continue // a chart, which has no cells
		}
		t := &Table{next: s.source(rows, newMergedCells(s.shapes[name].merges)), Problems: s.Problems}
		lacks, err := t.findHeader(s.Columns)
		switch {
		case err != nil:
		case len(lacks) == 0 && read == "":
			if cell := s.shapes[name].uncalculated; cell != "" {
				s.Problems.Addf(0, "cell "+text.Quote(cell),
					"has a formula but no value; open the workbook in a spreadsheet and save it again")
			}
			read = name
			err = s.Table(t)
		case len(lacks) == 0:
			s.Problems.Warnf(0, "sheet "+text.Quote(name), "was ignored; only the sheet %s was read", text.Quote(read))
		case len(lacks) < len(closestLacks):
			closestLine, closestLacks = t.Line, lacks
		}
		if err = cmp.Or(err, rows.Close()); err != nil {
			return err
		}
	}
	if read == "" {
		return s.failHeader(closestLine, closestLacks)
	}
	return nil
}

// source gives cells as their values, whatever format they are shown in. True and false are 1 and 0.
func (s *sheetReader) source(rows *excelize.Rows, merged *mergedCells) rowSource {
	line := 0
	return func() (int, []string, error) {
		var cells []string
		var err error
		more := rows.Next()
		line++
		if more {
			cells, err = rows.Columns(excelize.Options{RawCellValue: true})
		}
		if err = errors.Join(err, rows.Error()); err != nil {
			return 0, nil, s.failDamaged(err)
		} else if !more {
			return 0, nil, io.EOF
		}
		cells = merged.fill(line, cells)
		size := int64(len(cells))
		for i, cell := range cells {
			size += int64(len(cell))
			cells[i] = trimFloatNoise(cell)
		}
		s.left -= size
		if s.left < 0 {
			return 0, nil, s.failUnpacked()
		}
		return line, cells, nil
	}
}

var longDecimal = regexp.MustCompile(`^-?\d+\.\d{9,}$`)

// trimFloatNoise gives 1.1 for the 1.1000000000000001 that Excel stores, which matters where it is an id.
func trimFloatNoise(cell string) string {
	if len(cell) < len("1.1000000000000001") || !longDecimal.MatchString(cell) {
		return cell
	}
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return cell
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
