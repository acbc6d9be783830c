package media

import (
	"errors"
	"image"
	"math/bits"
)

// walkGIF goes through every frame, since the decoder stops after the first.
func walkGIF(c *cursor) (track, error) {
	const extension, frame, trailer = 0x21, 0x2C, 0x3B
	side := func() int { return int(bits.ReverseBytes16(uint16(c.number(2)))) }
	palette := func(flags int64) int64 { return (flags >> 7) * 3 << (flags&7 + 1) }

	c.skip(int64(len("GIF89a")))
	picture := track{size: image.Pt(side(), side())}
	c.skip(2 + palette(c.number(1)))
	for {
		switch block := c.number(1); {
		case c.err != nil, block == trailer:
			return picture, c.err
		case block == extension:
			c.skip(1)
		case block == frame:
			c.skip(8)
			c.skip(1 + palette(c.number(1)))
		default:
			return picture, errors.New("a block is of no known kind")
		}
		for length := c.number(1); length > 0; length = c.number(1) {
			c.skip(length)
		}
	}
}
