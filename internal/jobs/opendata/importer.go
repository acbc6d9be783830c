// Package opendata fills a running site with the open data sets that it lacks.
//
// Each such set has a row among the store's tasks, which is all the state there is: no row means that the set is done, and
// a row with an error means that it has failed until the next start. Every replica that was asked for the open data tries
// to claim the smallest set that is left, and waits while another holds its lease. So the sets come one at a time, each
// once, and a dead replica's set is taken over. None of this takes a worker from the queue that scores submissions.
package opendata

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"cultureboard/internal/dataset"
	"cultureboard/internal/intake"
	"cultureboard/internal/jobs"
	"cultureboard/internal/lists"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
)

// Config says what to import, from where, and into what.
type Config struct {
	// Sets are imported in this order.
	Sets   []dataset.Dataset
	Origin Origin
	// DownloadDir is the importer's own folder. It holds a set's files until the set is on the site, and is then removed.
	DownloadDir string
	Publisher   publish.Publisher
	Log         *slog.Logger
	// Observe is told how each import went. It may be nil.
	Observe func(name string, took time.Duration, err error)
}

// Importer imports data sets in the background.
type Importer struct {
	Config
	store *store.Store
	tasks *jobs.Runner
	hosts dataset.Hosts
	// finished is set once every set is there, and spares the home page its query from then on.
	finished atomic.Bool
}

// New makes an Importer, which does nothing until Plan and Run.
func New(config Config) *Importer {
	// The operator's limits are for what others send.
	config.Publisher.Limits = intake.DefaultLimits()
	im := &Importer{Config: config, store: config.Publisher.Store, hosts: dataset.Hosts{}}
	im.tasks = &jobs.Runner{
		Store: im.store, Log: im.Log, Observe: im.Observe, Handlers: map[string]jobs.Handler{store.ImportTask: im.handle},
	}
	return im
}

// Plan notes the sets that the site lacks, and gives those that failed before another try. It uses no network.
func (im *Importer) Plan(ctx context.Context) error {
	if err := im.store.RetryImports(ctx); err != nil {
		return err
	}
	lacking, err := Lacking(ctx, im.store, im.Sets)
	if err != nil {
		return err
	}
	return im.store.Transaction(ctx, func(tx *store.Store) error {
		for _, set := range lacking {
			if err := tx.AddImport(ctx, set.Name); err != nil {
				return err
			}
		}
		return nil
	})
}

// Run works until every set is there, or ctx ends. While one has failed it keeps watch, since the start of another replica
// brings that set back, and that replica may die.
func (im *Importer) Run(ctx context.Context) {
	for ctx.Err() == nil && !im.finished.Load() {
		worked, err := im.step(ctx)
		if err != nil && ctx.Err() == nil {
			im.Log.WarnContext(ctx, "cannot go on with the open data; trying again", "error", err)
		}
		if !worked {
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
			}
		}
	}
}

// step imports the next set, unless there is none or another replica has it.
func (im *Importer) step(ctx context.Context) (worked bool, err error) {
	imports, err := im.store.Imports(ctx)
	if err != nil {
		return false, err
	}
	left := im.unfinished(imports)
	next := slices.IndexFunc(left, func(set dataset.Dataset) bool { return imports[set.Name].LastError == "" })
	if next < 0 {
		// A host may be back by the time that another replica's start asks for a set again.
		clear(im.hosts)
		im.finished.Store(len(left) == 0)
		return len(left) == 0, im.removeDownloadsExcept(left)
	}
	claimed, err := im.tasks.Attempt(ctx, store.Import(left[next].Name))
	if _, isLogged := errors.AsType[failure](err); isLogged {
		return true, nil
	}
	return claimed, err
}

func (im *Importer) unfinished(imports map[string]store.TaskState) []dataset.Dataset {
	return lists.Filter(im.Sets, func(set dataset.Dataset) bool {
		_, found := imports[set.Name]
		return found
	})
}

// maxAttempts ends an import that kills the program every time, so that the site stays up until it is next started.
const maxAttempts = 10

// handle does an ImportTask. What it returns is stored, and shown to readers.
func (im *Importer) handle(ctx context.Context, name string, attempt int) error {
	set := im.Sets[slices.IndexFunc(im.Sets, func(set dataset.Dataset) bool { return set.Name == name })]
	log, started := im.Log.With("dataset", name), time.Now()
	var err error = brokeOff
	if attempt <= maxAttempts {
		log.InfoContext(ctx, "importing open data")
		err = im.add(ctx, set, log)
	}
	switch {
	case err == nil:
		log.InfoContext(ctx, "imported open data", "took", time.Since(started).Round(time.Millisecond))
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	log.WarnContext(ctx, "cannot import open data; it will be tried at the next start", "error", oneLine(err))
	return publicCause(err)
}

func (im *Importer) add(ctx context.Context, set dataset.Dataset, log *slog.Logger) error {
	if err := CheckReplaceable(ctx, im.store, set); err != nil {
		return err
	}
	origin := im.Origin.Of(set)
	folder := origin.Folder
	if folder == "" {
		folder = im.downloadFolder(set)
		if err := set.Download(ctx, folder, dataset.DownloadOptions{BaseURL: origin.Mirror, Hosts: im.hosts}); err != nil {
			return err
		}
	} else if _, err := os.Stat(folder); err != nil {
		return fmt.Errorf("%w: %w", noCopy, err)
	}
	read, err := set.Read(os.DirFS(folder))
	if err != nil {
		// A file with no checksum may be an error page, which must not be taken for the real one at the next start.
		return errors.Join(err, os.RemoveAll(im.downloadFolder(set)))
	}
	for _, remark := range read.Remarks {
		log.InfoContext(ctx, remark)
	}
	worse, err := IsWorseCopy(ctx, im.store, set, read.Bundles)
	if err != nil {
		return err
	}
	if worse {
		log.InfoContext(ctx, "this copy is partial or changed, and the site has a better one, which stays")
		return nil
	}
	_, err = im.Publisher.AddBundles(ctx, read.Bundles, false)
	return err
}
