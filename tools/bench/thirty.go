//go:build linux

package main

import (
	"fmt"
	"log"
	"time"

	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/route"
)

// thirtyBenchmarks times the pages that span benchmarks. Every benchmark has every country and every model, which is the
// most work for each of those pages.
func (b *bench) thirtyBenchmarks(s *site) error {
	if err := b.firstHomePage(s); err != nil {
		return err
	}
	ours, err := s.serve()
	if err != nil {
		return err
	}
	defer ours.stop()
	for _, id := range thirtyIDs() {
		if err := ours.await(route.BoardPath(id, route.Leaderboard)); err != nil {
			return err
		}
	}
	b.recorder.take()
	paths := []string{"/", route.AllBenchmarks, route.AllModels, route.AllCountries, route.CountryPath("RU")}
	for _, code := range synthetic.Benchmark().CountryCodes() {
		paths = append(paths, route.CountryPath(code))
	}
	for number := 1; number <= modelsOnEach; number++ {
		paths = append(paths, route.ModelPath(fmt.Sprintf("Synthetic %02d", number)))
	}
	timings, err := ours.timeEach(paths)
	if err != nil {
		return err
	}
	slowest, median := timings[len(timings)-1], timings[len(timings)/2]
	log.Printf("  %4d ms %s", slowest.took.Milliseconds(), slowest.path)
	b.table.add("Home, models and country pages not asked before, with 30 benchmarks", "≤ 100 ms", slowest.took <= 100*time.Millisecond,
		"%d ms (median %d)", slowest.took.Milliseconds(), median.took.Milliseconds())
	return nil
}

// firstHomePage has a server of its own, so that it leaves nothing ready for the pages that are timed afterwards.
func (b *bench) firstHomePage(s *site) error {
	ours, err := s.serve()
	if err != nil {
		return err
	}
	defer ours.stop()
	timings, err := ours.timeEach([]string{"/"})
	if err != nil {
		return err
	}
	b.table.add("Start to the home page, with 30 benchmarks", "none", true, "%.1f s", (ours.started + timings[0].took).Seconds())
	return nil
}

const modelsOnEach = 3

// thirtyIDs starts with the benchmark that every site has.
func thirtyIDs() []string {
	ids := []string{synthetic.Benchmark().ID}
	for number := 2; number <= 30; number++ {
		ids = append(ids, fmt.Sprint(ids[0], "-", number))
	}
	return ids
}

func (s *site) fillThirty() error {
	ids := thirtyIDs()
	for _, id := range ids[1:] {
		copied := synthetic.Benchmark()
		copied.ID, copied.Title = id, fmt.Sprint(copied.Title, " (", id, ")")
		if err := s.addBenchmark(copied); err != nil {
			return err
		}
	}
	for number := 1; number <= modelsOnEach; number++ {
		model, path, err := s.results(synthetic.Options{Number: number, SamplesPerPrompt: 1, Vocabulary: 20_000})
		if err != nil {
			return err
		}
		for _, id := range ids {
			if _, _, err := s.command("entry", "add", "--benchmark", id, "--model", model, path); err != nil {
				return err
			}
		}
	}
	return nil
}
