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

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// maxPartInMemory is the size from which excelize keeps a sheet, or the texts that sheets share, on disk.
const maxPartInMemory = 512 << 10

func (a Archive) IsWorkbook() bool { return a["xl/workbook.xml"] != nil }

// ReadWorkbook hands over the first sheet that has the header. Hidden sheets come last.
func ReadWorkbook(files Archive, required []string, limits Limits, problems *benchmark.Problems, use func(*Table) error) (err error) {
	if !files.IsWorkbook() {
		return Stop(problems, 0, "holds a zip where a table was expected; a zip of results and media must not be packed again")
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
	shapes, err := copyCells(files, path, limits, problems)
	if err != nil {
		return err
	}
	book, err := excelize.OpenFile(path, excelize.Options{
		TmpDir: folder, UnzipSizeLimit: max(limits.UnpackedBytes, maxPartInMemory), UnzipXMLSizeLimit: maxPartInMemory,
	})
	if book != nil {
		defer func() { _ = book.Close() }() // it only removes files in the folder
	}
	if err != nil {
		return failDamaged(err, problems)
	}
	sheets := &sheetReader{book: book, shapes: shapes, limits: limits, problems: problems, left: limits.UnpackedBytes}
	return sheets.readFirst(required, use)
}

type sheetReader struct {
	book     *excelize.File
	shapes   map[string]partShape
	limits   Limits
	problems *benchmark.Problems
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

func (s *sheetReader) readFirst(required []string, use func(*Table) error) error {
	read, closestLine, closestLacks := "", 1, required
	names := s.names()
	for _, name := range names[:min(len(names), maxSheets)] {
		rows, err := s.book.Rows(name)
		if err != nil {
			continue // a chart, which has no cells
		}
		t := &Table{next: s.source(rows, newMergedCells(s.shapes[name].merges)), Problems: s.problems}
		lacks, err := t.findHeader(required)
		switch {
		case err != nil:
		case len(lacks) == 0 && read == "":
			if cell := s.shapes[name].uncalculated; cell != "" {
				s.problems.Addf(0, "cell "+text.Quote(cell), "has a formula but no value; open the workbook in a spreadsheet and save it again")
			}
			read, err = name, use(t)
		case len(lacks) == 0:
			s.problems.Warn(benchmark.Problem{Field: "sheet " + text.Quote(name), Cause: "was ignored; only the sheet " + text.Quote(read) + " was read"})
		case len(lacks) < len(closestLacks):
			closestLine, closestLacks = t.Line, lacks
		}
		if err = cmp.Or(err, rows.Close()); err != nil {
			return err
		}
	}
	if read == "" {
		return failHeader(closestLine, required, closestLacks, s.problems)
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
		if line++; more {
			cells, err = rows.Columns(excelize.Options{RawCellValue: true})
		}
		if err = errors.Join(err, rows.Error()); err != nil {
			return 0, nil, failDamaged(err, s.problems)
		} else if !more {
			return 0, nil, io.EOF
		}
		cells = merged.fill(line, cells)
		size := int64(len(cells))
		for i, cell := range cells {
			cells[i], size = minNumberLength(cell), size+int64(len(cell))
		}
		if s.left -= size; s.left < 0 {
			return 0, nil, failUnpacked(s.limits, s.problems)
		}
		return line, cells, nil
	}
}

var longDecimal = regexp.MustCompile(`^-?\d+\.\d{9,}$`)

// minNumberLength gives 1.1 for the 1.1000000000000001 that Excel stores, which matters where it is an id.
func minNumberLength(cell string) string {
	if len(cell) < len("1.1000000000000001") || !longDecimal.MatchString(cell) {
		return cell
	}
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return cell
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
