package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/demo"
	"cultureboard/internal/intake"
	"cultureboard/internal/preview"
	"cultureboard/internal/publish"
	"cultureboard/web"
)

type serveCommand struct {
	Addr           string      `default:"127.0.0.1:8080" help:"Address to listen on."`
	Demo           bool        `help:"Add made-up benchmarks, so that every page has something to show."`
	BaseURL        string      `placeholder:"URL" group:"Public site" help:"The site's public address, for links to cite, feeds and the sitemap."`
	Operator       string      `placeholder:"NAME" group:"Public site" help:"Who runs the site, for its About page."`
	Contact        web.Contact `placeholder:"ADDRESS" group:"Public site" help:"An e-mail address or an https URL at which readers reach them."`
	TrustedProxies []string    `placeholder:"CIDR" group:"Public site" help:"Addresses or ranges of the proxies whose X-Forwarded-For is believed."`
	Secret         string      `placeholder:"TEXT" group:"Public site" help:"Hashes clients' addresses; safer in the environment than here (default: one kept in the database)."`
	WebhookURL     string      `placeholder:"URL" group:"Public site" help:"Gets a POST when something waits for review."`
	ProgramURL     string      `placeholder:"URL" group:"Public site" help:"Where submitters download this program (default: the site offers its own executable)."`
	MetricsAddr    string      `placeholder:"ADDR" group:"Public site" help:"Serve Prometheus metrics at /metrics, and profiles at /debug/pprof/, on this other address."`
	LogFormat      string      `default:"text" enum:"text,json" group:"Public site" help:"text or json."`
	LogLevel       slog.Level  `default:"info" group:"Public site" help:"debug, info, warn or error; above info, requests are not logged."`

	OpenData       bool   `group:"Open data" help:"Download and import, in the background, every open data set that the site lacks."`
	OpenDataFrom   string `placeholder:"DIR" group:"Open data" help:"Import them from DIR/NAME instead, and use no network."`
	OpenDataMirror string `placeholder:"URL" group:"Open data" help:"Have --open-data download from URL/NAME/PATH."`

	MaxUpload          byteSize   `default:"512 MiB" group:"Limits" help:"Size of an upload."`
	SubmissionsPerHour positive   `default:"20" group:"Limits" help:"Submissions from one address."`
	CorrectionsPerHour positive   `default:"20" group:"Limits" help:"Corrections and reports from one address."`
	CacheSize          byteSize   `default:"${cache}" group:"Limits" help:"Memory for the boards, indexes and pages that are kept ready."`
	Quotas             quotaFlags `embed:"" group:"Limits"`

	previewFlags `embed:"" group:"Pictures on other hosts"`
	publishFlags `embed:""`
}

const maxOperatorLength = 200

func (cmd *serveCommand) Validate() error {
	addresses := map[string]string{
		"--base-url": cmd.BaseURL, "--webhook-url": cmd.WebhookURL, "--open-data-mirror": cmd.OpenDataMirror,
		"--program-url": cmd.ProgramURL,
	}
	for flag, given := range addresses {
		if given != "" && !isWebAddress(given) {
			return fmt.Errorf("%s must be an http or https URL", flag)
		}
	}
	if _, err := preview.ParseHosts(cmd.PreviewHosts); err != nil {
		return fmt.Errorf("--preview-hosts: %w", err)
	}
	if base, err := url.Parse(cmd.BaseURL); err == nil && strings.Trim(base.RequestURI(), "/") != "" {
		return errors.New("--base-url must be a scheme and a host alone: the site cannot be served below a path")
	}
	if utf8.RuneCountInString(cmd.Operator) > maxOperatorLength || !utf8.ValidString(cmd.Operator) ||
		strings.ContainsFunc(strings.TrimSpace(cmd.Operator), unicode.IsControl) {
		return fmt.Errorf("--operator must be a name on one line, of at most %d characters", maxOperatorLength)
	}
	if cmd.OpenDataMirror != "" && !cmd.importsOpenData() {
		return errors.New("--open-data-mirror needs --open-data")
	}
	if err := checkFolder("--open-data-from", cmd.OpenDataFrom); err != nil {
		return err
	}
	_, err := cmd.proxies()
	return err
}

func isWebAddress(given string) bool {
	address, err := url.Parse(given)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

func (cmd *serveCommand) importsOpenData() bool { return cmd.OpenData || cmd.OpenDataFrom != "" }

// openDataPictureHosts lists the hosts that --open-data allows previews from. --open-data-from promises no network, so it allows none.
func (cmd *serveCommand) openDataPictureHosts() []string {
	if !cmd.OpenData || cmd.OpenDataFrom != "" {
		return nil
	}
	var hosts []string
	for _, set := range dataset.All() {
		hosts = append(hosts, set.PictureHosts...)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func (cmd *serveCommand) proxies() ([]netip.Prefix, error) {
	proxies := make([]netip.Prefix, len(cmd.TrustedProxies))
	for i, given := range cmd.TrustedProxies {
		var err error
		if address, isOne := netip.ParseAddr(given); isOne == nil {
			proxies[i] = netip.PrefixFrom(address, address.BitLen())
		} else if proxies[i], err = netip.ParsePrefix(given); err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an address or a range such as 10.0.0.0/8", given)
		}
	}
	return proxies, nil
}

func (cmd *serveCommand) logger(c *console) *slog.Logger {
	options := &slog.HandlerOptions{Level: cmd.LogLevel}
	if cmd.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(c.notes, options))
	}
	return slog.New(slog.NewTextHandler(c.notes, options))
}

func (cmd *serveCommand) Run(c *console) error {
	defer setMemoryLimit(serverMemory)()
	proxies, err := cmd.proxies()
	if err != nil {
		return err
	}
	cmd.Store.secret = cmd.Secret
	log := cmd.logger(c)
	// In a server, lines of progress are log records, in which users' text is quoted like any other value.
	logged := *c
	logged.notes = slog.NewLogLogger(log.Handler(), slog.LevelInfo).Writer()
	return cmd.withPublisher(&logged, func(publisher *publish.Publisher) error {
		listener, err := listen(c.ctx, cmd.Addr, "--addr")
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }() // the server has usually closed it
		if cmd.Demo {
			if err := addDemo(c, *publisher); err != nil {
				return err
			}
		}
		site := cmd.newServices(*publisher, proxies, log)
		if site.openData != nil {
			// This comes before the first request, so that the first home page already says what is on its way.
			if err := site.openData.Plan(c.ctx); err != nil {
				return err
			}
		}
		work, ctx := errgroup.WithContext(c.ctx)
		if cmd.MetricsAddr != "" {
			private, err := listen(ctx, cmd.MetricsAddr, "--metrics-addr")
			if err != nil {
				return err
			}
			routes := http.NewServeMux()
			routes.Handle("GET /metrics", site.web.Metrics.Handler())
			routes.HandleFunc("GET /debug/pprof/", pprof.Index)
			routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
			work.Go(func() error { return serveUntilDone(ctx, private, routes, log) })
		}
		addr := listener.Addr().String()
		log.Info("Cultureboard is at "+cmp.Or(site.web.BaseURL, "http://"+addr), "addr", addr, "version", currentVersion())
		work.Go(func() error { return site.run(ctx) })
		work.Go(func() error { return serveUntilDone(ctx, listener, site.web, log) })
		return work.Wait()
	})
}

func listen(ctx context.Context, address, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}

// addDemo adds the made-up benchmarks that the database lacks.
func addDemo(c *console, publisher publish.Publisher) error {
	bundles, err := demo.Bundles()
	if err != nil {
		return err
	}
	revisions, err := publisher.Store.Revisions(c.ctx)
	if err != nil {
		return err
	}
	present := revisions.ByBenchmark()
	bundles = slices.DeleteFunc(bundles, func(bundle benchmark.Bundle) bool { return present[bundle.Benchmark.ID].Head().Demo })
	// The operator's limits are for what others send.
	publisher.Limits, publisher.Progress = intake.DefaultLimits(), nil
	_, err = publisher.AddBundles(c.ctx, bundles, true)
	return err
}

// serveUntilDone lets the requests under way finish, for a while, once ctx ends.
func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		// The site extends the last two while a client keeps sending or reading.
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
