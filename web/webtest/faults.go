package webtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// slips is what a failed sum or a wrong format leaves in text.
var slips = regexp.MustCompile(`\bNaN\b|[+\-−]Inf\b|\bInf%|%![a-zA-Z]?\(|<nil>|&lt;nil&gt;|TemplFailedSanitizationURL|zTemplUnsafe`)

// mayHaveSlip spares most answers the regular expression, which would take a third of a crawl's time.
func mayHaveSlip(body []byte) bool {
	clues := []string{"NaN", "+Inf", "-Inf", "−Inf", "Inf%", "%!", "nil>", "nil&gt;", "TemplFailed", "TemplUnsafe"}
	return slices.ContainsFunc(clues, func(clue string) bool { return bytes.Contains(body, []byte(clue)) })
}

// Faults lists what is wrong with a visit, whatever its page is about.
func (v Visit) Faults() []string {
	if v.Status >= http.StatusBadRequest {
		return []string{fmt.Sprintf("status %d: %.300s", v.Status, v.Text())}
	}
	var faults []string
	if slices.Contains([]string{HTML, JSON, CSV}, v.Type()) && mayHaveSlip(v.Body) {
		if at := slips.FindIndex(v.Body); at != nil {
			faults = append(faults, fmt.Sprintf("a slip: %.120s", v.Body[max(0, at[0]-60):]))
		}
	}
	switch v.Type() {
	case HTML:
		faults = append(faults, v.pageFaults()...)
	case JSON:
		if !json.Valid(v.Body) {
			faults = append(faults, "not JSON")
		}
	case CSV:
		v.Records()
	}
	return faults
}

func (v Visit) pageFaults() []string {
	var faults []string
	page := v.Page()
	if headings := v.Texts("h1"); len(headings) != 1 || headings[0] == "" {
		faults = append(faults, fmt.Sprintf("the main headings are %q", headings))
	}
	if v.Fragment != "" && page.Find(fmt.Sprintf("[id=%q]", v.Fragment)).Length() == 0 {
		faults = append(faults, "nothing has the id "+v.Fragment)
	}
	for _, element := range page.Find(`[src], [action], link[href]:not([rel="canonical"])`).EachIter() {
		reference := element.AttrOr("src", element.AttrOr("action", element.AttrOr("href", "")))
		if address, err := url.Parse(reference); err != nil || address.Host != "" {
			faults = append(faults, "uses another host: "+reference)
		}
	}
	for _, script := range page.Find("script:not([src])").EachIter() {
		if !strings.HasSuffix(script.AttrOr("type", ""), "json") || !json.Valid([]byte(script.Text())) {
			faults = append(faults, fmt.Sprintf("an inline script that is not JSON: %.100s", script.Text()))
		}
	}
	return faults
}
