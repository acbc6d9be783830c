package media_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/intake/media"
)

func preview(t *testing.T, content []byte) ([]byte, error) {
	return media.Preview(t.Context(), io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), media.DefaultLimits())
}

func TestAPreviewIsASmallJPEG(t *testing.T) {
	small := must(jpeg.Decode(bytes.NewReader(must(preview(t, encoded(png.Encode, halfRed(2000, 1000)))))))
	if size := small.Bounds().Size(); size != image.Pt(720, 360) {
		t.Errorf("the preview is %v", size)
	}
}

func TestOnlyAWholePictureHasAPreview(t *testing.T) {
	whole := encoded(png.Encode, halfRed(64, 48))
	for cause, content := range map[string][]byte{
		"is a video": fixture("clip.mp4"), "is corrupt": whole[:len(whole)-20], "holds text/html": []byte("<html>Not found</html>"),
		"holds image/svg+xml": []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), "it must be JPEG": nil,
	} {
		if _, err := preview(t, content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// withOrientation puts an Exif segment that holds only that tag behind a JPEG's first marker.
func withOrientation(photograph []byte, orientation byte) []byte {
	exif := []byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00")
	exif = append(exif, orientation, 0, 0, 0, 0, 0, 0)
	return slices.Concat(photograph[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, exif, photograph[2:])
}

func TestAPhotographIsTurnedUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 64, 32))
	draw.Draw(stored, image.Rect(0, 0, 16, 16), image.White, image.Point{}, draw.Src)
	photograph := encoded(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }, stored)
	// Each has the size of the picture as it is shown, and where its white corner is then.
	for orientation, want := range map[byte]struct{ size, white image.Point }{
		1: {image.Pt(64, 32), image.Pt(8, 8)}, 2: {image.Pt(64, 32), image.Pt(56, 8)},
		3: {image.Pt(64, 32), image.Pt(56, 24)}, 4: {image.Pt(64, 32), image.Pt(8, 24)},
		5: {image.Pt(32, 64), image.Pt(8, 8)}, 6: {image.Pt(32, 64), image.Pt(24, 8)},
		7: {image.Pt(32, 64), image.Pt(24, 56)}, 8: {image.Pt(32, 64), image.Pt(8, 56)},
		9: {image.Pt(64, 32), image.Pt(8, 8)},
	} {
		shown := must(jpeg.Decode(bytes.NewReader(must(preview(t, withOrientation(photograph, orientation))))))
		brightness := color.GrayModel.Convert(shown.At(want.white.X, want.white.Y)).(color.Gray).Y
		if shown.Bounds().Size() != want.size || brightness < 200 {
			t.Errorf("orientation %d: %v, with a brightness of %d at %v", orientation, shown.Bounds(), brightness, want.white)
		}
	}
}
