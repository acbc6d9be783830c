package fileformat

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// rowSource gives a table's rows in turn, and io.EOF after the last.
type rowSource func() (line int, cells []string, err error)

// maxTitleRows is how many rows may stand above the header.
const maxTitleRows = 50

// Table is the rows of a text or a sheet, or flat JSON records.
type Table struct {
	next rowSource
	// Separator is 0 for a sheet, and for JSON.
	Separator rune
	Problems  *benchmark.Problems
	Header    []string
	// Line is the header's, or that of the row which came closest to being one.
	Line int
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// filled is a row without the blank cells at its end.
func filled(cells []string) []string {
	for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Lacking lists the required columns that a row does not name.
func Lacking(cells, required []string) []string {
	return slices.DeleteFunc(slices.Clone(required), func(name string) bool {
		name = text.Fold(name)
		return slices.ContainsFunc(cells, func(cell string) bool { return text.Fold(cell) == name })
	})
}

const qualtricsRow = "is the last of the three header rows of a Qualtrics export; " +
	"delete it and the row of questions above it, and keep the row of column names"

func isQualtricsID(cell string) bool { return strings.HasPrefix(cell, `{"ImportId":`) }

// findHeader reads up to the first row that has the required columns. Failing that, it says what the closest one lacks.
func (t *Table) findHeader(required []string) (lacks []string, err error) {
	t.Line, lacks = 1, required
	for above := 0; len(lacks) > 0 && above <= maxTitleRows; {
		line, cells, err := t.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(filled(cells)) > 0 {
			above++
		}
		if slices.ContainsFunc(cells, isQualtricsID) {
			t.Problems.Notef("Line %d "+qualtricsRow+", renamed to those that are needed.", line)
		}
		if absent := Lacking(cells, required); len(absent) < len(lacks) {
			t.Line, t.Header, lacks = line, cells, absent
		}
	}
	return lacks, nil
}

func (r Reader) failHeader(line int, lacks []string) error {
	cause := "has no header row with the columns " + text.Join(r.Columns)
	if len(lacks) < len(r.Columns) {
		cause += "; this row lacks " + text.Join(lacks)
	}
	return Stop(r.Problems, line, "%s", cause)
}

// EachRow goes through the rows below the header that hold something.
func (t *Table) EachRow(each func(line int, cells []string) error) error {
	// A row that overhangs the header only by blank cells may still have been shifted by a stray separator,
	// unless every row does so alike.
	type rowWidth struct{ line, cells int }
	var overhanging []rowWidth
	minWidth := math.MaxInt
	for {
		line, all, err := t.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if err := checkNotHopeless(t.Problems); err != nil {
			return err
		}
		cells := filled(all)
		switch {
		case len(cells) == 0, t.isHeader(cells):
			continue
		case slices.ContainsFunc(cells, isQualtricsID):
			return Stop(t.Problems, line, qualtricsRow)
		case len(cells) > len(t.Header) && t.Separator != 0:
			t.failTooWide(line, len(cells))
			continue
		case len(all) > len(t.Header) && t.Separator != 0 && len(overhanging) < benchmark.MaxProblems:
			overhanging = append(overhanging, rowWidth{line, len(all)})
		}
		minWidth = min(minWidth, len(all))
		t.warnNameless(line, cells)
		if err := each(line, all); err != nil {
			return err
		}
	}
	for _, row := range overhanging {
		if row.cells > minWidth {
			t.failTooWide(row.line, row.cells)
		}
	}
	return nil
}

func (t *Table) failTooWide(line, cells int) {
	t.Problems.Addf(line, "", "has %d cells, but the header has %d; put quotes around a cell that holds the separator",
		cells, len(t.Header))
}

// isHeader knows the header where it comes again, as it does in files joined end to end.
func (t *Table) isHeader(cells []string) bool {
	return slices.EqualFunc(cells, filled(t.Header), func(cell, name string) bool {
		return cell == name || strings.HasPrefix(cell, "\uFEFF") && strings.Trim(cell, "\uFEFF\"") == name
	})
}

func (t *Table) warnNameless(line int, cells []string) {
	for i, cell := range cells {
		if (i >= len(t.Header) || isBlank(t.Header[i])) && !isBlank(cell) {
			t.Problems.Warnf(line, "column "+strconv.Itoa(i+1), "has no name and was ignored")
		}
	}
}

// Row makes cells of this table into an object. Where ; or a tab separates the cells, a comma in a number is a decimal one.
func (t *Table) Row(line int, names, cells []string) *record.Value {
	return record.NewRow(line, names, cells, t.Problems).WithDecimalCommas(t.Separator == ';' || t.Separator == '\t')
}

// EachRecord gives each row as an object keyed by the header.
func (t *Table) EachRecord(each func(*record.Value) error) error {
	return t.EachRow(func(line int, cells []string) error { return each(t.Row(line, t.Header, cells)) })
}
