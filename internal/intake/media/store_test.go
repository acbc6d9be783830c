package media_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/store/blob"
)

func TestKeepStoresFilesAndThumbnails(t *testing.T) {
	files := fstest.MapFS{
		"large.png": {Data: encoded(png.Encode, halfRed(1600, 400))},
		"tall.png":  {Data: encoded(png.Encode, halfRed(300, 600))},
		"small.png": {Data: encoded(png.Encode, halfRed(64, 48))},
		"clip.mp4":  {Data: fixture("clip.mp4")},
	}
	sizes := map[string]image.Point{"large.png": {480, 120}, "tall.png": {240, 480}, "small.png": {64, 48}}
	var items []benchmark.Media
	for path := range files {
		items = append(items, must(media.Inspect(files, path, media.DefaultLimits())))
	}
	blobs := blob.NewFolder(t.TempDir())
	read := func(hash string) []byte {
		file := must(blobs.Open(t.Context(), hash))
		defer func() { _ = file.Close() }()
		return must(io.ReadAll(file))
	}
	kept := must(media.Store(t.Context(), blobs, files, items))
	for i, item := range items {
		if !bytes.Equal(read(kept[i].Hash), files[item.Path].Data) || (kept[i].Thumbnail == "") != item.IsVideo() {
			t.Fatalf("%s was kept as %+v", item.Path, kept[i])
		}
		if item.IsVideo() {
			continue
		}
		small := must(jpeg.Decode(bytes.NewReader(read(kept[i].Thumbnail))))
		left, right := color.RGBAModel.Convert(small.At(4, 4)).(color.RGBA), color.RGBAModel.Convert(small.At(small.Bounds().Dx()-4, 4)).(color.RGBA)
		if small.Bounds().Size() != sizes[item.Path] || left.R < 240 || left.G > 15 || min(right.R, right.G, right.B) < 240 {
			t.Errorf("%s: a thumbnail of %v, from %v to %v", item.Path, small.Bounds(), left, right)
		}
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := media.Store(cancelled, blobs, files, items); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestKeepStoresNothingOfAFileThatChanged(t *testing.T) {
	item := must(inspect("a.png", encoded(png.Encode, halfRed(8, 8))))
	root := t.TempDir()
	_, err := media.Store(t.Context(), blob.NewFolder(root), fstest.MapFS{"a.png": {Data: []byte("<html>")}}, []benchmark.Media{item})
	if left := must(os.ReadDir(root)); benchmark.CodeOf(err) != benchmark.Conflict || len(left) > 0 {
		t.Errorf("got %v, and the store holds %v", err, left)
	}
}
