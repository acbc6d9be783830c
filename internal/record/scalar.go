package record

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"cultureboard/internal/text"
)

// Text is the value as text, or "" where it is absent. A number reads as its digits.
func (v *Value) Text() string {
	if v.kind != number && !v.is(str) {
		return ""
	}
	if strings.ContainsRune(v.text, 0) {
		v.Fail("holds a NUL character")
		return ""
	}
	return v.text
}

// Prose is a text of any number of lines, without its padding.
func (v *Value) Prose() string { return strings.TrimSpace(strings.ReplaceAll(v.Text(), "\r\n", "\n")) }

// ProseUpTo is Prose of at most so many characters.
func (v *Value) ProseUpTo(maxLength int) string {
	prose := v.Prose()
	if length := utf8.RuneCountInString(prose); length > maxLength {
		v.Fail("is %s characters long; the limit is %s", text.Number(length), text.Number(maxLength))
	}
	return prose
}

// Label is a short text on one line, such as an id or a name, without its padding.
func (v *Value) Label(maxLength int) string {
	label := text.CollapseSpace(v.Text())
	if v.kind == number {
		// Tools that hold ids as floats write 3 as 3.0.
		label = strings.TrimSuffix(label, ".0")
	}
	if length := utf8.RuneCountInString(label); length > maxLength {
		v.Fail("is %s characters long; the limit is %s", text.Number(length), text.Number(maxLength))
	} else if strings.ContainsFunc(label, unicode.IsControl) {
		v.Fail("%s holds a control character", text.Quote(label))
	}
	return label
}

// RequiredLabel is a Label that must be there and not blank.
func (v *Value) RequiredLabel(maxLength int) string {
	before := v.problems.Count
	label := v.Label(maxLength)
	if label == "" && v.problems.Count == before {
		v.failAbsent()
	}
	return label
}

// Labels is a list of labels, without blanks and repeats.
func (v *Value) Labels(maxItems, maxLength int) []string {
	items := v.Items()
	labels := make([]string, len(items))
	for i, item := range items {
		labels[i] = item.Label(maxLength)
	}
	labels = text.Distinct(labels)
	if len(labels) > maxItems {
		v.Fail("has %s items; the limit is %s", text.Number(len(labels)), text.Number(maxItems))
	}
	return labels
}

var (
	decimalNumber = regexp.MustCompile(`^[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?$`)
	// "1,234" is a thousand and more to some, and a little over one to others.
	ambiguousComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
	notFinite      = regexp.MustCompile(`(?i)^[+-]?(nan|inf|infinity)$`)
)

// plainDigits undoes padding, typeset minus signs and the full-width digits of East Asian keyboards.
func plainDigits(text string) string {
	return strings.ReplaceAll(width.Fold.String(strings.TrimSpace(text)), "−", "-")
}

// Number is the value as a finite number. It is not ok where the value is absent or wrong.
func (v *Value) Number() (value float64, ok bool) {
	if v.kind != str && !v.is(number) {
		return 0, false
	}
	digits := v.text
	if v.kind == str {
		digits = plainDigits(digits)
		switch {
		case !v.decimalComma && ambiguousComma.MatchString(digits):
			v.Fail("%s can be read two ways; use a decimal point and no thousands separator", text.Quote(digits))
			return 0, false
		case !decimalNumber.MatchString(digits) && !notFinite.MatchString(digits):
			v.Fail("must be a number, not %s", v)
			return 0, false
		}
		digits = strings.Replace(digits, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(digits, 64)
	if errors.Is(err, strconv.ErrSyntax) || math.IsNaN(value) || math.IsInf(value, 0) {
		v.Fail("must be a finite number, not %s", text.Quote(v.text))
		return 0, false
	}
	return value, true
}

// NumberIn is a Number from low to high.
func (v *Value) NumberIn(low, high float64) (value float64, ok bool) {
	value, ok = v.Number()
	if ok && (value < low || value > high) {
		v.Fail("%g is out of range; it must be from %g to %g", value, low, high)
		return 0, false
	}
	return value, ok
}

// RequiredNumber is a NumberIn that must be there.
func (v *Value) RequiredNumber(low, high float64) (value float64, ok bool) {
	v.Require()
	return v.NumberIn(low, high)
}

// YesNo reads yes, no, true and false in any case, the last two also as European spreadsheets save them.
// It reports no problem for anything else.
func (v *Value) YesNo() (yes, ok bool) {
	if v.kind != str && v.kind != boolean {
		return false, false
	}
	switch text.Fold(v.text) {
	case "yes", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar":
		return true, true
	case "no", "false", "falsch", "faux", "falso", "onwaar":
		return false, true
	}
	return false, false
}

// IsNumeric reports whether the value is a number, or text that looks like one.
func (v *Value) IsNumeric() bool {
	return v.kind == number || v.kind == str && decimalNumber.MatchString(plainDigits(v.text))
}

// Bool is the value as true or false, false where it is absent.
func (v *Value) Bool() bool {
	if yes, ok := v.YesNo(); ok || !v.Present() {
		return yes
	}
	if digit := WholeID(plainDigits(v.text)); digit == "0" || digit == "1" {
		return digit == "1"
	}
	v.Fail("must be true or false, not %s", v)
	return false
}
