package archive

import (
	"context"
	"reflect"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/export"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
)

// detour is what an archive needs whose results may come to other figures than it has: another formula than this release's has
// scored them, or hidden words are missing from them. So it also holds the similarities that scoring found, where the method can take
// those, and each entry is scored from the archive's own files before the README says that they reproduce it.
type detour struct {
	// BenchmarkFile and EvidenceFile are what `score` is to be given, and frame is the first of them.
	BenchmarkFile, EvidenceFile string
	frame                       *board.Frame
	// Restated is set where those are the similarities and the benchmark that accepts them.
	Restated bool
	// Unreproduced lists the entries for which `score` prints other figures.
	Unreproduced []*board.Entry
}

// prepareDetour sets Detour where the revision calls for it, and writes the benchmark file that goes with the similarities.
func (a *packing) prepareDetour() error {
	restatable, isRestatable := a.Method.(method.Restatable)
	lacksScoredWords := isRestatable && a.HasHidden()
	if !a.ScoredOtherwise() && !lacksScoredWords {
		return nil
	}
	if !isRestatable {
		a.Detour = &detour{BenchmarkFile: "benchmark.json", EvidenceFile: resultsFile, frame: a.Frame}
		return nil
	}
	frame, err := board.NewFrame(restatable.Restated())
	if err != nil {
		return err
	}
	a.Detour = &detour{BenchmarkFile: "benchmark-similarities.json", EvidenceFile: similaritiesFile, frame: frame, Restated: true}
	file, err := export.BenchmarkFile(board.New(frame, a.Revision, nil))
	if err != nil {
		return err
	}
	return a.zip.Add(a.Detour.BenchmarkFile, asText(string(file)))
}

// tryToReproduce scores samples as `score` would, and notes the entry if that gives other figures than it has.
func (d *detour) tryToReproduce(ctx context.Context, entry *board.Entry, samples []benchmark.Sample, want []benchmark.Score) error {
	checked, unfit, err := publish.Refit(d.frame, samples)
	if err != nil {
		return err
	}
	if unfit == "" {
		scored, err := publish.Score(ctx, d.frame, checked, method.Tools{})
		if err != nil || reflect.DeepEqual(scored.Scores, want) {
			return err
		}
	}
	d.Unreproduced = append(d.Unreproduced, entry)
	return nil
}
