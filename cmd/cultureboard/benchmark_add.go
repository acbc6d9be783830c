package main

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/jobs"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
)

type benchmarkAddCommand struct {
	File         string `arg:"" help:"The benchmark file."`
	publishFlags `embed:""`
}

func (cmd *benchmarkAddCommand) Run(c *console) error {
	b, err := c.readBenchmark(cmd.File, cmd.Limits.limits())
	if err != nil {
		return err
	}
	return cmd.withPublisher(c, func(publisher *publish.Publisher) error {
		task, isNew, err := publisher.Stage(c.ctx, b, false)
		if err != nil {
			return err
		}
		if isNew {
			err = handOver(c, publisher, b, task)
		} else {
			var outcomes []publish.Outcome
			outcomes, err = publisher.Apply(c.ctx, publish.Change{BenchmarkID: b.ID, Version: b})
			isNew = err == nil && outcomes[0].NewVersion
		}
		switch {
		case err != nil:
			return err
		case isNew:
			c.print("Added %s, version %s.", b.ID, b.Version)
		default:
			c.print("%s, version %s, is already there; nothing changed.", b.ID, b.Version)
		}
		return nil
	})
}

// handOver gives a running server a moment to take up the scoring, and otherwise does it here.
func handOver(c *console, publisher *publish.Publisher, b *benchmark.Benchmark, task store.Task) error {
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		tasks, err := publisher.Store.Tasks(c.ctx)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(tasks, func(state store.TaskState) bool { return state.Task == task && state.Holder == "" }) {
			break
		}
	}
	runner := &jobs.Runner{
		Store: publisher.Store, Log: slog.New(slog.DiscardHandler),
		Handlers: map[string]jobs.Handler{publish.ReleaseTask: publisher.Release},
	}
	claimed, err := runner.Attempt(c.ctx, task)
	if err != nil {
		return fmt.Errorf("the version is stored, but not the default yet; a running server, or this command again, goes on from here, "+
			"and `cultureboard benchmark cancel %s %s` gives it up: %w", b.ID, b.Version, err)
	}
	id, err := publisher.Store.VersionID(c.ctx, b.ID, b.Version)
	if err != nil {
		return err
	}
	if id == 0 {
		return publish.ErrCancelled
	}
	if !claimed {
		c.note("The server is scoring the entries on it in the background; it becomes the default when that is done.")
	}
	return nil
}
