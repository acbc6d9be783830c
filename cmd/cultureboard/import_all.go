package main

import (
	"errors"
	"fmt"
	"slices"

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
	origin, hosts := opendata.Origin{Folder: cmd.From, Mirror: cmd.Mirror}, dataset.Hosts{}
	read := func(set dataset.Dataset) ([]benchmark.Bundle, error) {
		from := origin.Of(set)
		if err := checkFolder("--from", from.Folder); err != nil {
			return nil, err
		}
		return readDataset(c, set, from, hosts)
	}
	if cmd.Out != "" {
		return forEachDataset(c, func(set dataset.Dataset) error {
			bundles, err := read(set)
			if err != nil {
				return err
			}
			return cmd.writeOut(c, bundles)
		})
	}
	return cmd.withPublisher(c, func(publisher *publish.Publisher) error {
		lacking, err := opendata.Lacking(c.ctx, publisher.Store, dataset.All())
		if err != nil {
			return err
		}
		return forEachDataset(c, func(set dataset.Dataset) error {
			if !slices.ContainsFunc(lacking, func(other dataset.Dataset) bool { return other.Name == set.Name }) {
				c.print("%s: already imported; nothing changed", set.Name)
				return nil
			}
			bundles, err := read(set)
			if err != nil {
				return err
			}
			smaller, err := opendata.IsSmallerCopy(c.ctx, publisher.Store, set, bundles)
			if err != nil {
				return err
			}
			if smaller {
				c.print("%s: this copy is partial, and the site has a fuller one; nothing changed", set.Name)
				return nil
			}
			return addDataset(c, publisher, set, bundles)
		})
	})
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
