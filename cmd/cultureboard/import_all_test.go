package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/datatest"
	"cultureboard/internal/store/storetest"
)

// onlyMaven is a folder of all data sets that holds just one, which is small.
func onlyMaven(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "maven"), datatest.Files(t, "maven")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func failsForAllButMaven(t *testing.T, r ran) {
	t.Helper()
	_, failed, _ := strings.Cut(r.notes, "cultureboard: could not import ")
	for _, name := range dataset.Names() {
		if r.status != 1 || strings.Contains(failed, name) == (name == "maven") {
			t.Errorf("%s: exit status %d, saying %s", name, r.status, r.notes)
		}
	}
}

func TestImportAllGoesOnPastFailuresAndFetchesOnlyWhatIsLacking(t *testing.T) {
	files := http.FileServer(http.Dir(onlyMaven(t)))
	var mavenRequests atomic.Int32
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/maven/") {
			mavenRequests.Add(1)
		}
		files.ServeHTTP(w, r)
	}))
	defer mirror.Close()
	config := storetest.SQLite(t)
	opened := storetest.Open(t, config)
	if err := opened.AddImport(t.Context(), "maven"); err != nil {
		t.Fatal(err)
	}
	args := on(config, "import", "all", "--mirror", mirror.URL)
	first := execute(t, args...)
	failsForAllButMaven(t, first)
	mustSay(t, first.notes, "cultivate: could not download", "404 Not Found")
	if len(defaultBoard(t, opened, "maven").Scored) == 0 {
		t.Error("maven has no scored entry")
	}
	if imports, err := opened.Imports(t.Context()); len(imports) > 0 || err != nil {
		t.Errorf("a server would still say that maven is lacking: %v", err)
	}

	mavenRequests.Store(0)
	changesNothing(t, opened, func() { mustSay(t, execute(t, args...).out, "maven: already imported; nothing changed") })
	if mavenRequests.Load() > 0 {
		t.Error("maven was downloaded again")
	}
}

func TestImportAllWritesFilesWithNoDatabase(t *testing.T) {
	out, data := t.TempDir(), filepath.Join(t.TempDir(), "data")
	failsForAllButMaven(t, execute(t, "import", "all", "--from", onlyMaven(t), "--out", out, "--data-dir", data))
	if _, err := os.Stat(filepath.Join(out, "maven", "benchmark.json")); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(data); err == nil {
		t.Error("a data folder was made")
	}
}

func TestImportAllRefusesABadOriginOnce(t *testing.T) {
	t.Setenv("CULTUREBOARD_DATA_DIR", t.TempDir())
	execute(t, "import", "all", "--mirror", "some/folder").fails(t, "--mirror must be an http or https URL")
	execute(t, "import", "all", "--from", scratchFile(t, "")).fails(t, "--from: ", "is not a folder")
}

func TestNoImportPutsASmallerCopyInPlaceOfAFullerVersion(t *testing.T) {
	config := storetest.SQLite(t)
	mirror, out := papersMirror(t, papersMadeUpFrames(t)), t.TempDir()
	execute(t, "import", "culturalframes", "--mirror", mirror, "--out", out).ok(t)
	path := filepath.Join(out, "culturalframes", "benchmark.json")
	content, err := os.ReadFile(path)
	var fuller benchmark.Benchmark
	noErrors(t, err, json.Unmarshal(content, &fuller))
	fuller.Version = "fuller"
	fuller.Prompts = append(fuller.Prompts, benchmark.Prompt{ID: "more", Country: "ZA", Text: "A made-up feast"})
	content, err = json.Marshal(fuller)
	noErrors(t, err, os.WriteFile(path, content, 0o600))
	execute(t, on(config, "benchmark", "add", path)...).ok(t)

	changesNothing(t, storetest.Open(t, config), func() {
		mustSay(t, execute(t, on(config, "import", "culturalframes", "--mirror", mirror)...).ok(t).out, "the site has a better one")
		mustSay(t, execute(t, on(config, "import", "all", "--from", t.TempDir())...).notes, `version "fuller" of culturalframes is this site's own`)
	})
}
