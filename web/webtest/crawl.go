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

// Follow does what a reader of one page might: it follows the links from there, but not those of a page that `leadsOn`
// turns down. It visits two addresses for each route and number of parameters, and returns their answers in order.
func (s *Site) Follow(tb testing.TB, start string, leadsOn func(*Response) bool) (answers []*Response) {
	tb.Helper()
	seen, kinds := map[string]bool{start: true}, map[string]int{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		r := s.Do(tb, http.MethodGet, queue[0], nil)
		answers = append(answers, r)
		if !leadsOn(r) {
			continue
		}
		for _, to := range ownLinks(tb, r) {
			path, _ := shapeOf(&url.URL{Path: to.Path}, nil)
			kind := path + " " + strconv.Itoa(min(len(to.Query()), maxFilters+2)) + " " + strconv.FormatBool(to.Query().Has("at"))
			if address := to.RequestURI(); !seen[address] && kinds[kind] < visitsPerShape {
				seen[address] = true
				kinds[kind]++
				queue = append(queue, address)
			}
		}
	}
	return answers
}

// ownLinks lists where on the site an answer redirects, or its links lead.
func ownLinks(tb testing.TB, r *Response) (links []*url.URL) {
	references := []string{r.Header.Get("Location")}
	if r.Type() == HTML {
		for _, element := range r.Page().Find("a[href]").EachIter() {
			references = append(references, element.AttrOr("href", ""))
		}
	}
	for _, reference := range references {
		if to, err := url.Parse(reference); err != nil {
			tb.Errorf("%s: %v", r.Path, err)
		} else if to.Host == "" && strings.HasPrefix(to.Path, "/") {
			links = append(links, to)
		}
	}
	return links
}
