package main

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

type benchmarkCancelCommand struct {
	Benchmark string     `arg:"" help:"The benchmark's id."`
	Version   string     `arg:"" help:"The version's label."`
	Store     storeFlags `embed:"" group:"Storage"`
}

func (cmd *benchmarkCancelCommand) Run(c *console) error {
	return publishFlags{Store: cmd.Store}.withPublisher(c, func(publisher *publish.Publisher) error {
		reopened, err := publisher.Cancel(c.ctx, cmd.Benchmark, cmd.Version, benchmark.ActorOperator)
		if err != nil {
			return err
		}
		c.print("Cancelled version %s of %s.", cmd.Version, cmd.Benchmark)
		if reopened > 0 {
			c.note("Waiting at /review to be released again: %s by readers.", text.Count(reopened, "correction"))
		}
		return nil
	})
}
