package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

// The files that hold an entry's evidence.
const (
	resultsFile      = "results.jsonl"
	similaritiesFile = "similarities.jsonl"
	unfitFile        = "unfit.jsonl"
)

// folderOf ends in the id, since names repeat and some have no letter that every file system takes.
func folderOf(entry *board.Entry) string {
	const maxLength = 48
	name := strings.ReplaceAll(text.FileName(entry.Name()), ".", "-")
	return "entries/" + strings.TrimPrefix(name[:min(len(name), maxLength)]+"-"+entry.ID, "-")
}

type details struct {
	ID string `json:"id"`
	benchmark.Details
	Evidence  benchmark.EvidenceKind `json:"evidence"`
	CreatedAt time.Time              `json:"created_at"`
	Unfit     string                 `json:"unfit,omitempty"`
	Notice    string                 `json:"notice,omitempty"`
}

type scores struct {
	Scores []benchmark.Score `json:"scores"`
	Notice string            `json:"notice,omitempty"`
}

func (a *packing) writeEntry(ctx context.Context, entry *board.Entry) error {
	folder := folderOf(entry) + "/"
	about := details{entry.ID, entry.Details, entry.Evidence, entry.CreatedAt, entry.Unfit, a.Notice}
	if err := a.zip.Add(folder+"details.json", asJSON(about)); err != nil {
		return err
	}
	media, err := a.writeEvidence(ctx, entry, folder)
	if err != nil {
		return err
	}
	if err := a.output.Rest(); err != nil {
		return err
	}
	return a.writeMedia(ctx, folder, media)
}

// writeEvidence writes all that needs an entry's samples in memory. It gives the hashes of their media, by path.
func (a *packing) writeEvidence(ctx context.Context, entry *board.Entry, folder string) (media map[string]string, err error) {
	if entry.IsReported() {
		return nil, a.zip.Add(folder+"scores.json", asJSON(scores{entry.Scores, a.Notice}))
	}
	samples, files, err := a.snapshot.Evidence(ctx, a.Frame, entry)
	if err != nil {
		return nil, err
	}
	if entry.Unfit == "" {
		if samples, err = a.asScored(samples); err != nil {
			return nil, err
		}
	}
	nameJudge(samples, entry.Judge)
	media = renameMedia(samples, files)
	if entry.Unfit != "" {
		return media, a.writeResults(folder+unfitFile, samples)
	}
	return media, a.writeScored(ctx, entry, folder, samples)
}

func (a *packing) writeScored(ctx context.Context, entry *board.Entry, folder string, samples []benchmark.Sample) error {
	figures := a.Scores(entry, board.Filter{}, nil)
	if err := a.zip.Add(folder+"scores.json", asJSON(scores{figures, a.Notice})); err != nil {
		return err
	}
	if err := a.writeResults(folder+resultsFile, samples); err != nil {
		return err
	}
	if a.HasSimilarities() {
		if err := a.snapshot.Supply(ctx, a.Frame, entry, samples); err != nil {
			return err
		}
		if err := a.writeResults(folder+similaritiesFile, samples); err != nil {
			return err
		}
	}
	if a.Detour != nil {
		return a.Detour.tryToReproduce(ctx, entry, samples, figures)
	}
	return nil
}

// asScored gives evidence as it was scored on this version, which may be later than the one that it was sent for.
func (a *packing) asScored(samples []benchmark.Sample) ([]benchmark.Sample, error) {
	fitted, unfit, err := publish.Refit(a.Frame, samples)
	switch {
	case unfit == "":
		return fitted, err
	case a.ScoredOtherwise():
		return samples, nil // another formula took what this one does not
	}
	return nil, errors.New("evidence that was scored no longer fits: " + unfit)
}

func (a *packing) writeResults(name string, samples []benchmark.Sample) error {
	return a.zip.Add(name, func(w io.Writer) error { return benchmark.WriteResults(w, samples) })
}

// nameJudge puts the judge on records that lack one, since a benchmark may ask for a certain judge.
func nameJudge(samples []benchmark.Sample, judge string) {
	if !slices.ContainsFunc(samples, func(sample benchmark.Sample) bool { return sample.Judge != "" }) {
		for i := range samples {
			samples[i].Judge = judge
		}
	}
}

// renameMedia names files by their content, since a submitter's paths may clash with ours or be illegal on some system.
// It gives each new path's hash.
func renameMedia(samples []benchmark.Sample, files map[string]benchmark.Media) map[string]string {
	hashes := map[string]string{}
	for i, sample := range samples {
		if file, stored := files[sample.Media]; stored {
			_, extension, _ := strings.Cut(file.Type, "/")
			samples[i].Media = "media/" + file.Hash[:32] + "." + extension
			hashes[samples[i].Media] = file.Hash
		} else if !sample.IsRemote() {
			samples[i].Media = ""
		}
	}
	return hashes
}

func (a *packing) writeMedia(ctx context.Context, folder string, hashes map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(hashes)) {
		content, err := a.blobs.Open(ctx, hashes[path])
		if err != nil {
			return fmt.Errorf("%s cannot be read: %v", path, err) //nolint:errorlint // to a user this is no "not found"
		}
		if err := a.zip.AddMedia(folder+path, content); err != nil {
			return err
		}
		if err := a.output.Rest(); err != nil {
			return err
		}
	}
	return nil
}
