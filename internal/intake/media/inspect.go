// Package media checks the images and videos that samples name, and stores them with thumbnails.
package media

import (
	"bufio"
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

// Inspect checks that a file is whole and of an allowed type, which it tells from the content.
// Every error is a benchmark.Error that names the file and the cause.
func Inspect(files fs.FS, path string, limits Limits) (benchmark.Media, error) {
	item, err := inspect(files, path, limits)
	if err != nil {
		return benchmark.Media{}, benchmark.Errorf(benchmark.Invalid, "%s %v", text.Quote(path), err)
	}
	return item, nil
}

func inspect(files fs.FS, path string, limits Limits) (benchmark.Media, error) {
	item := benchmark.Media{Path: path}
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
	if err != nil || item.IsVideo() {
		return item, err
	}
	return item, withFile(files, path, func(file io.Reader) error {
		if err := withPicture(context.Background(), item, file, func(image.Image) {}); err != nil {
			return corrupt(formats[item.Type], err)
		}
		return nil
	})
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
func survey(file io.Reader, item *benchmark.Media, limits Limits) error {
	digest := sha256.New()
	content := bufio.NewReader(io.TeeReader(io.LimitReader(file, item.Size), digest))
	head, err := content.Peek(sniffLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(err)
	}
	item.Type = sniff(head)
	f, err := checkType(*item, head)
	if err != nil {
		return err
	}
	size, err := f.size(content, item.Size)
	if err != nil {
		return corrupt(f, err)
	}
	// The file is read to its own end, where an archive checks it against its checksum.
	if _, err := io.Copy(io.Discard, io.MultiReader(content, io.LimitReader(file, 1))); err != nil {
		return unreadable(err)
	}
	item.Width, item.Height, item.Hash = size.X, size.Y, hex.EncodeToString(digest.Sum(nil))
	if pixels(*item) > limits.Pixels {
		return fmt.Errorf("is too large: %d × %d pixels, where the limit is %g megapixels",
			item.Width, item.Height, float64(limits.Pixels)/1e6)
	}
	return nil
}

func checkType(item benchmark.Media, head []byte) (format, error) {
	f, ok := formats[item.Type]
	switch {
	case item.Type == "application/octet-stream":
		return f, errors.New("is corrupt or of an unknown type; it must be " + allowedNames)
	case !ok:
		return f, fmt.Errorf("holds %s; it must be %s", item.Type, allowedNames)
	case f.contradicts(item.Path):
		return f, fmt.Errorf("is mislabelled: it is %s, so its name must end in %s", f.name, f.extensions[0])
	case isAnimatedWebP(head):
		return f, errors.New("is an animated WebP, which cannot be checked; save it as GIF, MP4 or WebM")
	}
	return f, nil
}

func (f format) size(content *bufio.Reader, length int64) (size image.Point, err error) {
	if f.walk != nil {
		size, err = f.walk(&cursor{content: content, length: length})
	} else {
		var config image.Config
		config, err = f.measure(content)
		size = image.Pt(config.Width, config.Height)
	}
	if err == nil && (size.X <= 0 || size.Y <= 0) {
		err = errors.New("it holds no picture")
	}
	return size, err
}

func corrupt(f format, cause error) error {
	if errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, io.EOF) {
		cause = errors.New("it is cut short")
	}
	return fmt.Errorf("is corrupt: it starts as %s, but cannot be read (%w)", f.name, cause)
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
