package main

import (
	"errors"
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

func (cmd *importCommand) importAll(c *console) error {
	if cmd.Mirror != "" && !isWebAddress(cmd.Mirror) {
		return errors.New("--mirror must be an http or https URL")
	}
	if err := checkFolder("--from", cmd.From); err != nil {
		return err
	}
	origin, hosts := opendata.Origin{Folder: cmd.From, Mirror: cmd.Mirror}, dataset.Hosts{}
	if cmd.Out != "" {
		return forEachDataset(c, func(set dataset.Dataset) error {
			reader := datasetReader{origin: origin.Of(set), hosts: hosts}
			return reader.withBundles(c, set, func(bundles []benchmark.Bundle) error { return cmd.writeOut(c, bundles) })
		})
	}
	return cmd.withPublisher(c, func(publisher *publish.Publisher) error {
		return forEachDataset(c, func(set dataset.Dataset) error {
			return addIfLacking(c, publisher, set, datasetReader{origin: origin.Of(set), hosts: hosts})
		})
	})
}

func addIfLacking(c *console, publisher *publish.Publisher, set dataset.Dataset, reader datasetReader) error {
	lacking, err := opendata.Lacking(c.ctx, publisher.Store, []dataset.Dataset{set})
	if err != nil {
		return err
	}
	if len(lacking) == 0 {
		c.print("%s: already imported; nothing changed", set.Name)
		return nil
	}
	if err := opendata.CheckReplaceable(c.ctx, publisher.Store, set); err != nil {
		return err
	}
	return reader.withBundles(c, set, func(bundles []benchmark.Bundle) error { return addDataset(c, publisher, set, bundles) })
}

// forEachDataset goes on past a data set that fails, and names all such at the end.
func forEachDataset(c *console, work func(dataset.Dataset) error) error {
	var failed []string
	for _, set := range dataset.All() {
		err := work(set)
		if c.ctx.Err() != nil {
			return c.ctx.Err()
		}
		if err != nil {
			c.note("%s: %v", set.Name, err)
			failed = append(failed, set.Name)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("could not import %s", text.Join(failed))
	}
	return nil
}
