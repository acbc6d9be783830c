package media

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// cursor reads a container from start to end. After a failure, which err keeps, it reads zeros.
type cursor struct {
	content    *bufio.Reader
	at, length int64
	err        error
}

func (c *cursor) more() bool { return c.err == nil && c.at < c.length }

// expect fails unless so many bytes are still to come.
func (c *cursor) expect(count int64) {
	if c.err == nil && (count < 0 || count > c.length-c.at) {
		c.err = io.ErrUnexpectedEOF
	}
}

func (c *cursor) skip(count int64) {
	c.expect(count)
	if c.err == nil {
		_, c.err = c.content.Discard(int(count))
		c.at += count
	}
}

// skipPast moves beyond the next byte of a value.
func (c *cursor) skipPast(value byte) {
	for c.err == nil {
		passed, err := c.content.ReadSlice(value)
		c.at += int64(len(passed))
		if !errors.Is(err, bufio.ErrBufferFull) {
			c.err = err
			return
		}
	}
}

// number reads a big-endian number of up to eight bytes.
func (c *cursor) number(width int) (value int64) {
	c.expect(int64(width))
	for ; width > 0 && c.err == nil; width-- {
		var next byte
		next, c.err = c.content.ReadByte()
		value = value<<8 | int64(next)
		c.at++
	}
	return value
}

// code reads a four-letter name.
func (c *cursor) code() string {
	n := c.number(4)
	return string([]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)})
}

// text reads a name of a given length, which may be padded with zeros. It passes over all but the start of a long one.
func (c *cursor) text(length int64) string {
	const maxLength = 32
	var name []byte
	for range min(length, maxLength) {
		name = append(name, byte(c.number(1)))
	}
	c.skip(length - int64(len(name)))
	return strings.TrimRight(string(name), "\x00")
}
