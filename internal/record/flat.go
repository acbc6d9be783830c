package record

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"cultureboard/internal/text"
)

// Cells gives an object as a table's row, by column. An object of plain values within it becomes columns such as
// external.clip, and a list stays in its cell as JSON.
func (v *Value) Cells() iter.Seq2[string, string] {
	return func(yield func(column, cell string) bool) {
		for _, member := range v.members() {
			if member.kind != object || slices.ContainsFunc(member.children, (*Value).isNested) {
				if !yield(member.key, member.cell()) {
					return
				}
				continue
			}
			for _, inner := range member.children {
				if !yield(member.key+"."+inner.key, inner.cell()) {
					return
				}
			}
		}
	}
}

func (v *Value) isNested() bool { return v.kind == list || v.kind == object }

func (v *Value) cell() string {
	if !v.isNested() {
		return v.text
	}
	var parts []string
	for _, child := range v.children {
		part := child.cell()
		if !child.isNested() {
			part = jsonString(part)
		}
		if v.kind == object {
			part = jsonString(child.key) + ":" + part
		}
		parts = append(parts, part)
	}
	if v.kind == object {
		return "{" + strings.Join(parts, ",") + "}"
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// WholeTable names the layout and its cure where an object is not one record but holds them all. It is "" otherwise.
// key is a field that every record has, or "" where none is known.
func (v *Value) WholeTable(key string) string {
	const pandasCure = `; write it with to_json(orient="records", lines=True)`
	members := v.members()
	isRecord := func(m *Value) bool { return m.kind == object && (key == "" || m.Peek(key).Present()) }
	isColumn := func(m *Value) bool { return m.kind == object && len(m.children) == len(members[0].children) }
	all := func(holds func(*Value) bool) bool {
		return len(members) > 0 && !slices.ContainsFunc(members, func(m *Value) bool { return !holds(m) })
	}
	switch own := v.Peek(key); {
	case own.Present() && !own.isNested():
		return ""
	case v.Peek("columns").kind == list && v.Peek("data").kind == list:
		return `is one object of columns and data, as pandas writes with orient="split"` + pandasCure
	case all(isRecord) && strings.Trim(members[0].key, "0123456789") == "":
		return `is one object of numbered rows, as pandas writes with orient="index"` + pandasCure
	case all(isColumn) && len(members) > 1 && (key == "" || own.Present()):
		return `is one object of columns, as pandas writes by default (orient="columns")` + pandasCure
	case all(func(m *Value) bool { return m.kind == list }) && own.Present():
		return "is one object with a list for each column; write one record on each line, or a list of records"
	}
	for _, member := range members {
		if member.kind == list && len(member.children) > 0 && isRecord(member.children[0]) {
			return "has its records wrapped in an object, under " + text.Quote(member.key) +
				"; save that list alone, or one record on each line"
		}
	}
	return ""
}
