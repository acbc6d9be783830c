package webtest

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	visitsPerShape = 2
	// maxFilters is how many parameters a page may have for its links to be followed; their combinations have no end.
	maxFilters = 1
	maxVisits  = 10_000
)

// Visit is what a crawl found at one address.
type Visit struct {
	*Response
	From string
	// BenchmarkID is the benchmark that the address belongs to, or "".
	BenchmarkID string
	// Fragment is the part of the page that the link named, or "".
	Fragment string
}

type link struct {
	to   *url.URL
	from string
}

// Crawl follows the site's own links, redirects, files and filter options from its home page. It visits two addresses
// of each shape: a route, on one benchmark, with one parameter or one number of them.
func (s *Site) Crawl(tb testing.TB, visit func(Visit)) {
	tb.Helper()
	owners := s.entryOwners(tb)
	seen, shapes := map[string]bool{"/": true}, map[string]int{}
	for queue := []link{{to: &url.URL{Path: "/"}}}; len(queue) > 0; queue = queue[1:] {
		if len(seen) > maxVisits {
			tb.Fatalf("the crawl passed %d addresses, at %s", maxVisits, queue[0].to)
		}
		at := queue[0].to
		r := s.Do(tb, http.MethodGet, at.RequestURI(), nil)
		_, benchmarkID := shapeOf(at, owners)
		visit(Visit{Response: r, From: queue[0].from, BenchmarkID: benchmarkID, Fragment: at.Fragment})
		for _, reference := range references(r, at) {
			to, err := at.Parse(reference)
			if err != nil {
				tb.Errorf("%s: %v", at, err)
				continue
			}
			if to.Scheme != "" || to.Host != "" || seen[to.String()] {
				continue
			}
			if shape, _ := shapeOf(to, owners); shapes[shape] < visitsPerShape {
				shapes[shape]++
				seen[to.String()] = true
				queue = append(queue, link{to, at.String()})
			}
		}
	}
}

func (s *Site) entryOwners(tb testing.TB) map[string]string {
	owners := map[string]string{}
	for _, b := range s.Benchmarks(tb) {
		for _, row := range s.Leaderboard(tb, b.ID, "").Rows {
			owners[row.Entry] = b.ID
		}
	}
	return owners
}

func shapeOf(address *url.URL, owners map[string]string) (shape, benchmarkID string) {
	if address.Fragment == "main" { // every page's skip link
		return "#main", ""
	}
	parts := strings.Split(address.EscapedPath(), "/")
	for i := 1; i < len(parts); i++ {
		switch parts[i-1] {
		case "benchmarks":
			benchmarkID = parts[i]
		case "entries":
			benchmarkID = owners[parts[i]]
			parts[i] = benchmarkID
		case "models", "countries", "prompts":
			parts[i] = "*"
		}
	}
	query := address.Query()
	if len(query) > maxFilters { // only their number, or the links to evidence would make thousands of shapes
		return strings.Join(parts, " ") + " " + strconv.Itoa(len(query)), benchmarkID
	}
	parts = append(parts, slices.Sorted(maps.Keys(query))...)
	if len(query) == 1 { // each metric has arithmetic of its own
		parts = append(parts, query.Get("metric"))
	}
	return strings.Join(parts, " "), benchmarkID
}

func references(r *Response, at *url.URL) []string {
	if location := r.Header.Get("Location"); location != "" {
		return []string{location}
	}
	if r.Type() != HTML || len(at.Query()) > maxFilters {
		return nil
	}
	var found []string
	for _, element := range r.Page().Find("[href], [src]").EachIter() {
		found = append(found, element.AttrOr("href", element.AttrOr("src", "")))
	}
	if at.RawQuery != "" {
		return found
	}
	for _, option := range r.Page().Find(`form[method="get"] select option:not([value=""])`).EachIter() {
		query := url.Values{option.Closest("select").AttrOr("name", ""): {option.AttrOr("value", "")}}
		found = append(found, option.Closest("form").AttrOr("action", "")+"?"+query.Encode())
	}
	ticked := url.Values{}
	for _, box := range r.Page().Find(`form[method="get"] input[type="checkbox"]`).EachIter() {
		// The first box is sent alone, and each later one with those before it.
		ticked.Add(box.AttrOr("name", ""), box.AttrOr("value", ""))
		found = append(found, box.Closest("form").AttrOr("action", "")+"?"+ticked.Encode())
	}
	return found
}
