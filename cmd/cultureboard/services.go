package main

import (
	"context"
	"log/slog"
	"net/netip"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/auth"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/dataset"
	"cultureboard/internal/jobs"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/jobs/webhook"
	"cultureboard/internal/preview"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/submission"
	"cultureboard/web"
)

// services is everything that a running site is made of.
type services struct {
	web   *web.Server
	tasks *jobs.Runner
	// openData is nil unless it was asked for.
	openData   *opendata.Importer
	cacheBytes int64
}

// newServices wires the services together. Nothing else in the program does.
func (cmd *serveCommand) newServices(publisher publish.Publisher, proxies []netip.Prefix, log *slog.Logger) *services {
	db, blobs := publisher.Store, publisher.Blobs
	baseURL := strings.TrimRight(cmd.BaseURL, "/")
	hook := webhook.Webhook{URL: cmd.WebhookURL, BaseURL: baseURL, Log: log}
	metrics := web.NewMetrics(db)

	submissions := submission.New(submission.Config{
		Store: db, Blobs: blobs, Publisher: &publisher, Tools: publisher.Tools, Limits: publisher.Limits, Log: log,
		PerHour: int(cmd.SubmissionsPerHour), Quota: cmd.Quotas.quota(), MakeRoom: makeRoomForUpload, Notify: hook.Queue(webhook.Submission),
	})
	corrections := &correction.Service{
		Store: db, Tools: publisher.Tools, Limits: publisher.Limits,
		PerHour: int(cmd.CorrectionsPerHour), Notify: hook.Queue(webhook.Correction),
	}
	handlers := map[string]jobs.Handler{
		store.ScoreTask:     submissions.Scorer(),
		publish.ReleaseTask: {Do: publisher.Release},
		publish.RescoreTask: {Do: publisher.Rescore},
		publish.PurgeTask:   {Do: publisher.FinishPurge},
		webhook.Task:        {Do: hook.Send},
		submission.ClearTask: {Every: 10 * time.Minute, Do: func(ctx context.Context, _ string, _ int) error {
			return submissions.DeleteExpired(ctx, time.Now())
		}},
	}
	var openData *opendata.Importer
	if cmd.importsOpenData() {
		openData = opendata.New(opendata.Config{
			Sets: dataset.All(), Origin: opendata.Origin{Folder: cmd.OpenDataFrom, Mirror: cmd.OpenDataMirror},
			DownloadDir: filepath.Join(cmd.Store.DataDir, "unfinished-downloads"),
			Publisher:   publisher, Log: log,
		})
		handlers[store.ImportTask] = openData.Handler()
	}
	return &services{
		openData: openData, cacheBytes: int64(cmd.CacheSize),
		web: web.New(web.Config{
			Store: db, Blobs: blobs, Catalog: catalog.NewWithCache(db, int(cmd.CacheSize)), Publisher: &publisher,
			Submissions: submissions, Corrections: corrections, Maintainers: auth.Maintainers{Store: db},
			OpenData: openData, Metrics: metrics, Log: log,
			Previews: cmd.newPreviews(publisher.Limits.Media, log),
			BaseURL:  baseURL, TrustedProxies: proxies,
			SpoolDir: cmd.Store.scratchDir(), UploadBytes: int64(cmd.MaxUpload),
			Program:  web.NewProgram(cmd.ProgramURL, currentVersion()),
			Operator: strings.TrimSpace(cmd.Operator), Contact: cmd.Contact,
		}),
		tasks: &jobs.Runner{Store: db, Log: log, Observe: metrics.ObserveTask, Handlers: handlers},
	}
}

// run does the background work until ctx ends.
func (s *services) run(ctx context.Context) error {
	context.AfterFunc(ctx, s.web.Drain)
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error { return s.tasks.Run(ctx) })
	// What follows tends this replica's own memory or disk, so it is no work for the queue, which all replicas share.
	every := func(period time.Duration, what string, do func(context.Context) error) {
		work.Go(func() error {
			for tick := time.Tick(period); ; {
				if err := do(ctx); err != nil && ctx.Err() == nil {
					s.web.Log.WarnContext(ctx, "cannot "+what+"; trying again", "error", err)
				}
				select {
				case <-ctx.Done():
					return nil
				case <-tick:
				}
			}
		})
	}
	every(5*time.Second, "delete the previews of purged entries", preview.Sweeper(s.web.Previews.Dir, s.web.Store))
	every(time.Second, "index the findings", s.web.Catalog.IndexPreloader())
	every(time.Second, "work out validity", s.web.Catalog.ValidityPreloader())
	every(time.Second/4, "fit the collector's aim", func(context.Context) error {
		followHeldMemory(s.cacheBytes)
		return nil
	})
	return work.Wait()
}
