package main

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestSubmitSendsAFileAndTheMediaBesideIt(t *testing.T) {
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database, func(c *webtest.Options) { c.SubmissionsPerHour = 2 })
	execute(t, on(database, "benchmark", "add", example("descriptors", "benchmark.json"))...).ok(t)
	submit := func(args ...string) ran {
		return execute(t, append([]string{"submit", "--server", site.URL + "/", "--benchmark", "example-descriptors", "--model", "Made-up Alder"}, args...)...)
	}
	pageOf := func(sent ran) string { return strings.TrimPrefix(strings.TrimSpace(sent.out), site.URL) }

	submit(scratchFile(t, `{"prompt":"fr-diner","descriptors":{}}`)).fails(t, "line 1", "fr-dinner")
	sent := submit(example("descriptors", "results.jsonl")).ok(t)
	mustSay(t, sent.notes, "Scored: ", "Nothing is public")
	site.Get(t, pageOf(sent)).Expect(http.StatusOK, "Made-up Alder is scored")

	results := scratchFile(t, `{"prompt":"fr-dinner","media":"a.png","descriptors":{}}`)
	submit(results).fails(t, "a.png")
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(results), "a.png"), picture.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	page := pageOf(submit(results, "--request-review").ok(t))
	site.Get(t, page).Expect(http.StatusOK, "is waiting for a maintainer")
	if !bytes.Equal(site.Get(t, strings.Replace(page, "?", "/entry/media?prompt=fr-dinner&", 1)).Body, picture.Bytes()) {
		t.Error("the picture did not arrive as it was")
	}
	submit(results).fails(t, "2 submissions an hour")
}
