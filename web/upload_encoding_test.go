package web_test

import (
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// cyrillicTable describes a dinner as "борщ", in Windows-1251.
const cyrillicTable = "prompt,sample,dimension,descriptor\nfr-dinner,0,objects,\xe1\xee\xf0\xf9\n"

func TestAnUploadsEncodingIsUsedAndIsPartOfTheRequest(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	type receipt struct {
		ID, URL  string
		Warnings []benchmark.Problem
	}
	send := func(fields ...string) receipt {
		fields = append(fields, "benchmark", dinners, "model", alder, "idempotency_key", "the same key")
		return webtest.Decode[receipt](site.Upload(t, nil, []byte(cyrillicTable), fields...).Expect(http.StatusAccepted))
	}
	unnamed, named := send(), send("encoding", "windows-1251")
	if unnamed.ID == named.ID || send("encoding", "").ID != unnamed.ID || send("encoding", "windows-1251").ID != named.ID {
		t.Error("a request must be known again by its encoding, and a blank one must be none")
	}
	if len(unnamed.Warnings) != 1 || len(named.Warnings) != 0 {
		t.Errorf("warnings: %v and %v", unnamed.Warnings, named.Warnings)
	}
	site.Get(t, strings.TrimPrefix(unnamed.URL, site.URL)).Expect(http.StatusOK, "read as Windows-1252", "áîðù")
	webtest.Eventually(t, "it is scored with its own words", func() bool {
		return strings.Contains(site.Get(t, strings.TrimPrefix(named.URL, site.URL)).Text(), "борщ")
	})

	contentType, body := webtest.UploadForm([]byte(cyrillicTable), "benchmark", dinners, "model", alder, "encoding", "klingon")
	page := site.Send(t, "/submit", nil, contentType, body).Expect(http.StatusUnprocessableEntity, "WHATWG").Page()
	if page.Find(`details[open] [name="encoding"][value="klingon"][aria-invalid="true"]`).Length() != 1 {
		t.Error("the form does not show the encoding that is at fault")
	}
}

func TestAFileForAnotherBenchmarkGetsOneErrorAndItsName(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "facets")})
	fields := []string{"benchmark", "example-facets", "model", alder}
	says := []string{"checked against the benchmark example-facets", "fit " + dinners}

	refusal := webtest.Decode[struct {
		Errors []benchmark.Problem
		Count  int `json:"error_count"`
	}](site.Upload(t, nil, dinnerResults, fields...).Expect(http.StatusUnprocessableEntity, says...))
	if len(refusal.Errors) != 1 || refusal.Errors[0].Count != 5 || len(refusal.Errors[0].Lines) != 5 || refusal.Count != 5 {
		t.Errorf("%+v", refusal)
	}

	contentType, body := webtest.UploadForm(dinnerResults, fields...)
	form := site.Send(t, "/submit", nil, contentType, body).Expect(http.StatusUnprocessableEntity, says...)
	if listed := form.Texts(".problems li"); len(listed) != 1 || !strings.Contains(listed[0], "5 like this, on lines 1, 2, 3, 4 and 5") {
		t.Errorf("%q", listed)
	}
}
