// Package web serves the pages and the API.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"
	"sync/atomic"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"cultureboard/internal/auth"
	"cultureboard/internal/cache"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/preview"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/submission"
	"cultureboard/internal/view"
)

// Config is the services that a server answers from, and its settings.
type Config struct {
	Store       *store.Store
	Blobs       blob.Store
	Catalog     *catalog.Catalog
	Publisher   *publish.Publisher
	Submissions *submission.Service
	Corrections *correction.Service
	Maintainers auth.Maintainers
	Previews    *preview.Service
	Metrics     *Metrics
	Log         *slog.Logger
	// OpenData is nil on a server that does not import the open data.
	OpenData *opendata.Importer

	// BaseURL is the site's public address, with no closing slash. Without it, each request's own host stands in.
	BaseURL string
	// TrustedProxies lists those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// SpoolDir holds uploads while they are checked, and downloads while they are sent; "" is the system's folder for temporary files.
	SpoolDir    string
	UploadBytes int64
	// Program is where submitters get the command.
	Program Program
	// Operator names whoever runs the site, and Contact is how readers reach them. Either may be left out.
	Operator string
	Contact  Contact
}

// Server answers the site's requests.
type Server struct {
	http.Handler
	Config

	pages []*view.Page
	// draining turns /readyz to 503 while requests are still served.
	draining atomic.Bool
	replies  *cache.Cache[replyKey, *cachedReply]
	// lines bounds how many replies are being made at once, and with that the memory they take.
	lines     cache.Lines
	downloads *downloads
}

// New routes the site.
func New(config Config) *Server {
	s := &Server{
		Config:    config,
		replies:   cache.New[replyKey](config.Catalog.NewReplyBudget(), (*cachedReply).size),
		lines:     newLines(),
		downloads: newDownloads(),
	}

	e := echo.New()
	e.HTTPErrorHandler = s.handleError
	e.IPExtractor = addressExtractor(config.TrustedProxies)
	e.Pre(trimTrailingSlash)
	recovery := middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: withStack, DisableStackAll: true})
	e.Use(s.observe, securityHeaders, withDeadlines, recovery, allowReadingFromAnywhere)
	routes := router{s, e}
	for _, page := range boardPages() {
		s.pages = append(s.pages, &page.Page)
		routes.boardPage(page)
	}
	routes.publicPages()
	routes.api()
	routes.submitting()
	routes.studies()
	routes.correcting()
	routes.reviewing()
	s.Handler = e
	return s
}
