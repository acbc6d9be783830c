// Package opendata fills a running site with the open data sets that it lacks.
//
// Each such set has a row among the store's imports: no row means that the set is done, and a row with a failure means that it
// waits for the next start. Only the smallest set that is left has a task, and its end queues the next. So the sets come one
// at a time, whichever replica takes them, and none takes a worker from the queues that score submissions.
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
}

// Importer imports data sets in the background.
type Importer struct {
	Config
	store *store.Store
	hosts dataset.Hosts
	// finished is set once every set is there, and spares the home page its query from then on.
	finished atomic.Bool
}

// New makes an Importer, which does nothing until Plan is called and a jobs.Runner has its Handler.
func New(config Config) *Importer {
	// The operator's limits are for what others send.
	config.Publisher.Limits = intake.DefaultLimits()
	return &Importer{Config: config, store: config.Publisher.Store, hosts: dataset.Hosts{}}
}

// Plan notes the sets that the site lacks, and gives those that failed before another try. It uses no network.
func (im *Importer) Plan(ctx context.Context) error {
	lacking, err := Lacking(ctx, im.store, im.Sets)
	if err != nil {
		return err
	}
	_, err = im.goOnAfter(ctx, func(tx *store.Store) error {
		for _, set := range lacking {
			if err := tx.AddImport(ctx, set.Name); err != nil {
				return err
			}
		}
		return tx.RetryImports(ctx)
	})
	return err
}

// goOnAfter changes the imports, queues the next set if there is one, and removes the downloads of those that are done.
func (im *Importer) goOnAfter(ctx context.Context, change func(tx *store.Store) error) (queued bool, err error) {
	var left []dataset.Dataset
	err = im.store.Transaction(ctx, func(tx *store.Store) error {
		if err := change(tx); err != nil {
			return err
		}
		failures, err := tx.Imports(ctx)
		if err != nil {
			return err
		}
		left = im.unfinished(failures)
		next := slices.IndexFunc(left, func(set dataset.Dataset) bool { return failures[set.Name] == "" })
		if next < 0 {
			return nil
		}
		queued = true
		return tx.Enqueue(ctx, store.Import(left[next].Name))
	})
	if err != nil {
		return false, err
	}
	if err := im.removeDownloadsExcept(left); err != nil {
		im.Log.WarnContext(ctx, "cannot remove finished downloads", "error", err)
	}
	return queued, nil
}

func (im *Importer) unfinished(failures map[string]string) []dataset.Dataset {
	return lists.Filter(im.Sets, func(set dataset.Dataset) bool {
		_, found := failures[set.Name]
		return found
	})
}

// Handler does the store.ImportTask.
func (im *Importer) Handler() jobs.Handler {
	return jobs.Handler{Do: im.handle, GiveUp: func(ctx context.Context, name string) error { return im.fail(ctx, name, brokeOff) }}
}

func (im *Importer) handle(ctx context.Context, name string, attempt int) error {
	// A set that fails is not tried again, so only a fault of the program, such as a panic, brings a second attempt.
	if attempt > 1 {
		return im.fail(ctx, name, internal)
	}
	failures, err := im.store.Imports(ctx)
	if err != nil {
		return err
	}
	wanted := lists.Filter(im.unfinished(failures), func(set dataset.Dataset) bool { return set.Name == name })
	if len(wanted) == 0 {
		return im.end(ctx, name, "") // a command has imported it meanwhile
	}
	log, started := im.Log.With("dataset", name), time.Now()
	log.InfoContext(ctx, "importing open data")
	err = im.add(ctx, wanted[0], log)
	switch {
	case err == nil:
		log.InfoContext(ctx, "imported open data", "took", time.Since(started).Round(time.Millisecond))
		return im.end(ctx, name, "")
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return im.fail(ctx, name, err)
}

func (im *Importer) fail(ctx context.Context, name string, cause error) error {
	im.Log.WarnContext(ctx, "cannot import open data; it will be tried at the next start", "dataset", name, "error", oneLine(cause))
	return im.end(ctx, name, publicCause(cause))
}

// end stores how an import went, which readers are shown. The task goes in the same step, so that a start which
// comes right after can queue it again.
func (im *Importer) end(ctx context.Context, name string, cause failure) error {
	queued, err := im.goOnAfter(ctx, func(tx *store.Store) error {
		if err := tx.EndImport(ctx, name, string(cause)); err != nil {
			return err
		}
		return tx.FinishTask(ctx, store.Import(name))
	})
	if !queued {
		// A host may be back by the time that another replica's start asks for a set again.
		clear(im.hosts)
	}
	return err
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
