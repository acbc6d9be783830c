package media_test

import (
	"bytes"
	"image/png"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/datatest"
	"cultureboard/internal/intake/media"
)

func TestTheTypeIsToldFromTheContent(t *testing.T) {
	types := map[string]string{".png": "image/png", ".JPG": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp", ".mp4": "video/mp4", ".webm": "video/webm"}
	for name, content := range wholeFiles() {
		for _, path := range []string{name, "no-ending", "guidance_7.5", "a.png", "a.jpg", "a.mp4", "a.mov", "a.html"} {
			want := benchmark.Media{Path: path, Hash: hashOf(content), Type: types[filepath.Ext(name)], Size: int64(len(content)), Width: 64, Height: 48}
			if got, err := inspect(path, content); got != want || !media.Allowed(got.Type) {
				t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
			}
		}
	}
	for _, mediaType := range []string{"", "image/svg+xml", "text/html", "image/png; x", "video/quicktime"} {
		if media.Allowed(mediaType) {
			t.Errorf("%q is allowed", mediaType)
		}
	}
}

func TestResultsMayNameAJPEGAsAPNG(t *testing.T) {
	results := must(readOwnResults("jpeg-named-png"))
	if len(results.Media) != 1 || results.Media[0].Type != "image/jpeg" || len(results.Warnings) > 0 {
		t.Errorf("got %+v, with the warnings %v", results.Media, results.Warnings)
	}
}

func TestABadFileIsNamedWithItsCause(t *testing.T) {
	still := encoded(png.Encode, halfRed(64, 48))
	flipped := bytes.Clone(still)
	flipped[len(flipped)/2] ^= 0xFF
	wide := encoded(png.Encode, halfRed(200, 100))
	files := fstest.MapFS{
		"empty.png":     {},
		"folder/a.png":  {Data: still},
		"heavy.png":     {Data: make([]byte, 30<<10)},
		"wide.png":      {Data: wide[:40]}, // only the header, so the size must be told without decoding
		"flipped.png":   {Data: flipped},
		"drawing.png":   {Data: []byte(`<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>`)},
		"page.jpg":      {Data: []byte(`<!doctype html><title>Not found</title>`)},
		"noise.png":     {Data: []byte{1, 2, 3}},
		"animated.webp": {Data: fixture("animated.webp")},
		"sound.mp4":     {Data: fixture("sound.mp4")},
		"apple.mp4":     {Data: bytes.Replace(fixture("clip.mp4"), []byte("ftypisom"), []byte("ftypqt  "), 1)},
	}
	for path, cause := range map[string]string{
		"absent.png":    "is missing",
		"empty.png":     "is empty",
		"folder":        "is not a file",
		"heavy.png":     "is too large: 30 KiB, where the limit is 20 KiB",
		"wide.png":      "is too large: 200 × 100 pixels, where the limit is 0.01 megapixels",
		"flipped.png":   "is corrupt",
		"drawing.png":   "holds image/svg+xml",
		"page.jpg":      "holds text/html",
		"noise.png":     "is corrupt or of an unknown type",
		"animated.webp": "is an animated WebP",
		"sound.mp4":     "is corrupt: it starts as an MP4 video, but cannot be read (it holds no picture)",
		"apple.mp4":     "holds video/quicktime",
	} {
		_, err := media.Inspect(files, path, media.Limits{Bytes: 20 << 10, Pixels: 10_000})
		if benchmark.CodeOf(err) != benchmark.Invalid || !strings.HasPrefix(err.Error(), `"`+path+`" `+cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	for name, content := range wholeFiles() {
		var passed []int
		for length := range len(content) {
			if _, err := inspect(name, content[:length]); err == nil {
				passed = append(passed, length)
			}
		}
		if len(passed) > 0 {
			t.Errorf("%s, of %d bytes, passed when cut to %v", name, len(content), passed)
		}
	}
}

func TestMAVENVideos(t *testing.T) {
	files := datatest.Files(t, "maven")
	paths := must(fs.Glob(files, "SampleData/*/*.mp4"))
	if len(paths) != 7 {
		t.Fatalf("found %q", paths)
	}
	for _, path := range paths {
		// The size is ffprobe's.
		if item, err := media.Inspect(files, path, media.DefaultLimits()); item.Type != "video/mp4" || item.Width != 720 || item.Height != 480 {
			t.Errorf("got %+v, %v", item, err)
		}
		content := must(fs.ReadFile(files, path))
		if _, err := inspect(path, content[:len(content)*9/10]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s, cut off: %v", path, err)
		}
	}
}
