package webtest

import (
	"log/slog"
	"net/netip"

	"cultureboard/internal/auth"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/intake"
	"cultureboard/internal/jobs"
	"cultureboard/internal/jobs/webhook"
	"cultureboard/internal/method"
	"cultureboard/internal/preview"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/submission"
	"cultureboard/web"
)

// Options is the settings that tests change.
type Options struct {
	BaseURL, WebhookURL, SpoolDir string
	TrustedProxies                []netip.Prefix
	Tools                         method.Tools
	// Previews needs only its Hosts and Transport.
	Previews                               preview.Config
	UploadBytes                            int64
	Quota                                  submission.Quota
	SubmissionsPerHour, CorrectionsPerHour int
}

// wire puts a site together as the serve command does, whose own wiring the command's tests and e2e run.
func wire(db *store.Store, blobs blob.Store, log *slog.Logger, previewDir string, adjustments ...func(*Options)) (*web.Server, *jobs.Runner) {
	o := Options{UploadBytes: 512 << 20, SubmissionsPerHour: 20, CorrectionsPerHour: 20}
	for _, adjust := range adjustments {
		adjust(&o)
	}
	limits, metrics := intake.DefaultLimits(), web.NewMetrics(db)
	hook := webhook.Webhook{URL: o.WebhookURL, BaseURL: o.BaseURL, Log: log}
	progress := slog.NewLogLogger(log.Handler(), slog.LevelInfo).Writer()
	publisher := &publish.Publisher{Store: db, Blobs: blobs, Tools: o.Tools, Limits: limits, Progress: progress}
	submissions := submission.New(submission.Config{
		Store: db, Blobs: blobs, Publisher: publisher, Tools: o.Tools, Limits: limits, Log: log,
		PerHour: o.SubmissionsPerHour, Quota: o.Quota, Notify: hook.Queue(webhook.Submission),
	})
	corrections := &correction.Service{
		Store: db, Tools: o.Tools, Limits: limits, PerHour: o.CorrectionsPerHour, Notify: hook.Queue(webhook.Correction),
	}
	o.Previews.Dir, o.Previews.Bytes, o.Previews.Limits, o.Previews.Log = previewDir, 64<<20, limits.Media, log
	server := web.New(web.Config{
		Previews: preview.New(o.Previews),
		Store:    db, Blobs: blobs, Catalog: catalog.New(db), Publisher: publisher,
		Submissions: submissions, Corrections: corrections, Maintainers: auth.Maintainers{Store: db},
		Metrics: metrics, Log: log,
		BaseURL: o.BaseURL, TrustedProxies: o.TrustedProxies, SpoolDir: o.SpoolDir, UploadBytes: o.UploadBytes,
	})
	return server, &jobs.Runner{Store: db, Log: log, Observe: metrics.ObserveTask, Handlers: map[string]jobs.Handler{
		store.ScoreTask: submissions.Scorer(), webhook.Task: {Do: hook.Send},
		publish.ReleaseTask: {Do: publisher.Release}, publish.RescoreTask: {Do: publisher.Rescore},
		publish.PurgeTask: {Do: publisher.FinishPurge},
	}}
}
