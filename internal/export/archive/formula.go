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

// otherFormula is what the archive of a revision needs that another formula than this release's has scored. Its evidence may come
// to other figures today. So it also holds the similarities that were found then, where the method can take those, and each entry
// is scored from the archive's own files before the README says that they reproduce it.
type otherFormula struct {
	// BenchmarkFile and EvidenceFile are what `score` is to be given, and frame is the first of them.
	BenchmarkFile, EvidenceFile string
	frame                       *board.Frame
	// Restated is set where those are the similarities and the benchmark that accepts them.
	Restated bool
	// Unreproduced lists the entries for which `score` prints other figures.
	Unreproduced []*board.Entry
}

// prepareOtherFormula sets Other where the revision calls for it, and writes the benchmark file that goes with the similarities.
func (a *packing) prepareOtherFormula() error {
	if !a.ScoredOtherwise() {
		return nil
	}
	restatable, ok := a.Method.(method.Restatable)
	if !ok {
		a.Other = &otherFormula{BenchmarkFile: "benchmark.json", EvidenceFile: resultsFile, frame: a.Frame}
		return nil
	}
	frame, err := board.NewFrame(restatable.Restated())
	if err != nil {
		return err
	}
	a.Other = &otherFormula{BenchmarkFile: "benchmark-similarities.json", EvidenceFile: similaritiesFile, frame: frame, Restated: true}
	file, err := export.BenchmarkFile(board.New(frame, a.Revision, nil))
	if err != nil {
		return err
	}
	return a.zip.Add(a.Other.BenchmarkFile, asText(string(file)))
}

// tryToReproduce scores samples as `score` would, and notes the entry if that gives other figures than it has.
func (o *otherFormula) tryToReproduce(ctx context.Context, entry *board.Entry, samples []benchmark.Sample, want []benchmark.Score) error {
	checked, unfit, err := publish.Refit(o.frame, samples)
	if err != nil {
		return err
	}
	if unfit == "" {
		scored, err := publish.Score(ctx, o.frame, checked, method.Tools{})
		if err != nil || reflect.DeepEqual(scored.Scores, want) {
			return err
		}
	}
	o.Unreproduced = append(o.Unreproduced, entry)
	return nil
}
