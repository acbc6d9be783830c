package benchmark

import "errors"

// FieldErrorf is an Error that is also a Problem with one field, so that a form can show it there.
// The cause goes on from the field's name, as "is required" does.
func FieldErrorf(code Code, field, format string, args ...any) error {
	problems := &Problems{File: "the form"}
	problems.Addf(0, field, format, args...)
	return errors.Join(Errorf(code, "the form has 1 problem. Nothing was stored"), problems)
}
