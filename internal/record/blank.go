package record

import "strings"

// IsBlankMark knows what R, Python, databases and spreadsheets write where there is nothing.
func IsBlankMark(cell string) bool {
	switch cell {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "None", "null", "NULL", `\N`:
		return true
	}
	return false
}

// BlankIfMarked makes a text such as "NA" absent, with a warning. It is for a value that may be absent and is never free text.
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
