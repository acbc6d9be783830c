package main

import (
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

type demoRemoveCommand struct {
	Store storeFlags `embed:"" group:"Storage"`
}

func (cmd *demoRemoveCommand) Run(c *console) error {
	return publishFlags{Store: cmd.Store}.withPublisher(c, func(publisher *publish.Publisher) error {
		removed, err := publisher.Store.RemoveDemo(c.ctx)
		if err != nil {
			return err
		}
		if len(removed) == 0 {
			c.print("There are no made-up benchmarks; nothing changed.")
		} else {
			c.print("Removed %s.", text.Join(removed))
		}
		return nil
	})
}
