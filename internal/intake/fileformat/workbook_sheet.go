package fileformat

import (
	"bytes"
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
	// uncalculated is a cell with a formula and no result, as scripts write them.
	uncalculated string
	// width is the last row's, which the next is likely to share. value and reference are buffers.
	width            int
	value, reference []byte
}

// nextRow passes over rows that the XML leaves out, unless a merged cell reaches into them.
func (s *sheet) nextRow() (line int, cells []string, err error) {
	if s.ahead == 0 {
		if !s.markup.find("row") {
			return 0, nil, cmp.Or(s.markup.err, io.EOF)
		}
		number, _ := strconv.Atoi(string(s.markup.attribute("r"))) // a row without one follows the last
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
	for depth := m.inside(); m.nextWithin(depth); {
		if string(m.name) != "c" {
			continue
		}
		column++
		if s.reference = append(s.reference[:0], m.attribute("r")...); len(s.reference) > 0 {
			column, _ = parseReference(s.reference)
		}
		value, found := s.readValue()
		if !found || column < 1 || column > maxColumns {
			return nil, cmp.Or(m.err, errNoSuchCell)
		}
		if value != "" {
			cells = append(cells, make([]string, max(0, column-len(cells)))...)
			cells[column-1] = trimFloatNoise(value)
		}
	}
	s.width = len(cells)
	return cells, m.err
}

// readValue reads the cell that has just opened.
func (s *sheet) readValue() (value string, found bool) {
	m := s.markup
	kind := m.attribute("t")
	isShared, mayBeBlank, hasFormula := string(kind) == "s", string(kind) == "str", false
	s.value = s.value[:0]
	for depth := m.inside(); m.nextWithin(depth); {
		switch string(m.name) {
		case "v":
			s.value = m.appendText(s.value[:0])
		case "is":
			s.value, isShared = appendRichText(s.value[:0], m), false
		case "f":
			hasFormula = true
		}
	}
	if hasFormula && !mayBeBlank && len(s.value) == 0 && s.uncalculated == "" {
		s.uncalculated = cmp.Or(string(s.reference), "in row "+strconv.Itoa(s.line))
	}
	if isShared && len(s.value) > 0 {
		return s.texts.lookUp(s.value)
	}
	return string(s.value), true
}

// parseReference reads a cell's name, such as B7, and counts from 1. It gives zeros for what is no name.
func parseReference(reference []byte) (column, row int) {
	for _, b := range bytes.TrimPrefix(reference, []byte("$")) {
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
	if len(cell) < len("1.1000000000000001") || cell[0] > '9' || !longDecimal.MatchString(cell) {
		return cell
	}
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return cell
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
