package media

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"io"

	"golang.org/x/image/draw"
	"golang.org/x/sync/semaphore"

	"cultureboard/internal/benchmark"
)

const (
	// maxPixelsInMemory bounds the pictures in memory. A larger picture is decoded alone.
	maxPixelsInMemory = 8_000_000
	// minPixels is what even a tiny picture counts as, for its decoder's buffers.
	minPixels = maxPixelsInMemory / 16

	thumbnailSide = 480
)

// decoding is shared by all callers, as the memory that it guards is.
var decoding = semaphore.NewWeighted(maxPixelsInMemory)

func pixels(item benchmark.Media) int64 { return int64(item.Width) * int64(item.Height) }

// withPicture decodes an image once there is room for it. The picture must not outlive use.
func withPicture(ctx context.Context, item benchmark.Media, content io.Reader, use func(image.Image)) error {
	f := formats[item.Type]
	if f.decode == nil {
		return fmt.Errorf("%q is not an allowed type of image", item.Type)
	}
	weight := min(max(pixels(item), minPixels), maxPixelsInMemory)
	if err := decoding.Acquire(ctx, weight); err != nil {
		return err
	}
	defer decoding.Release(weight)
	picture, err := f.decode(bufio.NewReader(io.LimitReader(content, item.Size)))
	if err == nil {
		use(picture)
	}
	return err
}

// thumbnail shrinks a picture onto white. A small one keeps its size.
func thumbnail(picture image.Image) image.Image {
	// A smooth scaler needs memory in proportion to its source, so a rough one goes first.
	if rough := fitted(picture.Bounds(), 3*thumbnailSide); rough.Size() != picture.Bounds().Size() {
		picture = scaled(picture, rough, draw.ApproxBiLinear)
	}
	small := fitted(picture.Bounds(), thumbnailSide)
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
