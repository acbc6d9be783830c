package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func encodedInput(folder, name string) string {
	return filepath.Join("..", "..", "internal", "intake", "testdata", "inputs", folder, name)
}

func TestScoreTakesTheEncodingOfTheResultsAlone(t *testing.T) {
	score := func(name string, flags ...string) ran {
		files := []string{"--benchmark", encodedInput("csv-cp1251", "benchmark.json"), encodedInput("csv-cp1251", name)}
		return execute(t, append(append([]string{"score", "--json"}, files...), flags...)...)
	}
	if named := score("results.csv", "--encoding", "cp1251").ok(t); named.out != score("clean.jsonl").ok(t).out || named.notes != "" {
		t.Error(named.out, named.notes)
	}
	mustSay(t, score("results.csv").ok(t).notes, "warning", "áîðù", "`encoding`")
	score("results.csv", "--encoding", "klingon").fails(t, "--encoding", "WHATWG")
}

func TestCommandsThatStoreTakeAnEncoding(t *testing.T) {
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database)
	content, err := os.ReadFile(encodedInput("csv-cp1251", "benchmark.json"))
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := charmap.KOI8R.NewEncoder().Bytes(content)
	if err != nil {
		t.Fatal(err)
	}
	execute(t, on(database, "benchmark", "add", "--encoding", "koi8-r", scratchFile(t, string(encoded)))...).ok(t)
	execute(t, on(database, "benchmark", "add", encodedInput("zip-names-cp932", "benchmark.json"))...).ok(t)

	add := func(id string) ran {
		return execute(t, on(database, "entry", "add", "--benchmark", id, "--model", "Made-up Alder",
			"--encoding", "cp1251", encodedInput("csv-cp1251", "results.csv"))...)
	}
	add("example-ratings").fails(t, "checked against the benchmark example-ratings", "fit example-descriptors")
	add("example-descriptors").ok(t)
	if rows := site.Leaderboard(t, "example-descriptors", "metric=align").Rows; len(rows) != 1 || *rows[0].Value != 1 {
		t.Errorf("%+v", rows)
	}

	submit := func(id string) ran {
		return execute(t, "submit", "--server", site.URL, "--benchmark", id, "--model", "Made-up Birch",
			"--encoding", "shift_jis", encodedInput("zip-names-cp932", "r.zip"))
	}
	submit("example-descriptors").fails(t, "4 like this", "checked against the benchmark example-descriptors", "fit example-ratings")
	page := strings.TrimPrefix(strings.TrimSpace(submit("example-ratings").ok(t).out), site.URL)
	site.Get(t, strings.Replace(page, "?", "/entry/media?prompt=fr-wedding&", 1)).Expect(http.StatusOK)
}

func TestEvaluateTakesTheEncodingOfTextsAndManifests(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.put("samples/fr-describe.txt", "\xe1\xee\xf0\xf9")
	w.put("manifest.csv", "prompt,text\nfr-describe,\xe1\xee\xf0\xf9\n")
	for _, samples := range []string{w.path("samples"), w.path("manifest.csv")} {
		mustSay(t, w.evaluate("facets", "--samples", samples, "--dry-run").ok(t).notes, "Windows-1252", "áîðù")
		if notes := w.evaluate("facets", "--samples", samples, "--dry-run", "--encoding", "cp1251").ok(t).notes; strings.Contains(notes, "1252") {
			t.Error(notes)
		}
	}
}
