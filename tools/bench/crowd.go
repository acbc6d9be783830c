//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

const crowdEntries = 300

// crowd times every kind of public page on a long board.
func (b *bench) crowd(s *site) error {
	ours, made, err := s.serveSettled()
	if err != nil {
		return err
	}
	defer ours.stop()
	timings, err := ours.timeEach(made.ofEveryKind(200))
	if err != nil {
		return err
	}
	p95, median := percentiles(timings)
	slowest := timings[len(timings)-1].took
	largest := slices.MaxFunc(timings, func(a, b timing) int { return a.size - b.size })
	log.Printf("  %4d kB %s", largest.size/1000, largest.path)
	b.table.add(fmt.Sprintf("Any page not asked before, with %d entries: %s", crowdEntries, s.benchmark.Method),
		"p95 ≤ 100 ms, none over 1 s, HTML ≤ 500 kB", p95 <= 100*time.Millisecond && slowest <= time.Second && largest.size <= 500_000,
		"%d ms (median %d, slowest %d), %d kB", p95.Milliseconds(), median.Milliseconds(), slowest.Milliseconds(), largest.size/1000)
	return nil
}

// fillCrowd publishes many entries at a time, as an import does. One command for each would read the whole board each time.
func (s *site) fillCrowd() (err error) {
	ctx := context.Background()
	opened, err := store.Open(ctx, s.database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	files := blob.NewFolder(filepath.Join(s.database.DataDir, "files"))
	publisher := &publish.Publisher{Store: opened, Blobs: files, Limits: intake.DefaultLimits()}
	for some := range slices.Chunk(synthetic.Crowd(s.benchmark.Method, crowdEntries), 30) {
		bundle := benchmark.Bundle{Benchmark: s.benchmark}
		for _, options := range some {
			run, err := synthetic.Run(s.benchmark, options)
			if err != nil {
				return err
			}
			bundle.Runs = append(bundle.Runs, run)
		}
		if _, err := publisher.AddBundles(ctx, []benchmark.Bundle{bundle}, false); err != nil {
			return err
		}
	}
	return nil
}
