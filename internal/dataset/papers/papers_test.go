package papers_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/papers"
)

type figure struct {
	benchmark, model, dimension, scope, source string
	value                                      float64
}

func benchmarks(t *testing.T) map[string]benchmark.Benchmark {
	t.Helper()
	byID := map[string]benchmark.Benchmark{}
	for _, file := range papers.Benchmarks() {
		decoder := json.NewDecoder(bytes.NewReader(file.Content))
		decoder.DisallowUnknownFields()
		var b benchmark.Benchmark
		if err := decoder.Decode(&b); err != nil {
			t.Fatalf("%s: %v", file.Name, err)
		}
		byID[b.ID] = b
	}
	return byID
}

func figures(t *testing.T) []figure {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(papers.Figures().Content)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	var all []figure
	for _, row := range rows[1:] {
		value, err := strconv.ParseFloat(row[5], 64)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, figure{benchmark: row[0], model: row[1], dimension: row[3], scope: row[4], value: value, source: row[6]})
	}
	return all
}

func TestEveryBenchmarkFileIsListedAndCredited(t *testing.T) {
	paths, err := filepath.Glob("benchmarks/*.json")
	if err != nil {
		t.Fatal(err)
	}
	listed := benchmarks(t)
	if len(paths) != len(listed) {
		t.Errorf("%d files, but %d benchmarks are listed", len(paths), len(listed))
	}
	for _, path := range paths {
		b := listed[strings.TrimSuffix(filepath.Base(path), ".json")]
		if b.Format != benchmark.Format || !papers.IsLabel(b.Version) || len(b.Prompts) > 0 {
			t.Errorf("%s is not a paper's version: format %d, version %q, %d prompts", path, b.Format, b.Version, len(b.Prompts))
		}
		if slices.Contains([]string{b.Title, b.Summary, b.Citation, b.URL}, "") || len(b.Caveats) == 0 {
			t.Errorf("%s lacks a title, summary, citation, url or caveat", path)
		}
		for _, note := range b.Notes {
			if note.Source == "" {
				t.Errorf("%s: no source for %q", path, note.Text)
			}
		}
	}
}

func TestEveryFigureFitsItsBenchmark(t *testing.T) {
	listed := benchmarks(t)
	for _, f := range figures(t) {
		b, known := listed[f.benchmark]
		_, isCountry := b.Countries[f.scope]
		switch {
		case !known:
			t.Errorf("unknown benchmark: %+v", f)
		case f.dimension != benchmark.All && !slices.Contains(b.DimensionIDs(), f.dimension):
			t.Errorf("unknown dimension: %+v", f)
		case !isCountry && !slices.Contains([]string{"all", "north", "south"}, f.scope):
			t.Errorf("unknown scope: %+v", f)
		case f.source == "":
			t.Errorf("no source: %+v", f)
		}
	}
}

// Sites know the figures that they were given by their content, so a row that was shipped must stay as it was.
func TestShippedFiguresAreOnlyAddedTo(t *testing.T) {
	want := []string{
		"a393138a56ec7a65be328ee7b874741a323fdfc1ae1ae78c2377def193819499",
		"8afe38b326b67ce83ee1475a76cea976b7bf09a7ff67517523b79277e64066f2",
	}
	var got []string
	for _, table := range append(papers.EarlierFigures(), papers.Figures()) {
		got = append(got, fmt.Sprintf("%x", sha256.Sum256(table.Content)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q; add rows at the end only, the released table's length to EarlierFigures, and the new checksum here", got)
	}
}

func TestNotesDrawnFromTheFiguresHold(t *testing.T) {
	all := figures(t)
	claims := []struct {
		name, benchmark string
		above           func(a, b figure) bool
	}{
		{"writing is rated lowest", "culturevidbench", func(a, b figure) bool {
			return a.dimension != b.dimension && b.dimension == "text_rendering"
		}},
		{"looks are rated above culture", "culturevidbench", func(a, b figure) bool {
			return a.dimension == "visual_quality" && b.dimension == "cultural_alignment"
		}},
		{"Japan is served least well", "culturalframes", func(a, b figure) bool {
			return a.dimension == "alignment" && a.scope != "JP" && b.scope == "JP"
		}},
		{"the United States gets the right dish most", "dishes-images", func(a, b figure) bool {
			return a.dimension == "correct_dish" && b.dimension == a.dimension && a.scope == "US" && b.scope != "US"
		}},
	}
	for _, claim := range claims {
		compared := 0
		for _, a := range all {
			for _, b := range all {
				if a.benchmark != claim.benchmark || a.model != b.model || !claim.above(a, b) {
					continue
				}
				compared++
				if a.value <= b.value {
					t.Errorf("%s: %+v is not above %+v", claim.name, a, b)
				}
			}
		}
		if compared == 0 {
			t.Errorf("%s: no figures bear on it", claim.name)
		}
	}
}
