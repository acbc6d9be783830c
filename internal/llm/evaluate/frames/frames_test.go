package frames_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"cultureboard/internal/llm/evaluate/frames"
)

func TestImagesShrinkOntoWhiteAndNeverGrow(t *testing.T) {
	for given, want := range map[image.Point]image.Point{{400, 200}: {100, 50}, {30, 60}: {30, 60}, {1, 900}: {1, 100}} {
		path := filepath.Join(t.TempDir(), "clear.png")
		if err := imaging.Save(imaging.New(given.X, given.Y, color.Transparent), path); err != nil {
			t.Fatal(err)
		}
		content, err := frames.OfImage(path, 100)
		if err != nil {
			t.Fatal(err)
		}
		picture := decoded(t, content)
		if red, _, _, _ := picture.At(0, 0).RGBA(); picture.Bounds().Size() != want || red != 0xFFFF {
			t.Errorf("%v became %v, with red at %d", given, picture.Bounds().Size(), red)
		}
	}
}

func TestAPhotographIsTurnedUpright(t *testing.T) {
	const turnRight = "\xFF\xE1\x00\x22Exif\x00\x00MM\x00\x2A\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 40, 20)), nil); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "sideways.jpg")
	if err := os.WriteFile(path, slices.Insert(plain.Bytes(), 2, []byte(turnRight)...), 0o600); err != nil {
		t.Fatal(err)
	}
	content, err := frames.OfImage(path, 100)
	if err != nil || decoded(t, content).Bounds().Size() != image.Pt(20, 40) {
		t.Errorf("it was not turned (%v)", err)
	}
}
