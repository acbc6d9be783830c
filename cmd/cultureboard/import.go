package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/export"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/lists"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

type importCommand struct {
	Name         string `arg:"" help:"The data set: ${datasets}. Or all, for every one that the site lacks."`
	From         string `placeholder:"DIR" help:"Read the files from a folder laid out as upstream, instead of downloading them; for all, from DIR/NAME."`
	Mirror       string `placeholder:"URL" help:"Download from this copy of upstream; for all, from URL/NAME."`
	Out          string `placeholder:"DIR" help:"Write the benchmark and results files there, and use no database."`
	publishFlags `embed:""`
}

func (cmd *importCommand) Run(c *console) error {
	if strings.EqualFold(cmd.Name, "all") {
		return cmd.importAll(c)
	}
	set, err := dataset.Find(cmd.Name)
	if err != nil {
		return err
	}
	reader := datasetReader{origin: opendata.Origin{Folder: cmd.From, Mirror: cmd.Mirror}}
	return reader.withBundles(c, set, func(bundles []benchmark.Bundle) error {
		if cmd.Out != "" {
			return cmd.writeOut(c, bundles)
		}
		return cmd.withPublisher(c, func(publisher *publish.Publisher) error { return addDataset(c, publisher, set, bundles) })
	})
}

// checkFolder passes a flag that was not given.
func checkFolder(flag, folder string) error {
	if folder == "" {
		return nil
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: %s is not a folder", flag, folder)
	}
	return nil
}

// datasetReader reads one data set from its origin.
type datasetReader struct {
	origin opendata.Origin
	hosts  dataset.Hosts
}

// withBundles keeps what it downloads until the work is done, since bundles read their media from there.
func (r datasetReader) withBundles(c *console, set dataset.Dataset, work func([]benchmark.Bundle) error) (err error) {
	folder := r.origin.Folder
	if err := checkFolder("--from", folder); err != nil {
		return err
	}
	if folder == "" {
		if folder, err = os.MkdirTemp("", "cultureboard-import-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
		options := dataset.DownloadOptions{BaseURL: r.origin.Mirror, Progress: c.notes, Hosts: r.hosts}
		if err := set.Download(c.ctx, folder, options); err != nil {
			return err
		}
	}
	read, err := set.Read(os.DirFS(folder))
	if err != nil {
		return err
	}
	for _, remark := range read.Remarks {
		c.note("%s", remark)
	}
	return work(read.Bundles)
}

func addDataset(c *console, publisher *publish.Publisher, set dataset.Dataset, bundles []benchmark.Bundle) error {
	worse, err := opendata.IsWorseCopy(c.ctx, publisher.Store, set, bundles)
	if err != nil {
		return err
	}
	if worse {
		c.print("%s: this copy is partial or changed, and the site has a better one; nothing changed", set.Name)
		return nil
	}
	outcomes, err := publisher.AddBundles(c.ctx, bundles, false)
	if err != nil {
		return err
	}
	for i, outcome := range outcomes {
		listed := lists.Filter(outcome.Entries, func(entry publish.Added) bool { return !entry.KeptOff })
		if b := bundles[i].Benchmark; outcome.Changed() {
			c.print("%s: version %s, with %s and %s", b.ID, b.Version,
				text.Count(len(b.Prompts), "prompt"), text.Count(len(listed), "entry"))
		} else {
			c.print("%s: already imported; nothing changed", b.ID)
		}
	}
	// A server that failed to get this data set must stop saying that the site lacks it.
	return publisher.Store.EndImport(c.ctx, set.Name, "")
}

func (cmd *importCommand) writeOut(c *console, bundles []benchmark.Bundle) error {
	changes, err := publish.Check(bundles, cmd.Limits.limits())
	if err != nil {
		return err
	}
	for i, bundle := range bundles {
		bundle.Benchmark = changes[i].Version
		written, err := export.WriteBundle(cmd.Out, bundle)
		if err != nil {
			return err
		}
		for _, path := range written {
			c.print("%s", path)
		}
	}
	return nil
}
