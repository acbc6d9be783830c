package media

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"io"

	"github.com/bep/imagemeta"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"cultureboard/internal/benchmark"
)

const (
	thumbnailSide = 480
	// previewSide is larger, because a preview is all that the site shows of its picture.
	previewSide      = 720
	thumbnailQuality = 82
)

// Preview checks a picture from elsewhere as Inspect does an upload, and gives a small JPEG of it.
// An error completes a sentence about the picture.
func Preview(ctx context.Context, content *io.SectionReader, limits Limits) ([]byte, error) {
	item := Surveyed{Media: benchmark.Media{Size: content.Size()}}
	if err := survey(io.NewSectionReader(content, 0, item.Size), &item, limits); err != nil {
		return nil, err
	}
	if item.IsVideo() {
		return nil, errors.New("is a video")
	}
	small, err := thumbnail(ctx, item, content, previewSide)
	if err != nil {
		return nil, undecodable(formats[item.Type], err)
	}
	return small, nil
}

// thumbnail is an upright JPEG of an image, no longer than a side.
func thumbnail(ctx context.Context, item Surveyed, content io.Reader, side int) ([]byte, error) {
	// Exif comes before the picture. A file in a zip cannot be wound back, so its start is kept.
	const maxHead = 256 << 10
	head, err := io.ReadAll(io.LimitReader(content, maxHead))
	if err != nil {
		return nil, err
	}
	var small image.Image
	whole := io.MultiReader(bytes.NewReader(head), content)
	if err := withPicture(ctx, item, whole, func(picture image.Image) { small = shrunk(picture, side) }); err != nil {
		return nil, err
	}
	if item.Type == "image/jpeg" {
		small = upright(small, orientationOf(bytes.NewReader(head)))
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, small, &jpeg.Options{Quality: thumbnailQuality})
	return encoded.Bytes(), err
}

// shrunk draws a picture onto white. A small one keeps its size.
func shrunk(picture image.Image, side int) image.Image {
	// A smooth scaler needs memory in proportion to its source, so a rough one goes first.
	if rough := fitted(picture.Bounds(), 3*side); rough.Size() != picture.Bounds().Size() {
		picture = scaled(picture, rough, draw.ApproxBiLinear)
	}
	small := fitted(picture.Bounds(), side)
	if small.Size() == picture.Bounds().Size() {
		return scaled(picture, small, draw.NearestNeighbor)
	}
	return scaled(picture, small, draw.BiLinear)
}

func fitted(bounds image.Rectangle, side int) image.Rectangle {
	maxSide := max(bounds.Dx(), bounds.Dy(), side)
	shrink := func(length int) int { return max(1, (length*side+maxSide/2)/maxSide) }
	return image.Rect(0, 0, shrink(bounds.Dx()), shrink(bounds.Dy()))
}

func scaled(picture image.Image, bounds image.Rectangle, scaler draw.Scaler) image.Image {
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, bounds, image.White, image.Point{}, draw.Src)
	scaler.Scale(canvas, bounds, picture, picture.Bounds(), draw.Over, nil)
	return canvas
}

// orientationOf reads the Exif tag by which a camera says how it was held, or gives 0.
func orientationOf(photograph io.ReadSeeker) (orientation uint16) {
	// Browsers pass over tags that they cannot read, too.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: photograph, ImageFormat: imagemeta.JPEG, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			orientation, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return orientation
}

// upright turns and mirrors a picture as its Exif orientation asks.
func upright(picture image.Image, orientation uint16) image.Image {
	size := picture.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	move, needed := map[uint16]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if !needed {
		return picture
	}
	if onItsSide := move[0] == 0; onItsSide {
		size = image.Pt(size.Y, size.X)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(canvas, move, picture, picture.Bounds(), draw.Src, nil)
	return canvas
}
