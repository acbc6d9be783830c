// Package frames turns an image or a video into the small JPEG files that a judge is shown.
package frames

import (
	"bytes"
	"image"
	"image/color"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging does not know this format
)

const quality = 90

// OfImage gives an image upright, on white, and no larger than `side` either way.
func OfImage(path string, side int) ([]byte, error) {
	picture, err := imaging.Open(path, imaging.AutoOrientation(true))
	if err != nil {
		return nil, err
	}
	return shrink(picture, side)
}

func shrink(picture image.Image, side int) ([]byte, error) {
	small := imaging.Fit(picture, side, side, imaging.CatmullRom)
	onWhite := imaging.Overlay(imaging.New(small.Rect.Dx(), small.Rect.Dy(), color.White), small, image.Point{}, 1)
	var encoded bytes.Buffer
	err := imaging.Encode(&encoded, onWhite, imaging.JPEG, imaging.JPEGQuality(quality))
	return encoded.Bytes(), err
}
