package record

import (
	"cultureboard/internal/text"
)

// columns names where in a table a value and its key stood, which is where their problems are reported.
type columns struct{ key, value string }

// Put adds a copy of a cell to an object, and returns it. The copy keeps the cell's line and column.
func (v *Value) Put(key string, cell *Value) *Value {
	child := *cell
	child.key, child.parent, child.read = key, v, false
	child.columns = &columns{key: cell.key, value: cell.key}
	v.children = append(v.children, &child)
	return &child
}

// PutUnder adds a cell to an object, with another cell as its key.
func (v *Value) PutUnder(key, cell *Value) {
	v.Put(text.CollapseSpace(key.text), cell).columns.key = key.key
}

// Append adds a cell to a list.
func (v *Value) Append(cell *Value) { v.Put("", cell) }

// PutObject adds an empty object, whose own problems are reported at a cell. In a list the key is not used.
func (v *Value) PutObject(key string, at *Value) *Value { return v.putEmpty(object, key, at) }

// PutList adds an empty list, whose own problems are reported at a cell.
func (v *Value) PutList(key string, at *Value) *Value { return v.putEmpty(list, key, at) }

func (v *Value) putEmpty(k kind, key string, at *Value) *Value {
	child := v.Put(key, at)
	child.kind, child.text = k, ""
	return child
}

// failRepeated reports a member whose key came before. A column's name alone would not say which.
func (v *Value) failRepeated() {
	if v.columns == nil {
		v.Fail("is given twice")
		return
	}
	v.Key().Fail("%s is given twice for this sample", text.Quote(v.key))
}
