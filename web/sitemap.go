package web

import (
	"encoding/xml"
	"slices"
	"strings"

	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// previewCrawlers fetch the links that people share, and show no preview of one that robots.txt forbids them.
var previewCrawlers = []string{"Twitterbot", "facebookexternalhit", "LinkedInBot"}

// robots keeps all crawlers out of private pages, and search engines out of the endless combinations of filters.
func robots(r *request) (reply, error) {
	// A crawler heeds only the group that names it, so each group has these.
	private := "Allow: " + route.NewStudy + "\n"
	for _, folder := range []string{route.SubmissionPath(""), route.StudyPath(""), route.Review, route.API + "/"} {
		private += "Disallow: " + folder + "\n"
	}
	rules := "User-agent: " + strings.Join(previewCrawlers, "\nUser-agent: ") + "\n" + private +
		"\nUser-agent: *\nAllow: " + route.Cards + "\n" + private + "Disallow: /*?\n" +
		"\nSitemap: " + r.origin + "/sitemap.xml\n"
	return reply{contentType: "text/plain; charset=utf-8", body: []byte(rules)}, nil
}

type sitemapURL struct {
	Location string `xml:"loc"`
}

// sitemap lists the pages about real figures.
func sitemap(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	paths := []string{
		"/", route.AllBenchmarks, route.AllCountries, route.AllModels, route.Submit, route.AboutPage, route.Changes, route.APIPage,
	}
	for _, b := range boards {
		if b.Demo() {
			continue
		}
		for _, page := range boardPages() {
			if page.inSitemap != nil && page.inSitemap(b) {
				paths = append(paths, route.BoardPath(b.Benchmark.ID, page.Path))
			}
		}
		for _, entry := range b.Listed() {
			paths = append(paths, route.EntryPath(entry.ID), route.ModelPath(entry.Model))
		}
		for _, country := range b.Shown {
			paths = append(paths, route.CountryPath(country.Code))
		}
	}
	slices.SortFunc(paths, text.Compare)
	var set struct {
		XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []sitemapURL `xml:"url"`
	}
	for _, path := range slices.Compact(paths) {
		set.URLs = append(set.URLs, sitemapURL{r.origin + path})
	}
	body, err := xml.Marshal(set)
	return reply{contentType: "application/xml; charset=utf-8", body: append([]byte(xml.Header), body...)}, err
}
