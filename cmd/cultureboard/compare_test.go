package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/export"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

func TestCompareSaysWhatTheSiteSays(t *testing.T) {
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database)
	for _, method := range []string{"descriptors", "questions", "ratings", "facets"} {
		file := example(method, "benchmark.json")
		execute(t, on(database, "benchmark", "add", file)...).ok(t)
		// The second lacks a sample, and has other words.
		whole := examples.For(method).Results
		lines := slices.Delete(bytes.SplitAfter(whole, []byte("\n")), 1, 2)
		changed := []byte(strings.NewReplacer("accordion", "cheese board", "drum", "kettles").Replace(string(bytes.Join(lines, nil))))
		folder := t.TempDir()
		first, second := filepath.Join(folder, "alder.jsonl"), filepath.Join(folder, "birch.jsonl")
		var subs []webtest.Submission
		for i, content := range [][]byte{whole, changed} {
			path := []string{first, second}[i]
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
			subs = append(subs, site.Scored(t, "example-"+method, filepath.Base(path), content))
		}
		for _, filter := range []string{"wordings=merged", "group=south"} {
			args := []string{"compare", "--benchmark", file, first, second, "--filter", filter}
			query := "?token=" + subs[0].Token + "&other_links=" + url.QueryEscape(subs[1].Page()) + "&" + filter
			page := site.Get(t, "/submissions/"+subs[0].ID+"/compare"+query).Expect(http.StatusOK)
			want := webtest.Decode[comparisonDocument](site.Get(t, "/submissions/"+subs[0].ID+"/compare.json"+query)).Rows
			for i := range want {
				want[i].A, want[i].B = "a", "b"
			}
			var got comparisonDocument
			if err := json.Unmarshal([]byte(execute(t, append(args, "--json")...).ok(t).out), &got); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(got.Rows, want) || want[0].Value == nil || got.Sentence != page.Texts("h1")[0] {
				t.Errorf("%s, %s: %+v, and the site has %q and %+v", method, filter, got, page.Texts("h1"), want)
			}
			var only []string
			for _, row := range slices.Concat(got.OnlyA.Rows, got.OnlyB.Rows) {
				only = append(only, row.Descriptor, text.Count(row.Samples, "sample"))
			}
			if listed := page.Texts(".brief bdi, .brief small"); !slices.Equal(only, listed) || method == "descriptors" && len(only) == 0 {
				t.Errorf("%s, %s: only one has %q, and on the site %q", method, filter, only, listed)
			}
			printed := execute(t, args...).ok(t).out
			mustSay(t, printed, append(page.Texts(".differences td.main a, .differences td.main small, .brief bdi"), got.Sentence)...)
			var table strings.Builder
			if err := export.WriteCSV(&table, want, ""); err != nil || execute(t, append(args, "--csv")...).ok(t).out != table.String() {
				t.Errorf("%s, %s: the CSV is not of the site's rows: %v", method, filter, err)
			}
		}
	}
}

func TestCompareRefusesWhatItCannotCompare(t *testing.T) {
	results := example("descriptors", "results.jsonl")
	other := scratchFile(t, `{"prompt":"fr-dinner","descriptors":{"objects":["bread"]}}`)
	compare := func(args ...string) ran {
		return execute(t, append([]string{"compare", "--benchmark", example("descriptors", "benchmark.json")}, args...)...)
	}
	compare(results, "./"+results).fails(t, "same file")
	compare("-", "-").fails(t, "same file")
	bad := scratchFile(t, `{"prompt":"fr-diner","descriptors":{}}`)
	compare(results, bad).fails(t, bad, "line 1", "fr-dinner")
	compare(results, other, "--metric", "none").fails(t, "unknown metric", "valid")
	compare(results, other, "--filter", "colour=red").fails(t, "NAME=VALUE", "country")
	compare(results, other, "--filter", "country=Atlantis").fails(t, "Atlantis")
	compare(results, other, "--filter", "region=europe", "--filter", "group=south").fails(t, "--filter")
	compare(results, other, "--json", "--csv").fails(t, "--json", "--csv")
	mustSay(t, compare(results, other, "--dimension", "objects").ok(t).out, "minus "+filepath.Base(other), "Objects")
}

func TestCompareTakesAnEncoding(t *testing.T) {
	input := func(name string) string { return encodedInput("csv-cp1251", name) }
	args := []string{"compare", "--benchmark", input("benchmark.json"), input("results.csv"), input("clean.jsonl")}
	mustSay(t, execute(t, args...).ok(t).notes, "Windows-1252")
	if named := execute(t, append(args, "--encoding", "cp1251")...).ok(t); named.notes != "" {
		t.Error(named.notes)
	}
}
