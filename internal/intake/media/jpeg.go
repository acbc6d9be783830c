package media

import (
	"cmp"
	"fmt"
	"image"
)

// maxScans is ten times what encoders write. A scan of a few bytes has the decoder go over the whole picture.
const maxScans = 100

// jpegLayout is what a JPEG's segments say of the work of decoding it.
type jpegLayout struct {
	size image.Point
	// samples is how many a pixel has: 1.5 where colour is stored at half the width and height.
	samples float64
	// converted marks RGB and CMYK, which the decoder copies into a second picture.
	progressive, converted bool
	// unsupported is nil unless the frame is of a kind that the decoder does not know.
	unsupported error
}

// bytesPerPixel counts four for each coefficient of a progressive picture, all of which are held until its last scan.
func (l jpegLayout) bytesPerPixel() float64 {
	bytes := l.samples
	if l.progressive {
		bytes += 4 * l.samples
	}
	if l.converted {
		bytes += 4
	}
	return bytes
}

// walkJPEG goes through the segments as the decoder does, passing over whatever lies between them.
func walkJPEG(c *cursor) (layout jpegLayout, err error) {
	const (
		huffmanTable, arithmeticTable, lastFrame = 0xC4, 0xCC, 0xCF
		firstRestart, start, end, scan           = 0xD0, 0xD8, 0xD9, 0xDA
		lineCount, adobe                         = 0xDC, 0xEE
	)
	for scans := 0; scans <= maxScans; {
		c.skipPast(0xFF)
		marker := c.number(1)
		for marker == 0xFF {
			marker = c.number(1)
		}
		if c.err != nil || marker == end {
			return layout, cmp.Or(c.err, layout.unsupported)
		}
		if marker == 0 || firstRestart <= marker && marker <= start {
			continue
		}
		length := c.number(2)
		next := c.at + length - 2
		switch {
		case marker == scan:
			scans++
		case marker == lineCount && layout.size.Y == 0:
			layout.unsupported = unsupportedError("its height given after the picture")
		case marker == adobe && length >= 14:
			c.skip(11)
			layout.converted = c.number(1) == 0 || layout.converted
		case marker >= 0xC0 && marker <= lastFrame && marker != huffmanTable && marker != arithmeticTable &&
			layout.samples == 0:
			layout.readFrame(c, marker)
		}
		c.skip(next - c.at)
	}
	return layout, unsupportedError("more than 100 scans")
}

func (l *jpegLayout) readFrame(c *cursor, marker int64) {
	const progressiveFrame, firstArithmeticFrame = 0xC2, 0xC9
	l.progressive = marker == progressiveFrame
	switch bits := c.number(1); {
	case marker >= firstArithmeticFrame:
		l.unsupported = unsupportedError("arithmetic coding")
	case marker > progressiveFrame:
		l.unsupported = unsupportedError("lossless or hierarchical coding")
	case bits != 8:
		l.unsupported = unsupportedError(fmt.Sprint(bits, " bits a channel"))
	}
	l.size.Y = int(c.number(2))
	l.size.X = int(c.number(2))
	components := c.number(1)
	var blocks, mostBlocks int64 = 0, 1
	for range components {
		id, factors := c.number(1), c.number(1)
		c.skip(1)
		l.converted = l.converted || id == 'R' || components == 4
		blocks += (factors >> 4) * (factors & 0xF)
		mostBlocks = max(mostBlocks, (factors>>4)*(factors&0xF))
	}
	l.samples = max(1, float64(blocks)/float64(mostBlocks))
}
