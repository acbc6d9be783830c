package embedding

import (
	"cmp"
	"context"
	"io"
	"math"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

const (
	defaultBatch    = 64
	parallelBatches = 4
)

// Config describes an endpoint. Zero values mean the defaults.
type Config struct {
	URL, Key string
	// CacheDir gets the file of vectors, on first use. Without it nothing is cached.
	CacheDir string
	// Batch is the maximum number of texts in one request; the default is 64.
	Batch int
	// Timeout bounds one attempt at one request; the default is a minute.
	Timeout time.Duration
	// Progress gets remarks, and shows how far each call has got; it may be nil.
	Progress io.Writer
}

// Endpoint is a match.Embedder that asks another server. It is safe for concurrent use.
type Endpoint struct {
	client   *openai.Client
	cacheDir string
	batch    int
	progress *progress.Reporter
}

// New checks the configuration. It sends and writes nothing.
func New(config Config) (*Endpoint, error) {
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
	return &Endpoint{client: client, cacheDir: config.CacheDir, batch: cmp.Or(config.Batch, defaultBatch), progress: reporter}, nil
}

// Embed gives a vector for each text, in order and all of one length, or none at all.
func (e *Endpoint) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	j := &job{model: model, progress: e.progress, cache: newCache(e.cacheDir, "endpoint "+model)}
	return j.run(ctx, texts, func(missing []string) error {
		f := &fetcher{job: j, client: e.client, maxTexts: e.batch}
		return j.inBatches(ctx, missing, e.batch, parallelBatches, f.fetch)
	})
}

// fetcher asks for one job's vectors.
type fetcher struct {
	*job
	client *openai.Client
	// maxTexts is how many texts the endpoint is still thought to take at once.
	maxTexts int
}

// fetch gets one batch, in smaller parts if the endpoint finds it too large.
func (f *fetcher) fetch(ctx context.Context, texts []string) error {
	for len(texts) > 0 {
		part := texts[:min(len(texts), f.limitTexts(math.MaxInt))]
		vectors, err := f.client.Embeddings(ctx, f.model, part)
		if openai.FaultOf(err) == openai.Oversized && len(part) > 1 {
			f.limitTexts((len(part) + 1) / 2)
			continue
		}
		if err != nil {
			return err
		}
		if err := f.keep(ctx, part, vectors); err != nil {
			return err
		}
		texts = texts[len(part):]
	}
	return nil
}

// limitTexts lowers maxTexts to a limit, unless it is lower already, and returns it.
func (f *fetcher) limitTexts(limit int) int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.maxTexts = min(f.maxTexts, limit)
	return f.maxTexts
}
