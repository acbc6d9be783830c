// Package embedding gets texts' vectors, from an OpenAI-compatible endpoint or from a model that runs in this program,
// and keeps them in a cache on disk.
package embedding

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

// job collects the vectors of one call to Embed.
type job struct {
	model    string
	progress *progress.Reporter
	bar      progress.Bar

	mutex sync.Mutex
	// cache is nil where nothing is cached.
	cache   *vectorCache
	vectors map[string][]float32
	// length is that of the model's vectors, or 0 until one has been seen.
	length int
}

// run gives a vector for each text, in order and all of one length, or none at all. It calls makeNew with the distinct texts
// that the cache lacks, if there are any.
func (j *job) run(ctx context.Context, texts []string, makeNew func(missing []string) error) ([][]float32, error) {
	defer j.closeCache()
	distinct := slices.Compact(slices.Sorted(slices.Values(texts)))
	if err := j.takeFromCache(ctx, distinct); err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(distinct, func(text string) bool { return j.vectors[text] != nil })
	if len(missing) > 0 {
		if err := makeNew(missing); err != nil {
			return nil, err
		}
	}
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = j.vectors[text]
	}
	return vectors, nil
}

func (j *job) takeFromCache(ctx context.Context, texts []string) error {
	j.vectors = map[string][]float32{}
	if j.cache == nil {
		return nil
	}
	cached, length, err := j.cache.read(ctx, texts)
	if err == nil {
		j.vectors, j.length = cached, length
	} else if ctx.Err() == nil {
		j.giveUpCache(err)
	}
	return ctx.Err()
}

// inBatches has some texts embedded, so many batches at a time. Each must pass its vectors to keep.
func (j *job) inBatches(ctx context.Context, texts []string, size, atOnce int, embed func(context.Context, []string) error) error {
	total := len(j.vectors) + len(texts)
	j.progress.Note("Embedding %s with %s (%s cached)", text.Count(total, "text"), j.model, text.Number(len(j.vectors)))
	j.bar = j.progress.Start("New texts", int64(len(texts)))
	defer j.bar.Finish()

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for batch := range slices.Chunk(texts, size) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return embed(ctx, batch)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	j.progress.Note("Embedded %s of %s", text.Number(total), text.Count(total, "text"))
	return nil
}

// keep caches each batch as it comes, so that after a failure the next call makes only the rest.
func (j *job) keep(ctx context.Context, texts []string, vectors [][]float32) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if err := j.checkLength(len(vectors[0])); err != nil {
		return err
	}
	for i, text := range texts {
		j.vectors[text] = vectors[i]
	}
	j.bar.Add(len(texts))
	if j.cache == nil {
		return nil
	}
	if err := j.cache.write(context.WithoutCancel(ctx), texts, vectors); err != nil {
		j.giveUpCache(err)
	}
	return nil
}

// giveUpCache only warns, since the vectors are good whether or not they can be cached.
func (j *job) giveUpCache(cause error) {
	j.progress.Note("Vectors are not being cached (%v); check --cache-dir, or delete %s", cause, j.cache.path)
	j.closeCache()
}

func (j *job) closeCache() {
	if j.cache != nil {
		j.cache.close()
		j.cache = nil
	}
}

func (j *job) checkLength(length int) error {
	if j.length == 0 {
		j.length = length
	}
	if length == j.length {
		return nil
	}
	advice := "Check which model the endpoint serves under that name"
	if j.cache != nil {
		advice += "; if it is the right one, delete " + j.cache.path
	}
	return benchmark.Errorf(benchmark.Invalid,
		"the vectors of %s have unequal lengths, %d and then %d, so they are not from one model. %s", j.model, j.length, length, advice)
}
