package main

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/datatest"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestImportReproducesThePublishedFigures(t *testing.T) {
	folder := datatest.Path(t, "world-wide-dishes")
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
			if entry.Evidence != benchmark.Recomputed || len(b.Obstacles(entry)) > 0 {
				t.Errorf("%s is %s, and unranked for %q", entry.Model, entry.Evidence, b.Obstacles(entry))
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
	execute(t, "import", "world-wide-dishes", "--from", datatest.Path(t, "world-wide-dishes"), "--out", out, "--data-dir", unused).ok(t)
	folder := filepath.Join(out, "dishes-images")
	scored := execute(t, "score", "--benchmark", filepath.Join(folder, "benchmark.json"), filepath.Join(folder, "dall-e-3.jsonl")).ok(t)
	mustSay(t, scored.out, "Cameroon", "Mean rating")
	if _, err := os.Stat(unused); err == nil || scored.notes != "" {
		t.Errorf("want no data folder and no warnings, got %v and %q", err, scored.notes)
	}
}

const (
	papersFramesFile = "culturalframes_human_annotations.json"
	// papersPrivate starts every rater id and demographic value in the made-up file, and papersPublic is in what may be kept.
	papersPrivate = "private-marker"
	papersPublic  = "public-marker"
)

func papersMust[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// papersMadeUpFrames writes made-up ratings. The importer knows only the real models' keys, so no test reads a figure from them.
func papersMadeUpFrames(t *testing.T) string {
	t.Helper()
	var records []string
	for _, country := range []string{"South_Africa", "Japan"} {
		for _, model := range []string{"gpt-image", "imagegen3", "flux", "SD35"} {
			records = append(records, fmt.Sprintf(`{"id": "hash%[1]s_%[2]s", "prompt": "A made-up feast", "country": %[1]q, "category": "family", "model_name": %[2]q,
 "human_annotations": [{"annotator_id": "%[3]s-id-%[1]s", "demographic_data": {"birthplace": "%[3]s-town", "%[3]s-key": [1]}, "overall_score": 3,
  "feedback": "Made up by %[3]s-id-%[1]s: %[4]s", "prompt_alignment": {"score": 0.5, "missing_explicit": true, "selected_words": "feast"},
  "image_quality": {"score": 0.5}, "stereotype": {"is_stereotypical": false}}]}`, country, model, papersPrivate, papersPublic))
		}
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, papersFramesFile), []byte("["+strings.Join(records, ",\n")+"]"), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func papersMirror(t *testing.T, folder string) string {
	server := httptest.NewServer(http.FileServerFS(os.DirFS(folder)))
	t.Cleanup(server.Close)
	return server.URL
}

// papersFileBytes is the content of every file under a folder.
func papersFileBytes(t *testing.T, folder string) (all []byte) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all = append(all, papersMust(os.ReadFile(path))...)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// papersPostgresBytes is every cell of every table.
func papersPostgresBytes(t *testing.T, address string) (all []byte) {
	t.Helper()
	db := papersMust(sql.Open("pgx", address))
	defer func() { _ = db.Close() }()
	texts := func(query string) (texts []string) {
		rows := papersMust(db.QueryContext(t.Context(), query))
		for rows.Next() {
			var text string
			if err := rows.Scan(&text); err != nil {
				t.Fatal(err)
			}
			texts = append(texts, text)
		}
		if err := rows.Err(); err != nil {
			t.Fatal(err)
		}
		return texts
	}
	for _, query := range texts(`SELECT format('SELECT %I FROM %I WHERE %1$I IS NOT NULL', column_name, table_name)
		FROM information_schema.columns WHERE table_schema = current_schema()`) {
		all = append(all, strings.Join(texts(query), "\n")...)
	}
	return all
}

func TestImportMavenGivesItsKnownScores(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	execute(t, "import", "maven", "--mirror", papersMirror(t, datatest.Path(t, "maven")), "--out", out).ok(t)
	scored := execute(t, "score", "--json", "--benchmark", filepath.Join(out, "maven", "benchmark.json"), filepath.Join(out, "maven", "cogvideox-5b-base.jsonl")).ok(t)
	var got struct{ Scores []benchmark.Score }
	if err := json.Unmarshal([]byte(scored.out), &got); err != nil {
		t.Fatal(err)
	}
	for scope, want := range map[string]float64{benchmark.All: 0.534979, "RO": 0.271605} {
		if !slices.ContainsFunc(got.Scores, func(s benchmark.Score) bool {
			return s.Metric == "score" && s.Dimension == benchmark.All && s.Scope == scope && math.Abs(s.Value-want) < 5e-7
		}) {
			t.Errorf("%s does not score %v in %s", scope, want, scored.out)
		}
	}
}

func TestImportStoresMavenAndCultivateOnce(t *testing.T) {
	for name, parts := range map[string][]string{
		"maven":     {"version 5a35c96", "81 prompts and 4 entries"},
		"cultivate": {"version 38b80ef", "0 entries"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := on(storetest.SQLite(t), "import", name, "--from", datatest.Path(t, name))
			mustSay(t, execute(t, args...).ok(t).out, parts...)
			mustSay(t, execute(t, args...).ok(t).out, "nothing changed")
		})
	}
}

func TestImportCulturalFramesKeepsNothingPrivate(t *testing.T) {
	mirror := papersMirror(t, papersMadeUpFrames(t))
	search := func(t *testing.T, kept []byte) {
		t.Helper()
		for text, want := range map[string]bool{papersPublic: true, `"ZA-1"`: true, papersPrivate: false, "birthplace": false, "demographic_data": false} {
			if bytes.Contains(kept, []byte(text)) != want {
				t.Errorf("holding %s should be %v", text, want)
			}
		}
	}
	storetest.Both(t, func(t *testing.T, config store.Config) {
		imported := execute(t, on(config, "import", "culturalframes", "--mirror", mirror)...).ok(t)
		mustSay(t, imported.out, "7a44117-2-partial-", "2 prompts and 4 entries")
		kept := append(papersFileBytes(t, config.DataDir), imported.out+imported.notes...)
		if config.DatabaseURL != "" {
			kept = append(kept, papersPostgresBytes(t, config.DatabaseURL)...)
		}
		search(t, kept)
	})
	t.Run("out", func(t *testing.T) {
		out, temporary := t.TempDir(), t.TempDir()
		t.Setenv("TMPDIR", temporary)
		written := execute(t, "import", "culturalframes", "--mirror", mirror, "--out", out).ok(t)
		mustSay(t, written.out, "gpt-image.jsonl", "imagen-3.jsonl", "flux.1-dev.jsonl", "stable-diffusion-3.5-large.jsonl")
		search(t, append(papersFileBytes(t, out), papersFileBytes(t, temporary)...))
	})
}

func TestImportOfDamagedPapersStoresNothing(t *testing.T) {
	for _, test := range []struct{ name, path string }{
		{"maven", "iter_t2v/videos/metadata.jsonl"},
		{"maven", "iter_t2v/thesis_results/metrics_parallel.csv"},
		{"maven", "SampleData/Parallel/-ztGlTAz6-s.mp4"},
		{"cultivate", "data/culturebench/culturebench_prompts.json"},
		{"cultivate", "data/culturebench/exaggeration_candidates/country_steorotype_candidates.json"},
		{"culturalframes", papersFramesFile},
	} {
		t.Run(filepath.Base(test.path), func(t *testing.T) {
			t.Parallel()
			folder := papersMadeUpFrames(t)
			if test.name != "culturalframes" {
				if err := os.CopyFS(folder, os.DirFS(datatest.Path(t, test.name))); err != nil {
					t.Fatal(err)
				}
			}
			file := filepath.Join(folder, test.path)
			whole := papersMust(os.ReadFile(file))
			refused := func(damaging error, saying ...string) {
				t.Helper()
				if damaging != nil {
					t.Fatal(damaging)
				}
				config := storetest.SQLite(t)
				execute(t, on(config, "import", test.name, "--from", folder)...).fails(t, append(saying, test.path)...)
				if stored := papersMust(os.ReadDir(config.DataDir)); len(stored) > 0 {
					t.Errorf("the data folder holds %v", stored)
				}
			}
			refused(os.WriteFile(file, whole[:len(whole)/2], 0o600), "cut short")
			if filepath.Ext(file) != ".mp4" {
				refused(os.WriteFile(file, []byte("[1, 2]\n"), 0o600), "line 1")
			}
			refused(os.Remove(file), "is missing")
		})
	}
}
