package media

import (
	"errors"
	"math/bits"
	"strings"
)

// The ids of the Matroska elements that matter here (RFC 9559).
const (
	segment     = 0x18538067
	tracks      = 0x1654AE6B
	trackEntry  = 0xAE
	codecID     = 0x86
	videoTrack  = 0xE0
	pixelWidth  = 0xB0
	pixelHeight = 0xBA
	cluster     = 0x1F43B675
	simpleBlock = 0xA3
	blockGroup  = 0xA0
)

// walkWebM goes through the elements of a WebM file, and gives its video track.
func walkWebM(c *cursor) (track, error) {
	var picture track
	var hasFrames bool
	for c.more() {
		id, _ := variableNumber(c)
		marked, marker := variableNumber(c)
		size := marked - marker
		switch id {
		case segment, cluster, tracks, trackEntry, videoTrack:
			// Their bodies are elements. A recording leaves its sizes open, as all ones.
			if size != marker-1 {
				c.expect(size)
			}
		case codecID:
			if name := c.text(size); picture.codec == "" && strings.HasPrefix(name, "V_") {
				picture.codec = name
			}
		case pixelWidth:
			picture.size.X = int(c.number(int(min(size, 4))))
		case pixelHeight:
			picture.size.Y = int(c.number(int(min(size, 4))))
		default:
			hasFrames = hasFrames || id == simpleBlock || id == blockGroup
			c.skip(size)
		}
	}
	if c.err == nil && !hasFrames {
		return picture, errNoFrames
	}
	return picture, c.err
}

// variableNumber reads a number whose highest set bit, the marker, says how long it is.
func variableNumber(c *cursor) (marked, marker int64) {
	first := c.number(1)
	if first == 0 {
		if c.err == nil {
			c.err = errors.New("an element has no valid header")
		}
		return 0, 0
	}
	rest := bits.LeadingZeros8(uint8(first))
	return first<<(8*rest) | c.number(rest), 1 << (7 * (rest + 1))
}
