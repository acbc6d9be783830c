package media

import (
	"errors"
	"image"
)

// walkMP4 goes through the boxes of an ISO base media file, and gives the size of its video track.
func walkMP4(c *cursor) (image.Point, error) {
	var track, picture image.Point
	var hasFrames bool
	for c.more() {
		start := c.at
		size, name := c.number(4), c.code()
		switch size {
		case 0:
			size = c.length - start
		case 1:
			size = c.number(8)
		}
		body := size - (c.at - start)
		if c.err == nil && body < 0 {
			return picture, errors.New("a box is shorter than its header")
		}
		c.expect(body)
		switch {
		case name == "moov", name == "trak", name == "mdia":
			continue // their bodies are boxes
		case name == "tkhd" && body >= 8:
			c.skip(body - 8) // it ends on the width and height, in 16.16 fixed point
			track = image.Pt(int(c.number(4)>>16), int(c.number(4)>>16))
		case name == "hdlr" && body >= 12:
			c.skip(8)
			if c.code() == "vide" {
				picture = track
			}
		case name == "mdat":
			hasFrames = hasFrames || body > 0
		}
		c.skip(start + size - c.at)
	}
	if c.err == nil && !hasFrames {
		return picture, errNoFrames
	}
	return picture, c.err
}

var errNoFrames = errors.New("it holds no frames")
