package record

import (
	"slices"
	"strings"

	"cultureboard/internal/text"
)

// IsBlankMark knows what R, Python, databases and spreadsheets write where there is nothing.
func IsBlankMark(cell string) bool {
	switch cell {
	case "NA", "nan", "NaN", "NaT", "None", "undefined", `\N`:
		return true
	}
	isCell := func(mark string) bool { return len(mark) == len(cell) && strings.EqualFold(mark, cell) }
	return slices.ContainsFunc([]string{"n/a", "#n/a", "<na>", "null"}, isCell)
}

// looksBlank also knows what may stand for nothing and may be a word, such as none, and a formula's errors. Those are
// no blanks, since a value was meant, and so are refused wherever a number or a name must stand.
func looksBlank(word string) bool {
	switch strings.ToLower(strings.Trim(word, " -–—.?()[]<>")) {
	case "", "na", "n.a", "n/a", "nan", "nat", "nil", "none", "null", "undefined",
		"#ref!", "#value!", "#name", "#div/0!", "#num!", "#null!":
		return true
	}
	return IsBlankMark(word)
}

// WarnOfMarks points out, among the texts that were read from a value, one that was kept and may stand for nothing.
func (v *Value) WarnOfMarks(noun string, texts []string) {
	if at := slices.IndexFunc(texts, looksBlank); at >= 0 {
		v.Warn("%s counts as a %s; if it stands for nothing, leave it out", text.Quote(texts[at]), noun)
	}
}

// BlankIfMarked makes a text such as "NA" absent, with a warning.
// It is for a value that may be absent and is never free text.
func (v *Value) BlankIfMarked() *Value {
	if v.kind == str && IsBlankMark(strings.TrimSpace(v.text)) {
		v.markAbsent()
	}
	return v
}

func (v *Value) markAbsent() {
	v.Warn("%s was read as no value", strings.TrimSpace(v.text))
	v.kind, v.mark, v.text = null, true, ""
}

// failAbsent says why a value that is plainly written there counts as absent.
func (v *Value) failAbsent() {
	if v.mark {
		v.Fail("is required, and NaN or the like is no value")
		return
	}
	v.Fail("is required")
}

// IsPadding reports whether a member is a null in JSON. Arrow gives every record the keys of all the others, as nulls.
func (v *Value) IsPadding() bool { return v.kind == null && v.columns == nil }
