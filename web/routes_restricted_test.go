package web_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestARestrictedBenchmarkShowsNoComment(t *testing.T) {
	t.Parallel()
	for _, restricted := range []bool{false, true} {
		site := webtest.Start(t, storetest.SQLite(t))
		site.Add(t, awkward(t, restricted)...)
		for _, path := range (list{
			"/benchmarks/awkward-ratings/failures?q=isper", "/benchmarks/awkward-ratings/finding?descriptor=blurred",
			"/benchmarks/awkward-ratings/comments", "/api/v1/benchmarks/awkward-ratings/comments", "/api/v1/benchmarks/awkward-ratings/comments.csv",
			"/benchmarks/awkward-ratings/finding?descriptor=scene", "/entries/{awkward-ratings}/sample?prompt=0",
		}) {
			if shown := bytes.Contains(site.Get(t, path).Body, []byte("Whispered")); shown == restricted {
				t.Errorf("restricted: %t, yet %s shows comments: %t", restricted, path, shown)
			}
		}
		for _, path := range (list{
			"/api/v1/entries/{awkward-ratings}/samples?prompt=0", "/api/v1/benchmarks/awkward-ratings/finding?descriptor=blurred", "/api/v1/benchmarks/awkward-ratings/archive.zip",
		}) {
			if restricted && bytes.Contains(unpacked(t, site.Do(t, http.MethodGet, path, nil).Body), []byte("Whispered")) {
				t.Errorf("%s holds a comment", path)
			}
		}
		if !restricted {
			if !bytes.Contains(unpacked(t, site.Get(t, "/api/v1/benchmarks/awkward-ratings/archive.zip").Body), []byte("Whispered")) {
				t.Error("an open benchmark's archive lacks its comments")
			}
			continue
		}
		site.Check(t,
			scenario{Path: "/benchmarks/awkward-ratings/failures?q=isper", Omits: list{"by raters"}},
			scenario{Path: "/api/v1/benchmarks/awkward-ratings/failures?q=isper", Type: webtest.JSON, Says: list{`"total":0`}},
			scenario{Path: "/entries/{awkward-ratings}/sample?prompt=0", Says: list{"blurred"}},
			scenario{Path: "/api/v1/entries/{awkward-descriptors}/hints.jsonl", Status: http.StatusForbidden, Type: webtest.Problem, Omits: list{"plain"}},
		)
		site.Crawl(t, func(v webtest.Visit) {
			if bytes.Contains(v.Body, []byte("Whispered")) {
				t.Errorf("%s shows a comment", v.Path)
			}
		})
	}
}

// unpacked is a zip's files one after another, or any other body as it is.
func unpacked(t *testing.T, body []byte) (all []byte) {
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return body
	}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, content...)
	}
	return all
}

func TestARestrictedBenchmarkGivesOnlyIDsAndFigures(t *testing.T) {
	t.Parallel()
	const home, api, prompt, tag = "https://example.org/trees", "/api/v1/benchmarks/trees", "A made-up scene", "made-up tag"
	site, bundle := webtest.Start(t, storetest.SQLite(t)), commentedTrees(t)
	bundle.Benchmark.Restricted, bundle.Benchmark.URL = true, home
	site.Add(t, bundle)
	for _, path := range (list{api + "/benchmark.json", api + "/archive.zip", api + "/samples.csv", api + "/findings.csv", "/api/v1/entries/{trees}/samples"}) {
		site.Check(t, scenario{Path: path, Status: http.StatusForbidden, Type: webtest.Problem, Says: list{home}})
	}
	site.Check(t,
		scenario{Method: http.MethodHead, Path: api + "/archive.zip", Status: http.StatusForbidden, Type: webtest.Problem},
		scenario{Path: api + "/prompts?limit=5000", Type: webtest.JSON, Says: list{"NG-food-0", home, `"limit":5000`}, Omits: list{prompt}},
		scenario{Path: api + "/prompts.csv", Type: webtest.CSV, Says: list{"NG-food-0", home}, Omits: list{prompt}},
		scenario{Path: api + "/failures.csv", Type: webtest.CSV, Says: list{"tagged,all,16,", home}, Omits: list{tag}},
		scenario{Path: api + "/finding.csv?descriptor=made-up+tag", Type: webtest.CSV, Says: list{"NG", home}, Omits: list{"," + tag + ","}},
		scenario{Path: api + "/failures?limit=5000", Type: webtest.JSON, Says: list{tag, `"limit":200`}},
		scenario{Path: "/benchmarks/trees/method", Has: list{`a[href="` + home + `"]`}, Lacks: list{`a[href*="archive.zip"]`, `a[href*="benchmark.json"]`}},
		scenario{Path: "/benchmarks/trees/failures", Says: list{"JSON (in pages)"}, Omits: list{"findings.csv", "samples.csv"}},
	)
}
