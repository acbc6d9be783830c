package record

import (
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// NewRow makes a table's row into an object keyed by the header. A blank cell is null.
func NewRow(line int, header, cells []string, problems *benchmark.Problems) *Value {
	row := &Value{kind: object, line: line, problems: problems}
	for i, name := range header {
		if strings.TrimSpace(name) == "" {
			continue
		}
		cell := &Value{kind: null, line: line, key: name, parent: row, problems: problems}
		if i < len(cells) && strings.TrimSpace(cells[i]) != "" {
			cell.kind, cell.text = str, cells[i]
		}
		row.children = append(row.children, cell)
	}
	return row
}

// WithDecimalCommas sets whether a comma in a row's numbers is a decimal point.
func (v *Value) WithDecimalCommas(on bool) *Value {
	for _, cell := range v.children {
		cell.decimalComma = on
	}
	return v
}

// AsID reads a cell as WholeID does.
func (v *Value) AsID() *Value {
	v.text = WholeID(strings.TrimSpace(v.text))
	return v
}

// SameMeaning reports whether two cells differ only in spelling, as 0.5 and 0,50 or TRUE and 1 do.
func SameMeaning(a, b string) bool {
	number := func(cell string) (float64, bool) {
		v := &Value{kind: str, text: cell, decimalComma: true, problems: &benchmark.Problems{}}
		if yes, ok := v.YesNo(); yes {
			return 1, true
		} else if ok {
			return 0, true
		}
		return v.Number()
	}
	if text.Fold(a) == text.Fold(b) {
		return true
	}
	x, xIsNumber := number(a)
	y, yIsNumber := number(b)
	return xIsNumber && yIsNumber && x == y
}
