package upstream

import (
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// Unique holds the keys that a file has given so far, each with its line.
type Unique map[string]int

// Add records a key, and reports it at the given value if it has come before. The noun says what the key names.
func (u Unique) Add(at *record.Value, noun, key string) {
	if line, seen := u[key]; seen {
		at.Fail("the %s %s is given twice; it is also on line %d", noun, text.Quote(key), line)
		return
	}
	u[key] = at.Line()
}
