//go:build linux

package main

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/dataset/synthetic"
)

// largeEntry has 5,760 samples.
func largeEntry(number int) synthetic.Options {
	return synthetic.Options{Number: number, SamplesPerPrompt: 10, Vocabulary: 50_000}
}

func (b *bench) scoring(s *site) error {
	took, megabytes, err := s.score(largeEntry(1))
	if err != nil {
		return err
	}
	b.table.add("Check, score and store 5,760 samples", "≤ 1.2 s, ≤ 300 MB", took <= 1200*time.Millisecond && megabytes <= 300,
		"%.2f s, %d MB", took.Seconds(), megabytes)
	longer, megabytes, err := s.score(synthetic.Options{Number: 2, SamplesPerPrompt: 100, Vocabulary: 300_000})
	if err != nil {
		return err
	}
	b.table.add("The same for 57,600", "≤ 12 × that time, ≤ 600 MB", longer <= 12*took && megabytes <= 600,
		"%.1f × (%.1f s), %d MB", longer.Seconds()/took.Seconds(), longer.Seconds(), megabytes)
	return nil
}

// score adds an entry by command. Only the server can be profiled, so for a profile the same file is submitted to that.
func (s *site) score(options synthetic.Options) (took time.Duration, megabytes int, err error) {
	if s.recorder == nil {
		return s.add(options)
	}
	model, path, err := s.results(options)
	if err != nil {
		return 0, 0, err
	}
	ours, err := s.serve()
	if err != nil {
		return 0, 0, err
	}
	defer ours.stop()
	return 0, 0, ours.submit(model, path)
}

// submit returns once a results file has been scored.
func (s *server) submit(model, path string) error {
	output, err := exec.Command(s.site.binary, "submit", "--server", s.base, "--benchmark", "synthetic", "--model", model, path).CombinedOutput()
	if err != nil {
		return fmt.Errorf("submit: %w\n%s", err, output)
	}
	return nil
}

var styleSheet = regexp.MustCompile(`href="([^"]+site\.css)"`)

func (b *bench) paperScale(s *site) (err error) {
	if b.peer == nil {
		if b.peer, err = b.measurePeer(s); err != nil {
			return err
		}
	}
	ours, made, err := s.serveSettled()
	if err != nil {
		return err
	}
	defer ours.stop()
	all := failureLists(made.entries)
	fresh, err := ours.rateOfEach(all, failureList.ourPage)
	if err != nil {
		return err
	}
	b.compare("Failures page, not asked before", 5, fresh, b.peer.eachFailures)
	const failuresPage = 4
	paths := made.next(200, made.makers()[failuresPage:failuresPage+1])
	if err := b.notAskedBefore("Failures filter or search not asked before, at paper scale", ours, paths); err != nil {
		return err
	}
	if err := b.againstPeer("Leaderboard page, asked before", ours, leaderboard, b.peer.leaderboard); err != nil {
		return err
	}
	if err := b.againstPeer("Failures page, asked before", ours, all[0].ourPage(), b.peer.failures); err != nil {
		return err
	}
	if err := b.pageSize(ours); err != nil {
		return err
	}
	return b.whileScoring(ours)
}

func (b *bench) againstPeer(work string, ours *server, path string, peer float64) error {
	rate, err := ours.rate(path)
	b.compare(work, 100, rate, peer)
	return err
}

func (b *bench) compare(work string, times, rate, peer float64) {
	budget := fmt.Sprintf("≥ %.0f × Datasette's pages a second", times)
	b.table.add(work, budget, rate >= times*peer, "%.1f × (%.0f against %.0f)", rate/peer, rate, peer)
}

func (b *bench) notAskedBefore(work string, ours *server, paths []string) error {
	timings, err := ours.timeEach(paths)
	if err != nil {
		return err
	}
	p95, median := percentiles(timings)
	b.table.add(work, "p95 ≤ 100 ms", p95 <= 100*time.Millisecond, "%d ms (median %d)", p95.Milliseconds(), median.Milliseconds())
	return nil
}

func (b *bench) pageSize(ours *server) error {
	page, err := ours.get(leaderboard)
	if err != nil {
		return err
	}
	html, htmlErr := ours.getAs(leaderboard, "gzip")
	css, cssErr := ours.getAs(string(styleSheet.FindSubmatch(page)[1]), "gzip")
	size := len(html) + len(css)
	b.table.add("The leaderboard's HTML and CSS, compressed", "≤ 40 kB", size <= 40_000, "%.1f kB", float64(size)/1000)
	return errors.Join(htmlErr, cssErr)
}

// whileScoring keeps the server scoring submissions for as long as wrk runs.
func (b *bench) whileScoring(ours *server) error {
	model, path, err := b.results(largeEntry(99))
	if err != nil {
		return err
	}
	var measured atomic.Bool
	var scoring errgroup.Group
	scoring.Go(func() (err error) {
		for err == nil && !measured.Load() {
			err = ours.submit(model, path)
		}
		return err
	})
	rate, err := ours.rate(leaderboard)
	measured.Store(true)
	b.table.add("Leaderboard page, while entries are being scored", "none", true, "%.0f × (%.0f a second)", rate/b.peer.leaderboard, rate)
	return errors.Join(err, scoring.Wait())
}

// firstFailuresPage times a start that follows another, which has stored what a server stores while it runs.
func (b *bench) firstFailuresPage(s *site) error {
	before, err := s.serve()
	if err != nil {
		return err
	}
	_, err = before.settle()
	before.stop()
	if err != nil {
		return err
	}
	b.recorder.take()
	ours, err := s.serve()
	if err != nil {
		return err
	}
	defer ours.stop()
	timings, err := ours.timeEach([]string{failures})
	if err != nil {
		return err
	}
	took := ours.started + timings[0].took
	b.table.add("Start to the first failures page, at ten times", "≤ 2 s", took <= 2*time.Second, "%.2f s", took.Seconds())
	return nil
}

func (b *bench) tenTimes(s *site) error {
	if err := b.firstFailuresPage(s); err != nil {
		return err
	}
	ours, err := s.serve()
	if err != nil {
		return err
	}
	defer ours.stop()
	b.table.add("Start to first page, at ten times", "≤ 1 s", ours.started <= time.Second, "%.2f s", ours.started.Seconds())
	made, err := ours.settle()
	if err != nil {
		return err
	}
	if err := b.notAskedBefore("Any page or filter not asked before, at ten times", ours, made.next(200, made.makers())); err != nil {
		return err
	}
	// Readers of one page, and eight crawlers that never ask for the same twice.
	var load errgroup.Group
	load.Go(func() error { _, err := ours.rate(leaderboard); return err })
	for paths := range slices.Chunk(made.next(800, made.makers()), 100) {
		load.Go(func() error { _, err := ours.timeEach(paths); return err })
	}
	err = load.Wait()
	megabytes := peakMegabytes(ours.command.Process)
	b.table.add("Server's peak memory, at ten times, under load", "≤ 400 MB", megabytes <= 400, "%d MB", megabytes)
	return err
}
