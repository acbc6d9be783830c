package web_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/web/webtest"
)

func TestAnEntrysHintsAreThoseOnItsSamplesPages(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	lines := bytes.Split(bytes.TrimSpace(site.Get(t, href(t, site.Get(t, "/entries/{demo-activities}"), `a[href*="hints.jsonl"]`)).Body), []byte("\n"))
	samples, verbs := map[[2]string]bool{}, map[string]bool{}
	for i, line := range lines {
		var hint findings.Hint
		if err := json.Unmarshal(line, &hint); err != nil || hint.Notice != summary.MadeUp {
			t.Fatalf("%s: %v", line, err)
		}
		samples[[2]string{hint.Prompt, hint.Sample}] = true
		for verb := range hint.Edits {
			verbs[verb] = true
		}
		if i%40 == 0 {
			page := site.Get(t, "/entries/{demo-activities}/sample?"+url.Values{"prompt": {hint.Prompt}, "sample": {hint.Sample}}.Encode())
			if shown := strings.Join(page.Texts("#hint"), ""); shown != hint.Instruction {
				t.Errorf("%s has %q, and the file %q", page.Path, shown, hint.Instruction)
			}
		}
	}
	if len(samples) != len(lines) || len(lines) < 100 || len(verbs) != 3 {
		t.Errorf("%d lines for %d samples, with the verbs %v", len(lines), len(samples), verbs)
	}
	site.Check(t, scenario{Path: "/api/v1/entries/{demo-videos}/hints.jsonl", Status: http.StatusNotFound, Type: webtest.Problem})
}

func TestSamplesComeAPageAtATime(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	type sample struct{ Prompt, Sample, Country, Media string }
	read := func(query string) (int, []sample) {
		page := webtest.Decode[struct {
			Total int
			Rows  []sample
		}](site.Get(t, "/api/v1/entries/{demo-activities}/samples?country=NG&"+query))
		return page.Total, page.Rows
	}
	total, all := read("limit=200")
	var paged []sample
	for page := 1; page <= total/7+2; page++ {
		_, rows := read("limit=7&page=" + strconv.Itoa(page))
		paged = append(paged, rows...)
	}
	if total < 8 || len(all) != total || !slices.Equal(paged, all) || slices.ContainsFunc(all, func(s sample) bool { return s.Country != "NG" }) {
		t.Fatalf("of %d samples, one page has %v and small ones %v", total, all, paged)
	}
	withMedia := all[slices.IndexFunc(all, func(s sample) bool { return s.Media != "" })]
	if mediaType := site.Get(t, strings.TrimPrefix(withMedia.Media, site.URL)).Type(); !strings.HasPrefix(mediaType, "image/") {
		t.Errorf("%s is %s", withMedia.Media, mediaType)
	}
}
