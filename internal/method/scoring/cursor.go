package scoring

import (
	"encoding/binary"
	"errors"
	"math"
)

var errDamaged = errors.New("a stored scoring is damaged")

func appendText(packed []byte, text string) []byte {
	return append(binary.AppendUvarint(packed, uint64(len(text))), text...)
}

// cursor reads packed bytes. After the first fault it gives zeros, so that callers check once, at the end.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) more() bool { return len(c.rest) > 0 }

func (c *cursor) fail() { c.rest, c.err = nil, errDamaged }

func (c *cursor) number() int {
	value, size := binary.Uvarint(c.rest)
	if size <= 0 || value > math.MaxInt32 {
		c.fail()
		return 0
	}
	c.rest = c.rest[size:]
	return int(value)
}

// below is a number that must be less than limit.
func (c *cursor) below(limit int) int {
	value := c.number()
	if value >= limit {
		c.fail()
		return 0
	}
	return value
}

func (c *cursor) take(size int) []byte {
	if size > len(c.rest) {
		c.fail()
		return nil
	}
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}
