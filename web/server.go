// Package web serves the pages and the API.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime"
	"sync/atomic"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"cultureboard/internal/auth"
	"cultureboard/internal/cache"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/intake"
	"cultureboard/internal/jobs/webhook"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/submission"
)

// The limits that a Config may leave out.
const (
	DefaultUploadBytes = 512 << 20
	DefaultPerHour     = 20
)

// Config is what a server needs. Store, Blobs and Log are required.
type Config struct {
	Store *store.Store
	Blobs blob.Store
	Log   *slog.Logger
	Tools method.Tools

	// BaseURL is the site's public address, with no closing slash. Without it, each request's own host stands in.
	BaseURL string
	// TrustedProxies lists those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// WebhookURL is told when something waits for review.
	WebhookURL string
	// SpoolDir holds uploads while they are checked; "" is the system's folder for temporary files.
	SpoolDir string

	Limits             intake.Limits
	UploadBytes        int64
	SubmissionsPerHour int
	CorrectionsPerHour int
}

// Server is the site. It answers requests as it is; Run does its work in the background.
type Server struct {
	http.Handler
	Config

	catalog     *catalog.Catalog
	publisher   *publish.Publisher
	submissions *submission.Service
	corrections *correction.Service
	maintainers auth.Maintainers
	webhook     webhook.Webhook

	metrics *metrics
	// stopping turns /readyz to 503 while requests are still served.
	stopping atomic.Bool

	replies *cache.Cache[replyKey, *cachedReply]
	// slots bounds how many replies are being made at once, and with that the memory they take.
	slots chan struct{}
}

// New makes the site.
func New(config Config) *Server {
	const cachedReplyBytes = 32 << 20
	config.Limits, config.UploadBytes = cmp.Or(config.Limits, intake.DefaultLimits()), cmp.Or(config.UploadBytes, DefaultUploadBytes)
	s := &Server{
		Config:      config,
		catalog:     catalog.New(config.Store),
		publisher:   &publish.Publisher{Store: config.Store, Blobs: config.Blobs, Tools: config.Tools, Limits: config.Limits, Progress: logWriter(config.Log)},
		maintainers: auth.Maintainers{Store: config.Store},
		webhook:     webhook.Webhook{URL: config.WebhookURL, BaseURL: config.BaseURL, Log: config.Log},
		metrics:     newMetrics(config.Store),
		replies:     cache.New[replyKey](cachedReplyBytes, (*cachedReply).size),
		slots:       make(chan struct{}, 2*runtime.GOMAXPROCS(0)),
	}
	s.submissions = submission.New(s.publisher, cmp.Or(config.SubmissionsPerHour, DefaultPerHour))
	s.submissions.Notify = s.webhook.Queue(webhook.Submission)
	s.corrections = &correction.Service{Publisher: s.publisher, PerHour: cmp.Or(config.CorrectionsPerHour, DefaultPerHour), Notify: s.webhook.Queue(webhook.Correction)}

	e := echo.New()
	e.HTTPErrorHandler, e.IPExtractor = s.handleError, addressExtractor(config.TrustedProxies)
	e.Pre(trimTrailingSlash)
	e.Use(s.observe, securityHeaders, withDeadlines, middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: withStack, DisableStackAll: true}))
	routes := router{s, e}
	routes.pages()
	routes.api()
	routes.submitting()
	routes.correcting()
	routes.reviewing()
	s.Handler = e
	return s
}
