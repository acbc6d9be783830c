// Package media checks the images and videos that samples name, and stores them with thumbnails.
package media

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// Limits bounds one file.
type Limits struct{ Bytes, Pixels int64 }

// DefaultLimits is 50 MiB and 50 megapixels.
func DefaultLimits() Limits { return Limits{Bytes: 50 << 20, Pixels: 50_000_000} }

// Inspect checks that a file is whole and of an allowed type, which it tells from the content. It is Survey and then Decode.
// Every error is a benchmark.Error that names the file and the cause.
func Inspect(files fs.FS, path string, limits Limits) (benchmark.Media, error) {
	item, err := Survey(files, path, limits)
	if err == nil {
		err = item.Decode(context.Background(), files)
	}
	if err != nil {
		return benchmark.Media{}, err
	}
	return item.Media, nil
}

// Survey makes the checks that need no decoding.
func Survey(files fs.FS, path string, limits Limits) (Surveyed, error) {
	item, err := surveyFile(files, path, limits)
	if err != nil {
		return Surveyed{}, named(path, err)
	}
	return item, nil
}

// Decode checks that an image is whole.
func (s Surveyed) Decode(ctx context.Context, files fs.FS) error {
	if s.IsVideo() {
		return nil
	}
	return s.withDecoder(files, func(file io.Reader) error { return withPicture(ctx, s, file, func(image.Image) {}) })
}

// MakeThumbnail is Decode for an image, and gives a small JPEG of it.
func (s Surveyed) MakeThumbnail(ctx context.Context, files fs.FS) (small []byte, err error) {
	err = s.withDecoder(files, func(file io.Reader) error {
		small, err = thumbnail(ctx, s, file, thumbnailSide)
		return err
	})
	return small, err
}

func (s Surveyed) withDecoder(files fs.FS, decode func(io.Reader) error) error {
	return named(s.Path, withFile(files, s.Path, func(file io.Reader) error {
		if err := decode(file); err != nil {
			return undecodable(formats[s.Type], err)
		}
		return nil
	}))
}

func named(path string, cause error) error {
	if cause == nil {
		return nil
	}
	return benchmark.Errorf(benchmark.Invalid, "%s %v", text.Quote(path), cause)
}

func surveyFile(files fs.FS, path string, limits Limits) (Surveyed, error) {
	item := Surveyed{Media: benchmark.Media{Path: path}}
	info, err := fs.Stat(files, path)
	switch {
	case err != nil:
		return item, unreadable(err)
	case !info.Mode().IsRegular():
		return item, errors.New("is not a file")
	case info.Size() == 0:
		return item, errors.New("is empty")
	case info.Size() > limits.Bytes:
		return item, fmt.Errorf("is too large: %s, where the limit is %s", text.Bytes(info.Size()), text.Bytes(limits.Bytes))
	}
	item.Size = info.Size()
	err = withFile(files, path, func(file io.Reader) error { return survey(file, &item, limits) })
	return item, err
}

func withFile(files fs.FS, path string, use func(io.Reader) error) error {
	file, err := files.Open(path)
	if err != nil {
		return unreadable(err)
	}
	defer func() { _ = file.Close() }() // only read
	return use(file)
}

// survey reads a file once, in little memory, and fills in its type, the size of its picture and its hash.
func survey(file io.Reader, item *Surveyed, limits Limits) error {
	digest := sha256.New()
	content := bufio.NewReader(io.TeeReader(io.LimitReader(file, item.Size), digest))
	head, err := content.Peek(sniffLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(err)
	}
	item.Type = sniff(head)
	f, err := checkType(item.Type, head)
	if err != nil {
		return err
	}
	if err := item.measure(f, content, bytes.Clone(head)); err != nil {
		return undecodable(f, err)
	}
	// The file is read to its own end, where an archive checks it against its checksum.
	if _, err := io.Copy(io.Discard, io.MultiReader(content, io.LimitReader(file, 1))); err != nil {
		return unreadable(err)
	}
	item.Hash = hex.EncodeToString(digest.Sum(nil))
	if pixels(item.Media) > limits.Pixels {
		return fmt.Errorf("is too large: %d × %d pixels, where the limit is %g megapixels",
			item.Width, item.Height, float64(limits.Pixels)/1e6)
	}
	if allowed := maxBytesPerPixel * limits.Pixels; item.memory > allowed && item.IsHuge() {
		return fmt.Errorf("is too large: %d × %d pixels, where the limit for a picture saved in this way is %.1f megapixels; "+
			"scale it down, or save it as a JPEG that is not progressive",
			item.Width, item.Height, float64(pixels(item.Media))*float64(allowed)/float64(item.memory)/1e6)
	}
	return nil
}

func checkType(mediaType string, head []byte) (format, error) {
	f, ok := formats[mediaType]
	switch {
	case mediaType == "application/octet-stream":
		return f, errors.New("is corrupt or of an unknown type; it must be " + allowedNames)
	case !ok:
		return f, fmt.Errorf("holds %s; it must be %s", mediaType, allowedNames)
	case isAnimatedWebP(head):
		return f, errors.New("is an animated WebP, which cannot be checked; save it as GIF, MP4 or WebM")
	}
	return f, nil
}

// measure fills in the size of the picture, and the memory that decoding it takes.
func (s *Surveyed) measure(f format, content *bufio.Reader, head []byte) (err error) {
	var size image.Point
	var layout jpegLayout
	switch c := (&cursor{content: content, length: s.Size}); {
	case f.walk != nil:
		var found track
		found, err = f.walk(c)
		size, s.codec = found.size, found.codec
	case f.measure != nil:
		var config image.Config
		config, err = f.measure(content)
		size = image.Pt(config.Width, config.Height)
	default:
		layout, err = walkJPEG(c)
		size = layout.size
	}
	if err != nil {
		return err
	}
	if size.X <= 0 || size.Y <= 0 {
		return errors.New("it holds no picture")
	}
	s.Width, s.Height = size.X, size.Y
	s.memory = int64(float64(pixels(s.Media)) * cmp.Or(layout.bytesPerPixel(), bytesPerPixel(s.Media, head)))
	return nil
}

// unreadable leaves out the path in a system's error, which may be the server's own.
func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("is missing")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}
