package benchmark

import (
	"errors"
	"fmt"
	"time"
)

// Code is the kind of an Error. The web layer maps it to a status in one place.
type Code string

// The kinds of error whose message is safe to show.
const (
	Invalid      Code = "invalid"
	NotFound     Code = "not_found"
	Gone         Code = "gone"
	Forbidden    Code = "forbidden"
	Unauthorised Code = "unauthorised"
	TooLarge     Code = "too_large"
	TooMany      Code = "too_many"
	Conflict     Code = "conflict"
	Unavailable  Code = "unavailable"
)

// Error is a failure that a user can understand and act on.
type Error struct {
	Code    Code
	Message string
	// RetryAfter is how long until trying again can help, where that is known.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error whose message is shown to users.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// CodeOf is the code of the Error in err's chain, or "" for an internal failure.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return ""
}
