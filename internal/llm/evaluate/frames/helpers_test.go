package frames_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"testing"
)

func decoded(t *testing.T, content []byte) image.Image {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func grey(picture image.Image) int {
	return int(color.GrayModel.Convert(picture.At(1, 1)).(color.Gray).Y)
}
