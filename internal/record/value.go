// Package record holds a parsed record whose values know their line and path, and report what is wrong with them.
// Every results format is read into it, so one set of checks serves them all.
package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

type kind uint8

const (
	missing kind = iota
	null
	str
	number
	boolean
	list
	object
)

var kindNames = [...]string{"nothing", "null", "text", "a number", "true or false", "a list", "an object"}

// Value is one value of a record. Asking for what is not there gives a missing Value, never nil.
type Value struct {
	kind kind
	read bool
	// mark is set in a null that was written as NaN or the like.
	mark bool
	// decimalComma is set where "1,250" can only be one and a quarter.
	decimalComma bool
	line         int
	key          string
	text         string
	children     []*Value
	parent       *Value
	problems     *benchmark.Problems
	// columns is set in a record that was put together from a table.
	columns *columns
}

// Line is where the value stands in its file.
func (v *Value) Line() int { return v.line }

// Present reports whether the value is there and not null.
func (v *Value) Present() bool { return v.kind > null }

// Empty reports whether the value is absent, null, or an object with nothing but padding.
func (v *Value) Empty() bool {
	isGiven := func(m *Value) bool { return !m.IsPadding() }
	return !v.Present() || v.kind == object && !slices.ContainsFunc(v.children, isGiven)
}

// Key is a member's name as a value of its own, for objects whose keys are users' text.
func (v *Value) Key() *Value {
	key := &Value{kind: str, line: v.line, key: v.key, text: v.key, parent: v.parent, problems: v.problems}
	if v.columns != nil {
		key.columns = &columns{value: v.columns.key}
	}
	return key
}

// Verbatim reads a number as the text that it was written as, so that version 1.0 is not version 1.
func (v *Value) Verbatim() *Value {
	if v.kind == number {
		v.kind = str
	}
	return v
}

// Raw is a scalar as it was written, unchecked.
func (v *Value) Raw() string { return v.text }

// Require is Present, and reports a problem where that is false.
func (v *Value) Require() bool {
	if !v.Present() {
		v.failAbsent()
	}
	return v.Present()
}

// IsObject reports whether the value is an object, and a problem where it is something else.
func (v *Value) IsObject() bool { return v.is(object) }

// IsObjectOrIgnored is IsObject with a warning in place of the problem. It is for a field whose name files were once free to use.
func (v *Value) IsObjectOrIgnored() bool {
	if v.Present() && v.kind != object {
		v.Warn("is ignored, because it is not an object")
	}
	return v.kind == object
}

func (v *Value) is(want kind) bool {
	if v.Present() && v.kind != want {
		v.Fail("must be %s, not %s", kindNames[want], v)
	}
	return v.kind == want
}

// String describes the value for a message.
func (v *Value) String() string {
	switch v.kind {
	case str:
		return "the text " + text.Quote(v.text)
	case number, boolean:
		return v.text
	}
	return kindNames[v.kind]
}

// Field is an object's member, whatever the case or padding of its name.
func (v *Value) Field(name string) *Value {
	var found *Value
	for _, child := range v.members() {
		if !strings.EqualFold(strings.TrimSpace(child.key), name) {
			continue
		}
		if found == nil {
			found = child
		} else if !child.read {
			child.Fail("is given twice")
		}
		child.read = true
	}
	if found == nil {
		return &Value{line: v.line, key: name, parent: v, problems: v.problems}
	}
	return found
}

// Peek is Field, but checks nothing and leaves the member unread.
func (v *Value) Peek(name string) *Value {
	for _, child := range v.members() {
		if strings.EqualFold(strings.TrimSpace(child.key), name) {
			return child
		}
	}
	return &Value{line: v.line, key: name, parent: v, problems: v.problems}
}

func (v *Value) members() []*Value {
	if v.kind != object {
		return nil
	}
	return v.children
}

// Members is the values of an object whose keys are data. Each has its Key.
func (v *Value) Members() []*Value {
	v.is(object)
	return v.members()
}

// Items is a list's values.
func (v *Value) Items() []*Value {
	if !v.is(list) {
		return nil
	}
	return v.children
}

// Objects is the items of a list of objects.
func (v *Value) Objects() []*Value {
	var objects []*Value
	for _, item := range v.Items() {
		if item.Require() && item.IsObject() {
			objects = append(objects, item)
		}
	}
	return objects
}

// WarnUnread warns, once per file, of each member of an object that nothing asked for.
func (v *Value) WarnUnread() {
	for _, child := range v.members() {
		if !child.read {
			child.Warn("is not a field of this format and was ignored")
		}
	}
}

// Unread lists the members of an object that hold something and that nothing asked for.
func (v *Value) Unread() []*Value {
	return slices.DeleteFunc(slices.Clone(v.members()), func(m *Value) bool { return m.read || !m.holdsSomething() })
}

func (v *Value) holdsSomething() bool {
	return v.text != "" || slices.ContainsFunc(v.children, (*Value).holdsSomething)
}

// Warn reports something harmless about the value, once per file, field and format.
func (v *Value) Warn(format string, args ...any) {
	v.problems.Warnf(v.line, v.path(false), format, args...)
}

// Fail reports a problem with the value.
func (v *Value) Fail(format string, args ...any) { v.FailNear("", format, args...) }

// FailNear reports a problem with the value, and the valid value that was probably meant.
func (v *Value) FailNear(nearest, format string, args ...any) {
	field := v.path(!v.problems.Full()) // finding an index is slow in a long list
	v.problems.Add(benchmark.Problem{Line: v.line, Field: field, Cause: fmt.Sprintf(format, args...), Nearest: nearest})
}

func (v *Value) path(withIndexes bool) string {
	if v.columns != nil {
		return shownKey(v.columns.value)
	}
	if v.parent == nil {
		return ""
	}
	above := v.parent.path(withIndexes)
	if v.parent.kind == list && v.kind != missing {
		if i := slices.Index(v.parent.children, v); i >= 0 && withIndexes {
			return above + "[" + strconv.Itoa(i) + "]"
		}
		return above + "[]"
	}
	return strings.TrimPrefix(above+"."+shownKey(v.key), ".")
}

func shownKey(key string) string {
	if quoted := text.Quote(key); quoted != `"`+key+`"` || key == "" {
		return quoted
	}
	return key
}
