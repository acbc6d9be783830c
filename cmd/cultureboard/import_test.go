package main

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func dishesFolder(t *testing.T) string {
	t.Helper()
	root := os.Getenv("CULTUREBOARD_TEST_DATA")
	if root == "" {
		t.Skip("needs the open data: set CULTUREBOARD_TEST_DATA to its folder")
	}
	return filepath.Join(root, "world-wide-dishes")
}

func TestImportReproducesThePublishedFigures(t *testing.T) {
	folder := dishesFolder(t)
	rows, err := csv.NewReader(bytes.NewReader(papers.Figures().Content)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cell := func(row []string, column string) string { return row[slices.Index(rows[0], column)] }
	storetest.Both(t, func(t *testing.T, config store.Config) {
		t.Parallel()
		args := on(config, "import", "world-wide-dishes", "--from", folder)
		execute(t, args...).ok(t)
		opened := storetest.Open(t, config)
		b := defaultBoard(t, opened, "dishes-images")
		if len(b.Scored) != 3 || len(b.Reported) != 0 {
			t.Fatalf("%d scored and %d reported rows, want 3 and 0", len(b.Scored), len(b.Reported))
		}
		ours := map[[4]string]float64{}
		for _, entry := range b.Scored {
			for _, score := range b.Scores(entry, board.Filter{}, nil) {
				ours[[4]string{entry.Model, score.Metric, score.Dimension, score.Scope}] = score.Value
			}
			if entry.Evidence != benchmark.Recomputed {
				t.Errorf("%s is %s", entry.Model, entry.Evidence)
			}
		}
		compared, furthest := 0, 0.0
		for _, row := range rows[1:] {
			if cell(row, "benchmark") != "dishes-images" {
				continue
			}
			key := [4]string{cell(row, "model"), cell(row, "metric"), cell(row, "dimension"), cell(row, "scope")}
			want, err := strconv.ParseFloat(cell(row, "value"), 64)
			got, found := ours[key]
			if err != nil || !found || math.Abs(got-want) > 0.00051 {
				t.Errorf("%v = %v (found: %v), published as %s", key, got, found, cell(row, "value"))
			}
			compared, furthest = compared+1, max(furthest, math.Abs(got-want))
		}
		if t.Logf("%d figures, the furthest off by %.6f", compared, furthest); compared != 90 {
			t.Error("want 90 figures")
		}
		changesNothing(t, opened, func() {
			if again := execute(t, args...).ok(t); strings.Count(again.out, "nothing changed") != 3 {
				t.Errorf("a second import said:\n%s", again.out)
			}
		})
	})
}

func TestImportWritesFilesThatScoreReads(t *testing.T) {
	t.Parallel()
	out, unused := t.TempDir(), filepath.Join(t.TempDir(), "data")
	execute(t, "import", "world-wide-dishes", "--from", dishesFolder(t), "--out", out, "--data-dir", unused).ok(t)
	folder := filepath.Join(out, "dishes-images")
	scored := execute(t, "score", "--benchmark", filepath.Join(folder, "benchmark.json"), filepath.Join(folder, "dall-e-3.jsonl")).ok(t)
	mustSay(t, scored.out, "Cameroon", "Mean rating")
	if _, err := os.Stat(unused); err == nil || scored.notes != "" {
		t.Errorf("want no data folder and no warnings, got %v and %q", err, scored.notes)
	}
}
