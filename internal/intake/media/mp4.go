package media

import (
	"errors"
	"image"
)

// walkMP4 goes through the boxes of an ISO base media file, and gives its video track.
func walkMP4(c *cursor) (track, error) {
	var picture track
	var trackSize image.Point
	var inVideo, hasFrames bool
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
			trackSize = image.Pt(int(c.number(4)>>16), int(c.number(4)>>16))
		case name == "hdlr" && body >= 12:
			c.skip(8)
			inVideo = c.code() == "vide"
			if inVideo {
				picture.size = trackSize
			}
		case name == "minf" && inVideo && picture.codec == "":
			picture.codec = readCodec(c, start+size)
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

// readCodec finds the codec in a track's media information, which stops at end. It gives "" if nothing says.
func readCodec(c *cursor, end int64) string {
	const listHeader, boxHeader, pictureFields = 8, 8, 78
	if !enterBox(c, end, "stbl") || !enterBox(c, end, "stsd") || end-c.at < listHeader+boxHeader {
		return ""
	}
	c.skip(listHeader)
	entryStart := c.at
	entryEnd := min(end, entryStart+c.number(4))
	codec := c.code()
	if codec != "avc1" && codec != "avc3" || entryEnd-c.at < pictureFields {
		return codec
	}
	c.skip(pictureFields)
	if enterBox(c, entryEnd, "avcC") && entryEnd-c.at >= 2 {
		c.skip(1)
		const highProfile = 100
		if profile := c.number(1); profile > highProfile {
			return deepH264
		}
	}
	return codec
}

// enterBox moves to the body of the next box of a name, if there is one before end.
func enterBox(c *cursor, end int64, name string) bool {
	const header = 8
	for c.err == nil && end-c.at >= header {
		body := c.number(4) - header
		if c.code() == name {
			return true
		}
		if body < 0 || body > end-c.at {
			return false
		}
		c.skip(body)
	}
	return false
}

var errNoFrames = errors.New("it holds no frames")
