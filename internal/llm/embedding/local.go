package embedding

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/semaphore"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/encoder"
	"cultureboard/internal/progress"
)

// Local is a match.Embedder that runs models in this program. It is safe for concurrent use.
type Local struct {
	places   Places
	progress *progress.Reporter
	// One call at a time may download, and one may encode more than a batch, since that takes all processors.
	// Shorter calls wait only for each other, since each holds a copy of the model.
	downloading, encodingMany, encodingFew *semaphore.Weighted
}

// NewLocal reads and writes nothing. The writer, which may be nil, gets remarks, and is shown how far each call has got.
func NewLocal(places Places, notes io.Writer) *Local {
	return &Local{
		places: places, progress: progress.New(notes),
		downloading: semaphore.NewWeighted(1), encodingMany: semaphore.NewWeighted(1), encodingFew: semaphore.NewWeighted(1),
	}
}

// Has reports whether a model is on this machine, or may be downloaded.
func (l *Local) Has(model string) bool {
	return l.places.find(model) != "" || l.places.mayDownload(model)
}

// Embed gives a vector for each text, in order, or none at all. The model stays in memory only meanwhile.
func (l *Local) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	folder, err := l.folderOf(ctx, model)
	if err != nil {
		return nil, err
	}
	j := &job{model: model, progress: l.progress, cache: newCache(l.places.CacheDir, stateOf(folder))}
	return j.run(ctx, texts, func(missing []string) error {
		const batch = 256
		turn := l.encodingFew
		if len(missing) > batch {
			turn = l.encodingMany
		}
		if err := turn.Acquire(ctx, 1); err != nil {
			return err
		}
		defer turn.Release(1)
		loaded, err := encoder.Load(os.DirFS(folder))
		if err != nil {
			return benchmark.Errorf(benchmark.Invalid, "the embedding model in %s cannot be used: %v. %s", folder, err, l.places.advice(model, folder))
		}
		return j.inBatches(ctx, missing, batch, runtime.GOMAXPROCS(0), func(ctx context.Context, texts []string) error {
			return j.keep(ctx, texts, loaded.Encode(texts))
		})
	})
}

func (l *Local) folderOf(ctx context.Context, model string) (string, error) {
	if err := l.downloading.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer l.downloading.Release(1)
	return l.places.fetch(ctx, model, l.progress)
}

// stateOf changes with any of a model's files, so that the vectors of other weights are never taken for its own.
func stateOf(folder string) string {
	state := folder
	for _, name := range slices.Concat(encoder.Files(), encoder.OptionalFiles()) {
		if file, err := os.Stat(filepath.Join(folder, name)); err == nil {
			state += fmt.Sprintf("\n%s %d %d", name, file.Size(), file.ModTime().UnixNano())
		}
	}
	return state
}
