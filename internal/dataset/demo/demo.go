// Package demo makes up one benchmark per method, with simulated models, so that a new site has something to show.
package demo

import (
	"cmp"
	"fmt"
	"slices"

	"cultureboard/internal/benchmark"
)

const (
	madeUpCaveat = "Everything here is made up: the models, their makers, the judges and every score are simulated. " +
		"Nothing on this board is evidence about a real model or a real country."
	oneWayCaveat = "Each prompt shows one way of doing one thing, in a country that holds many cultures."
	writtenBy    = "A language model, for demonstration only; nobody from these cultures checked the lists"
)

// Bundles returns the made-up benchmarks with their runs. Every call gives the same data.
func Bundles() ([]benchmark.Bundle, error) {
	w, err := loadWorld()
	if err != nil {
		return nil, fmt.Errorf("demo data: %w", err)
	}
	pictures, err := placeholders()
	if err != nil {
		return nil, fmt.Errorf("demo placeholders: %w", err)
	}
	var bundles []benchmark.Bundle
	for _, build := range []func(world) (benchmark.Bundle, error){activitiesBundle, videosBundle, expectationsBundle, facetsBundle} {
		bundle, err := build(w)
		if err != nil {
			return nil, fmt.Errorf("demo data: %w", err)
		}
		b := bundle.Benchmark
		b.Format, b.Version, b.WrittenBy = benchmark.Format, cmp.Or(b.Version, "1"), writtenBy
		b.SetPrompts(slices.Values(b.Prompts))
		if b.Modality == "image" {
			addPlaceholders(bundle.Runs, pictures)
		}
		bundles = append(bundles, bundle)
	}
	return bundles, nil
}
