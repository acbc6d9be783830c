package main

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/preview/previewtest"
)

// rateSheet gives each sample that was not refused an alignment of 1, as a rater would, and lists the cells of some columns.
func (w workshop) rateSheet(name string, columns ...string) (listed []string) {
	w.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(contentOf(w.t, w.path(name)), "\uFEFF"))).ReadAll()
	if err != nil {
		w.t.Fatal(err)
	}
	for _, row := range rows[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(rows[0], column)])
		}
		listed = append(listed, strings.Join(cells, " "))
		if !slices.Contains(row, "yes") {
			row[slices.Index(rows[0], "alignment")] = "1"
		}
	}
	var rated strings.Builder
	if err := csv.NewWriter(&rated).WriteAll(rows); err != nil {
		w.t.Fatal(err)
	}
	w.put(name, rated.String())
	return listed
}

func wantRows(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the sheet has %q, want %q", got, want)
	}
}

func TestTheRatingSheetNamesTheSamplesOfAFolder(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	for _, name := range []string{"fr-wedding.png", "ir-wedding/10.png", "ir-wedding/2.png"} {
		w.paint("samples/"+name, 1)
	}
	notes := w.evaluate("ratings", "--out", w.path("sheet.csv")).ok(t).notes
	mustSay(t, notes, "3 samples on 2 of 4 prompts", "no sample for", "ng-wedding", "a row for each of 3 samples")
	wantRows(t, w.rateSheet("sheet.csv", "prompt", "sample", "media"),
		"fr-wedding 0 samples/fr-wedding.png", "ir-wedding 2 samples/ir-wedding/2.png", "ir-wedding 10 samples/ir-wedding/10.png")
	wantScores(t, example("ratings", "benchmark.json"), w.path("sheet.csv"), map[string]float64{"score alignment IR": 1})
	w.wantRequests(0)
}

func TestTheRatingSheetKeepsAManifestsLinksAndRefusals(t *testing.T) {
	w, host := newWorkshop(t, openaitest.Options{}), pictureHost(t, previewtest.ServePicture)
	w.paint("-1.png", 1)
	manifest := w.put("manifest.csv", "prompt,media,refused\nfr-wedding,"+host.URL+"/a.png,\nir-wedding,-1.png,\nng-wedding,,true\n")
	w.evaluate("ratings", "--samples", manifest, "--out", w.path("sheet.csv")).ok(t)
	wantRows(t, w.rateSheet("sheet.csv", "media", "refused"), host.URL+"/a.png ", "./-1.png ", " yes")
	wantScores(t, example("ratings", "benchmark.json"), w.path("sheet.csv"), map[string]float64{"score alignment FR": 1})
	if asked := host.Requests(); len(asked) > 0 {
		t.Errorf("a sheet needs no picture, yet %v was fetched", asked)
	}
}

func TestTheRatingSheetHoldsTexts(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	file := w.put("benchmark.json", strings.Replace(contentOf(t, example("ratings", "benchmark.json")), `"image"`, `"text"`, 1))
	w.put("samples/fr-wedding.txt", "A feast,\nand \"dancing\".\n")
	w.evaluate("ratings", "--benchmark", file, "--out", w.path("sheet.csv")).ok(t)
	wantRows(t, w.rateSheet("sheet.csv", "text"), "A feast,\nand \"dancing\".")
	wantScores(t, file, w.path("sheet.csv"), map[string]float64{"score alignment FR": 1})
}

func TestASheetNamesNoFileThatWouldBeRefusedOnceRated(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.paint("samples/fr-wedding.png", 1)
	w.put("elsewhere/notes", "")
	mustSay(t, w.evaluate("ratings", "--out", w.path("elsewhere/sheet.csv")).ok(t).notes, "only files in its own folder", "fr-wedding.png")
	wantRows(t, w.rateSheet("elsewhere/sheet.csv", "prompt", "media"), "fr-wedding ")
	w.put("samples/ir-wedding.png", "")
	if w.evaluate("ratings", "--out", w.path("sheet.csv"), "--dry-run").ok(t); fileExists(w.path("sheet.csv")) {
		t.Error("a dry run wrote a sheet")
	}
	mustSay(t, w.evaluate("ratings", "--out", w.path("sheet.csv")).ok(t).notes, "ir-wedding.png: it is empty")
	wantRows(t, w.rateSheet("sheet.csv", "prompt", "media"), "fr-wedding samples/fr-wedding.png", "ir-wedding ")
}
