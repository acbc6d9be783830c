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
	// Ordinary pictures share sharedMemory. A picture that needs more than half of it is huge.
	sharedMemory = 64 << 20
	hugeMemory   = sharedMemory / 2
	// minMemory is what even a tiny picture counts as, for the buffers that decode and scale it.
	minMemory = sharedMemory / 8
	// usualBytesPerPixel is what most pictures take once decoded, at most. None may take more than maxBytesPerPixel
	// for each pixel of the limit.
	usualBytesPerPixel, maxBytesPerPixel = 4, 6
)

// These are shared by all callers, as the memory that they guard is. Huge pictures go one at a time, and keep no other waiting.
var decoding, decodingHuge = semaphore.NewWeighted(sharedMemory), semaphore.NewWeighted(1)

// Surveyed is a file that has passed every check but decoding.
type Surveyed struct {
	benchmark.Media
	// memory is about how many bytes decoding it takes.
	memory int64
	codec  string
}

// Pixels is how many decoding it gives: none for a video.
func (s Surveyed) Pixels() int64 {
	if s.IsVideo() {
		return 0
	}
	return pixels(s.Media)
}

// IsHuge reports whether decoding it must wait for every other such picture.
func (s Surveyed) IsHuge() bool { return s.memory > hugeMemory }

func pixels(item benchmark.Media) int64 { return int64(item.Width) * int64(item.Height) }

// bytesPerPixel is the most that decoding takes, for any type but JPEG.
func bytesPerPixel(item benchmark.Media, head []byte) float64 {
	const pngDepth, pngInterlace = 24, 28
	switch {
	case item.IsVideo():
		return 0
	case item.Type == "image/webp":
		return 2 * usualBytesPerPixel
	case item.Type != "image/png" || len(head) <= pngInterlace:
		return usualBytesPerPixel
	}
	bytes := float64(usualBytesPerPixel)
	if head[pngDepth] == 16 {
		bytes *= 2
	}
	if head[pngInterlace] != 0 {
		bytes *= 1.5
	}
	// The decoder also holds two rows, which matters where there are hardly more.
	return bytes * float64(item.Height+2) / float64(item.Height)
}

// withPicture decodes an image once there is room for it. The picture must not outlive use.
func withPicture(ctx context.Context, item Surveyed, content io.Reader, use func(image.Image)) error {
	f := formats[item.Type]
	if f.decode == nil {
		return fmt.Errorf("%q is not an allowed type of image", item.Type)
	}
	room, weight := decoding, max(item.memory, minMemory)
	if item.IsHuge() {
		room, weight = decodingHuge, 1
	}
	if err := room.Acquire(ctx, weight); err != nil {
		return err
	}
	defer room.Release(weight)
	picture, err := f.decode(bufio.NewReader(io.LimitReader(content, item.Size)))
	if err == nil {
		use(picture)
	}
	return err
}
