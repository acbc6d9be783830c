package media

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"io"

	"golang.org/x/sync/semaphore"

	"cultureboard/internal/benchmark"
)

const (
	// maxPixelsInMemory bounds the pictures in memory. A larger picture is decoded alone.
	maxPixelsInMemory = 8_000_000
	// minPixels is what even a tiny picture counts as, for its decoder's buffers.
	minPixels = maxPixelsInMemory / 16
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
