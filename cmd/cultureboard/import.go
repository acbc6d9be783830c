package main

import (
	"errors"
	"fmt"
	"os"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/export"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

type importCommand struct {
	Name         string `arg:"" help:"The data set: ${datasets}."`
	From         string `placeholder:"DIR" help:"Read the files from a folder laid out as upstream, instead of downloading them."`
	Mirror       string `placeholder:"URL" help:"Download from this copy of upstream."`
	Out          string `placeholder:"DIR" help:"Write the benchmark and results files there, and use no database."`
	publishFlags `embed:""`
}

func (cmd *importCommand) Run(c *console) (err error) {
	source, err := dataset.Find(cmd.Name)
	if err != nil {
		return err
	}
	folder := cmd.From
	if folder == "" {
		if folder, err = os.MkdirTemp("", "cultureboard-import-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
		if err := source.Download(c.ctx, folder, dataset.DownloadOptions{BaseURL: cmd.Mirror, Progress: c.notes}); err != nil {
			return err
		}
	} else if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("--from: %s is not a folder", folder)
	}
	read, err := source.Read(os.DirFS(folder))
	if err != nil {
		return err
	}
	for _, remark := range read.Remarks {
		c.note("%s", remark)
	}
	if cmd.Out != "" {
		return cmd.writeOut(c, read.Bundles)
	}
	return cmd.withPublisher(c, func(publisher *publish.Publisher) error {
		outcomes, err := publisher.AddBundles(c.ctx, read.Bundles, false)
		if err != nil {
			return err
		}
		for i, outcome := range outcomes {
			if b := read.Bundles[i].Benchmark; outcome.Changed() {
				c.print("%s: version %s, with %s and %s", b.ID, b.Version,
					text.Count(len(b.Prompts), "prompt"), text.Count(len(outcome.Entries), "entry"))
			} else {
				c.print("%s: already imported; nothing changed", b.ID)
			}
		}
		return nil
	})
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
