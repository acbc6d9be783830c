package web_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/web/webtest"
)

const dinners = "example-descriptors"

var dinnerResults = examples.For("descriptors").Results

func exampleBenchmark(t *testing.T, method string) *benchmark.Benchmark {
	t.Helper()
	var b benchmark.Benchmark
	if err := json.Unmarshal(examples.For(method).Benchmark, &b); err != nil {
		t.Fatal(err)
	}
	return &b
}

// dinnerSite is a site with the example of the descriptors method, and no entry.
func dinnerSite(t *testing.T, database store.Config, adjustments ...func(*webtest.Options)) *webtest.FullSite {
	t.Helper()
	site := webtest.StartFull(t, database, adjustments...)
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "descriptors")})
	return site
}

func greyPicture(t *testing.T, width int) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 8))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// withPictures zips results with grey pictures of the given widths.
func withPictures(t *testing.T, results string, widths map[string]int) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, content []byte) {
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(content)
		}
		if err := errors.Join(err, archive.Flush()); err != nil {
			t.Fatal(err)
		}
	}
	add("results.jsonl", []byte(results))
	for name, width := range widths {
		add(name, greyPicture(t, width))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}
