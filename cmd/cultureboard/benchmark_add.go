package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
)

type benchmarkAddCommand struct {
	File         string       `arg:"" help:"The benchmark file."`
	Encoding     encodingName `placeholder:"NAME" help:"The encoding of the file, such as windows-1251 or gbk (default: UTF-8)."`
	publishFlags `embed:""`
}

func (cmd *benchmarkAddCommand) Run(c *console) error {
	b, err := readFile(c, cmd.File, cmd.Limits.limits(), inEncoding(cmd.Encoding, intake.ReadBenchmark))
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

// isTakenUp gives a running server a moment to take up a task.
func isTakenUp(c *console, db *store.Store, task store.Task) (bool, error) {
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		tasks, err := db.Tasks(c.ctx)
		if err != nil {
			return false, err
		}
		if slices.ContainsFunc(tasks, func(state store.TaskState) bool {
			return state.Running && state.Task.Name == task.Name && state.Task.Subject == task.Subject
		}) {
			return true, nil
		}
	}
	return false, nil
}

// handOver leaves the scoring to a server that takes it up, and otherwise does it here. The task stays queued meanwhile,
// so that a server goes on with it should this command die.
func handOver(c *console, publisher *publish.Publisher, b *benchmark.Benchmark, task store.Task) error {
	takenUp, err := isTakenUp(c, publisher.Store, task)
	if err != nil {
		return err
	}
	if takenUp {
		c.note("The server is scoring the entries on it in the background; it becomes the default when that is done.")
		return nil
	}
	err = publisher.ReleaseNow(c.ctx, task)
	if errors.Is(err, publish.ErrCancelled) {
		return err
	}
	if err != nil {
		return fmt.Errorf("the version is stored, but not the default yet; a running server, or this command again, goes on from here, "+
			"and `cultureboard benchmark cancel %s %s` gives it up: %w", b.ID, b.Version, err)
	}
	return nil
}
