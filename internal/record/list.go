package record

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/text"
)

// separators may part a list that has no |: commas and semicolons in several scripts, tabs and line breaks.
const separators = ",;，；、،؛\t\n"

// AsList makes a single value into a list of one, since R and others write such a list without its brackets.
func (v *Value) AsList() *Value {
	if v.kind == object && len(v.children) == 0 {
		v.kind = list
	}
	if !v.Present() || v.kind == list {
		return v
	}
	item := *v
	item.parent = v
	for _, child := range item.children {
		child.parent = &item
	}
	v.kind, v.text, v.children = list, "", []*Value{&item}
	return v
}

// AsTexts makes a cell, or a lone text, into a list of free texts. It takes apart a list as programs print it, or one
// parted by |. A comma may belong to such a text, so it parts nothing and gets a warning.
func (v *Value) AsTexts() *Value {
	if v.kind != str {
		return v.asListOfScalars()
	}
	if items, ok := parsePrintedList(v.text); ok {
		return v.setItems(items)
	}
	if !strings.Contains(v.text, "|") && strings.ContainsAny(v.text, separators+"[{") {
		v.Warn("%s was read as one text; if it is several, part them with |", text.Quote(v.text))
	}
	return v.setItems(strings.Split(v.text, "|"))
}

// AsNames is AsTexts for short names such as tags. Where no | parts them, the separators do.
// A known name is never taken apart, and a comma gets a warning unless it stands between known ones.
func (v *Value) AsNames(known Choices) *Value {
	if v.kind != str {
		return v.asListOfScalars()
	}
	isUnknown := func(name string) bool {
		_, found := known.Find(name)
		return !found
	}
	if !isUnknown(v.text) {
		return v.AsList()
	}
	if items, ok := parsePrintedList(v.text); ok {
		return v.setItems(items)
	}
	if strings.Contains(v.text, "|") {
		return v.setItems(strings.Split(v.text, "|"))
	}
	names := strings.TrimSpace(v.text)
	if inner := unquotedList.FindStringSubmatch(names); inner != nil {
		names = inner[1] + inner[2]
	} else if strings.HasPrefix(names, "[") || strings.HasPrefix(names, "{") {
		v.Warn("%s was read as one text; if it is several, part them with |", text.Quote(v.text))
		return v.AsList()
	}
	items := strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune(separators, r) })
	if len(items) > 1 && strings.ContainsAny(names, ",،") && slices.ContainsFunc(items, isUnknown) {
		v.Warn("%s was taken apart at its commas; to keep it whole, end it with |", text.Quote(v.text))
	}
	return v.setItems(items)
}

// asListOfScalars leaves an object as it is, to be reported as no list.
func (v *Value) asListOfScalars() *Value {
	if v.kind == object && len(v.children) > 0 {
		return v
	}
	return v.AsList()
}

func (v *Value) setItems(texts []string) *Value {
	var items []*Value
	for _, text := range texts {
		if strings.TrimSpace(text) != "" {
			item := *v
			item.text, item.parent = text, v
			items = append(items, &item)
		}
	}
	v.kind, v.text, v.children = list, "", items
	return v
}

const quotedPattern = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	// listWrappers hold the items of a list: Label Studio's, NumPy's, JSON's and Python's, R's, a set,
	// and the empty ones.
	listWrappers = regexp.MustCompile(`(?s)^(?:\{\s*["'](?:choices|text|labels)["']\s*:\s*\[(.*)\]\s*\}` +
		`|array\(\[(.*)\](?:,\s*dtype=[^)]*)?\)|\[(.*)\]|(?:c|list)?\((.*)\)|\{(.*)\}|set\(\)|character\(0\))$`)
	listItem = regexp.MustCompile(`^[\s,]*(?:np\.str_\((` + quotedPattern + `)\)|u?(` + quotedPattern + `)` +
		`|None|nan|NaN|null|NA)[\s,]*`)
	// unquotedList is how Spark and PostgreSQL print one.
	unquotedList = regexp.MustCompile(`^(?:\[([^\[\]"']*)\]|\{([^{}"':]*)\})$`)
)

// parsePrintedList reads a list of quoted texts, whether commas or, as NumPy has it, only spaces stand between them.
func parsePrintedList(cell string) (items []string, ok bool) {
	cell = strings.TrimSpace(cell)
	if cell == "" || !strings.ContainsAny(cell[len(cell)-1:], "])}") {
		return nil, false
	}
	wrapped := listWrappers.FindStringSubmatch(cell)
	if wrapped == nil {
		return nil, false
	}
	for rest := strings.TrimSpace(strings.Join(wrapped[1:], "")); rest != ""; {
		item := listItem.FindStringSubmatch(rest)
		if item == nil {
			return nil, false
		}
		if quoted := item[1] + item[2]; quoted != "" {
			items = append(items, unquote(quoted))
		}
		rest = rest[len(item[0]):]
	}
	return items, true
}

// unquote undoes the escapes of JSON or of Python. A backslash that starts none stays.
func unquote(quoted string) string {
	var plain string
	if json.Unmarshal([]byte(quoted), &plain) == nil {
		return plain
	}
	var letters []rune
	for rest := quoted[1 : len(quoted)-1]; rest != ""; {
		letter, _, tail, err := strconv.UnquoteChar(rest, quoted[0])
		if err != nil {
			letter, tail = rune(rest[0]), rest[1:]
		}
		letters = append(letters, letter)
		rest = tail
	}
	return string(letters)
}
