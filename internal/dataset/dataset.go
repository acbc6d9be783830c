// Package dataset turns open data sets into benchmarks and runs. Each data set has a sub-package and a place in All.
package dataset

import (
	"cmp"
	"io/fs"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/cultivate"
	"cultureboard/internal/dataset/culturalframes"
	"cultureboard/internal/dataset/dishes"
	"cultureboard/internal/dataset/ecb"
	"cultureboard/internal/dataset/maven"
	"cultureboard/internal/dataset/transcreation"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/dataset/worldcuisines"
	"cultureboard/internal/text"
)

// Dataset is an open data set, pinned to one upstream revision.
type Dataset struct{ upstream.Source }

// Result is what a data set's files make.
type Result struct {
	Bundles []benchmark.Bundle
	// Remarks are sentences for whoever runs the import, such as what was left out and why.
	Remarks []string
}

// All lists the data sets, smallest first.
func All() []Dataset {
	all := []Dataset{
		{dishes.Source()}, {maven.Source()}, {cultivate.Source()}, {culturalframes.Source()},
		{ecb.Source()}, {transcreation.Source()}, {worldcuisines.Source()},
	}
	slices.SortStableFunc(all, func(a, b Dataset) int { return cmp.Compare(a.Megabytes, b.Megabytes) })
	return all
}

// Names lists the data sets that can be imported.
func Names() []string {
	var names []string
	for _, d := range All() {
		names = append(names, d.Name)
	}
	return names
}

// Find returns the data set of that name, ignoring case, spaces, hyphens and underscores.
func Find(name string) (Dataset, error) {
	for _, d := range All() {
		if text.NameKey(d.Name) == text.NameKey(name) {
			return d, nil
		}
	}
	return Dataset{}, benchmark.Errorf(benchmark.NotFound, "there is no data set %s; you can import %s",
		text.Quote(name), text.Join(Names()))
}

// ThatMakes returns the data set of which a benchmark is made, if there is one.
func ThatMakes(benchmarkID string) (Dataset, bool) {
	for _, d := range All() {
		if d.Versions[benchmarkID] != "" {
			return d, true
		}
	}
	return Dataset{}, false
}

// Read converts the data set's files, laid out as upstream. The same files always give the same result.
func (d Dataset) Read(files fs.FS) (Result, error) {
	folder := upstream.NewFolder(files, d.Files)
	bundles, err := d.Build(folder)
	// A problem that was reported on a row fails the import even if Build did not look for it.
	if err := cmp.Or(err, folder.Err()); err != nil {
		return Result{}, err
	}
	if changed := folder.Changed(); len(changed) > 0 {
		for _, bundle := range bundles {
			if err := relabelIfChanged(bundle, changed); err != nil {
				return Result{}, err
			}
		}
	}
	return Result{Bundles: bundles, Remarks: folder.Remarks()}, nil
}
