package web

import (
	"encoding/xml"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// Drain tells load balancers to send no more readers here.
func (s *Server) Drain() { s.draining.Store(true) }

// serveReadiness tells a load balancer whether to send readers here.
func (s *Server) serveReadiness(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	if s.draining.Load() {
		return c.String(http.StatusServiceUnavailable, "shutting down\n")
	}
	if _, err := s.Catalog.Snapshot(c.Request().Context()); err != nil {
		return c.String(http.StatusServiceUnavailable, "the database cannot be reached\n")
	}
	return c.String(http.StatusOK, "ready\n")
}

// robots keeps crawlers out of private pages, and out of the endless combinations of filters.
func robots(r *request) (reply, error) {
	rules := "User-agent: *\nDisallow: " + route.SubmissionPath("") + "\nDisallow: " + route.Review + "\nDisallow: /api/v1/\nDisallow: /*?\n\nSitemap: " + r.origin + "/sitemap.xml\n"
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
	paths := []string{"/", "/countries", "/submit", "/changes", "/api"}
	for _, b := range boards {
		if b.Demo() {
			continue
		}
		sections := []route.Section{route.Leaderboard, route.Countries, route.Gap, route.Method}
		if len(b.Scored) > 0 {
			sections = append(sections, route.Metrics, route.Failures, route.Prompts, route.Validity)
		}
		for _, section := range sections {
			paths = append(paths, route.BoardPath(b.Benchmark.ID, section))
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
