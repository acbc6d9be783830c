package media_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

// halfRed is red on the left and transparent on the right.
func halfRed(width, height int) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(0, 0, width/2, height), image.NewUniform(color.NRGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	return picture
}

func encoded(encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	var content bytes.Buffer
	must(0, encode(&content, picture))
	return content.Bytes()
}

func wholeFiles() map[string][]byte {
	files := map[string][]byte{
		"still.png": encoded(png.Encode, halfRed(64, 48)),
		"still.JPG": encoded(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }, halfRed(64, 48)),
	}
	for _, name := range []string{"animated.gif", "still.webp", "clip.mp4", "fragmented.mp4", "clip.webm", "live.webm"} {
		files[name] = fixture(name)
	}
	return files
}

func inspect(name string, content []byte) (benchmark.Media, error) {
	return media.Inspect(fstest.MapFS{name: {Data: content}}, name, media.DefaultLimits())
}

func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// readFolder reads results against the benchmark in a folder of testdata.
func readFolder(folder string, results []byte, files fs.FS) (*intake.Results, error) {
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark.json", fixture(folder+"/benchmark.json")), intake.DefaultLimits())
	file := intake.Bytes("results.jsonl", results)
	file.Media = files
	return intake.ReadResults(file, must(b, err), intake.DefaultLimits())
}

func readOwnResults(folder string) (*intake.Results, error) {
	return readFolder(folder, fixture(folder+"/results.jsonl"), os.DirFS(filepath.Join("testdata", folder)))
}
