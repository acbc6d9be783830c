package demo

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A placeholder is a grid of tiles above a caption.
const (
	tileSide      = 100
	tileColumns   = 4
	tileRows      = 3
	captionHeight = 56
	caption       = "Made-up placeholder"
)

// palette is colours as 0xRRGGBB, from the darkest to the lightest.
type palette [4]uint32

var palettes = []palette{
	{0x2F4858, 0x55828B, 0xA9C5BB, 0xF1EFE4},
	{0x5B3A35, 0xB9745A, 0xE3BC94, 0xF8F0E3},
	{0x39482F, 0x7C9162, 0xC9CE9B, 0xF4F2E2},
	{0x403A5C, 0x8479A8, 0xD2BBD0, 0xF5EFF0},
}

func (p palette) ink(i int) image.Image {
	return image.NewUniform(color.RGBA{R: uint8(p[i] >> 16), G: uint8(p[i] >> 8), B: uint8(p[i]), A: 0xFF})
}

func newLettering() (font.Face, error) {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: 30, DPI: 72})
}

func drawPlaceholder(colours palette, lettering font.Face, c chance) image.Image {
	const width, top = tileColumns * tileSide, tileRows * tileSide
	canvas := image.NewRGBA(image.Rect(0, 0, width, top+captionHeight))
	draw.Draw(canvas, canvas.Bounds(), colours.ink(0), image.Point{}, draw.Src)
	for i := range tileColumns * tileRows {
		tile := image.Rect(0, 0, tileSide, tileSide).Add(image.Pt(i%tileColumns, i/tileColumns).Mul(tileSide))
		ground := 1 + c.IntN(len(colours)-1)
		figure := (ground + 1 + c.IntN(len(colours)-1)) % len(colours)
		draw.Draw(canvas, tile, colours.ink(ground), image.Point{}, draw.Src)
		tileShape(c).Draw(canvas, tile, colours.ink(figure), image.Point{})
	}
	pen := font.Drawer{Dst: canvas, Src: colours.ink(len(colours) - 1), Face: lettering}
	pen.Dot = fixed.Point26_6{
		X: (fixed.I(width) - pen.MeasureString(caption)) / 2,
		Y: fixed.I(top) + (fixed.I(captionHeight)+lettering.Metrics().CapHeight)/2,
	}
	pen.DrawString(caption)
	return canvas
}

// tileShape is a disc that the tile may crop to a half or a quarter.
func tileShape(c chance) *vector.Rasterizer {
	const corners = 96
	x, y, radius := float64(c.IntN(3))/2, float64(c.IntN(3))/2, 0.5
	switch {
	case x == 0.5 && y == 0.5:
		radius = 0.32
	case x != 0.5 && y != 0.5:
		radius = 1
	}
	shape := vector.NewRasterizer(tileSide, tileSide)
	shape.MoveTo(float32(unit(x+radius)*tileSide), float32(y*tileSide))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		shape.LineTo(float32(unit(x+radius*cos)*tileSide), float32(unit(y+radius*sin)*tileSide))
	}
	shape.ClosePath()
	return shape
}
