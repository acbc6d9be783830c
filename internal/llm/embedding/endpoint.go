// Package embedding gets texts' vectors from an OpenAI-compatible endpoint, in batches and through a cache on disk.
package embedding

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/cache/disk"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

const (
	defaultBatch    = 64
	parallelBatches = 4
)

// Config says where vectors come from. Zero values mean the defaults.
type Config struct {
	URL, Key string
	// CacheDir gets a folder named "embeddings", on first use. Without it nothing is cached.
	CacheDir string
	// Batch is the maximum number of texts in one request; the default is 64.
	Batch int
	// Timeout bounds one attempt at one request; the default is a minute.
	Timeout time.Duration
	// Progress gets remarks, and shows how far each call has got; it may be nil.
	Progress io.Writer
}

// Embedder is a match.Embedder. It is safe for concurrent use.
type Embedder struct {
	client   *openai.Client
	cacheDir string
	batch    int
	progress *progress.Reporter
}

// New checks the configuration. It sends and writes nothing.
func New(config Config) (*Embedder, error) {
	if config.Batch < 0 || config.Batch > openai.MaxInputs {
		return nil, benchmark.Errorf(benchmark.Invalid, "a batch of embeddings holds from 1 to %s, not %d",
			text.Count(openai.MaxInputs, "text"), config.Batch)
	}
	reporter := progress.New(config.Progress)
	client, err := openai.New(openai.Config{
		Name: "embeddings", URL: config.URL, Key: config.Key, Timeout: config.Timeout,
		OnRetry: func(cause string, wait time.Duration) {
			reporter.Note("The embeddings endpoint %s; trying again in %s", cause, wait.Round(100*time.Millisecond))
		},
	})
	if err != nil {
		return nil, err
	}
	return &Embedder{client: client, cacheDir: config.CacheDir, batch: cmp.Or(config.Batch, defaultBatch), progress: reporter}, nil
}

// Embed gives a vector for each text, in order and all of one length, or none at all. Each batch is cached as it
// arrives, so that after a failure the next call asks only for the rest.
func (e *Embedder) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	job := &job{Embedder: e, model: model, vectors: map[string][]float32{}, maxTexts: e.batch}
	if e.cacheDir != "" {
		job.cache = disk.New(e.cacheDir, "embeddings", model)
	}
	missing, err := job.takeFromCache(ctx, slices.Compact(slices.Sorted(slices.Values(texts))))
	if err != nil {
		return nil, err
	}
	if err := job.fetchAll(ctx, missing); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = job.vectors[text]
	}
	return vectors, nil
}
