package fileformat

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
)

// The size of the largest sheet.
const maxColumns, maxRows = 16_384, 1_048_576

var errNoSuchCell = errors.New("a cell lies outside the sheet, or names a text that is not there")

// sheet reads a sheet's rows. It gives cells as their values, whatever format they are shown in. True and false are 1 and 0.
type sheet struct {
	markup *markup
	texts  sharedTexts
	merged *mergedCells
	// line is the last row given. ahead is the number of one that has begun in the XML, or 0.
	line, ahead int
	// awaitsCalculation marks a workbook that asks to be calculated when it is opened. Its formulas may hold 0 until then.
	awaitsCalculation bool
	// uncalculated is the first cell with a formula and no result, as scripts write them, and failed the first that holds an error.
	uncalculated, failed string
	// width is the last row's, which the next is likely to share. value is a buffer.
	width int
	value []byte
}

// nextRow passes over rows that the XML leaves out, unless a merged cell reaches into them.
func (s *sheet) nextRow() (line int, cells []string, err error) {
	if s.ahead == 0 {
		if !s.markup.find("row") {
			return 0, nil, cmp.Or(s.markup.err, io.EOF)
		}
		number, _ := strconv.Atoi(s.markup.attribute("r")) // a row without one follows the last
		if number > maxRows {
			return 0, nil, errNoSuchCell
		}
		s.ahead = max(number, s.line+1)
	}
	s.line++
	if s.line == s.ahead || len(s.merged.open) == 0 {
		s.line, s.ahead = s.ahead, 0
		if cells, err = s.readCells(); err != nil {
			return 0, nil, err
		}
	}
	return s.line, s.merged.fill(s.line, cells), nil
}

func (s *sheet) readCells() ([]string, error) {
	m, cells, column := s.markup, make([]string, 0, s.width), 0
	for depth := m.depth; m.nextWithin(depth); {
		if m.name() != "c" {
			continue
		}
		column++
		reference := m.attribute("r")
		if reference != "" {
			column, _ = parseReference(reference)
		}
		value, found := s.readValue(reference)
		if !found || column < 1 || column > maxColumns {
			return nil, cmp.Or(m.err, errNoSuchCell)
		}
		if value != "" {
			cells = append(cells, make([]string, max(0, column-len(cells)))...)
			cells[column-1] = value
		}
	}
	s.width = len(cells)
	return cells, m.err
}

// readValue reads the cell that has just opened.
func (s *sheet) readValue(reference string) (value string, found bool) {
	m := s.markup
	kind, hasFormula := m.attribute("t"), false
	s.value = s.value[:0]
	for depth := m.depth; m.nextWithin(depth); {
		switch m.name() {
		case "v":
			s.value = m.appendText(s.value[:0])
		case "is":
			s.value, kind = appendRichText(s.value[:0], m), "inlineStr"
		case "f":
			hasFormula = true
		}
	}
	value = string(s.value)
	s.noteFault(reference, kind, value, hasFormula)
	switch {
	case kind == "s" && value != "":
		return s.texts.lookUp(value)
	case kind == "" || kind == "n":
		return trimFloatNoise(value), true
	}
	return value, true
}

// noteFault keeps the name of a cell that does not hold what its author meant. #N/A is how people write that there is no value.
func (s *sheet) noteFault(reference, kind, value string, hasFormula bool) {
	switch {
	case kind == "e" && value != "#N/A":
		s.failed = cmp.Or(s.failed, reference, "in row "+strconv.Itoa(s.line))
	case hasFormula && value == "" && kind != "str", hasFormula && value == "0" && s.awaitsCalculation:
		s.uncalculated = cmp.Or(s.uncalculated, reference, "in row "+strconv.Itoa(s.line))
	}
}

// parseReference reads a cell's name, such as B7, and counts from 1. It gives zeros for what is no name.
func parseReference(reference string) (column, row int) {
	for _, b := range []byte(reference) {
		switch letter := b | ' '; {
		case column > maxColumns || row > maxRows:
			return 0, 0
		case 'a' <= letter && letter <= 'z' && row == 0:
			column = 26*column + int(letter-'a') + 1
		case '0' <= b && b <= '9':
			row = 10*row + int(b-'0')
		case b != '$':
			return 0, 0
		}
	}
	return column, row
}

var longDecimal = regexp.MustCompile(`^-?\d+\.\d{9,}$`)

// trimFloatNoise gives 1.1 for the 1.1000000000000001 that Excel stores, which matters where it is an id.
func trimFloatNoise(cell string) string {
	const longestNumber = 32
	if len(cell) < len("1.1000000000000001") || len(cell) > longestNumber || !longDecimal.MatchString(cell) {
		return cell
	}
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return cell
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
