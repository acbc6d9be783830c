package embedding

import (
	"context"
	"sync"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai"
)

// job gathers the vectors of one call to Embed.
type job struct {
	*Embedder
	model string
	cache *cache
	total int

	mutex   sync.Mutex
	vectors map[string][]float32
	// length is that of the model's vectors, or 0 until one has been seen.
	length int
	// accepted is the most texts that the endpoint is still thought to take at once.
	accepted int
	reported time.Time
}

func newJob(e *Embedder, model string) *job {
	return &job{Embedder: e, model: model, cache: openCache(e.cacheDir, model), vectors: map[string][]float32{}, accepted: e.batch}
}

func (j *job) takeFromCache(ctx context.Context, texts []string) (missing []string, err error) {
	j.total, j.length = len(texts), j.cache.length()
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		vector := j.cache.get(text)
		if vector == nil {
			missing = append(missing, text)
			continue
		}
		if err := j.checkLength(len(vector)); err != nil {
			return nil, err
		}
		j.vectors[text] = vector
	}
	if len(missing) > 0 {
		j.progress.starting(j.model, j.total, len(j.vectors))
		j.reported = time.Now()
	}
	return missing, nil
}

// fetch gets one batch, in smaller parts if the endpoint finds it too large.
func (j *job) fetch(ctx context.Context, texts []string) error {
	for len(texts) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		part := texts[:min(len(texts), j.partSize())]
		vectors, err := j.client.Embeddings(ctx, j.model, part)
		if openai.TooLarge(err) && len(part) > 1 {
			j.shrinkParts((len(part) + 1) / 2)
			continue
		}
		if err != nil {
			return err
		}
		if err := j.keep(part, vectors); err != nil {
			return err
		}
		texts = texts[len(part):]
	}
	return nil
}

func (j *job) partSize() int {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return j.accepted
}

func (j *job) shrinkParts(size int) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.accepted = min(j.accepted, size)
}

func (j *job) keep(texts []string, vectors [][]float32) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if err := j.checkLength(len(vectors[0])); err != nil {
		return err
	}
	for i, text := range texts {
		j.vectors[text] = vectors[i]
	}
	// The vectors are good whether or not they can be kept for next time.
	if err := j.cache.put(texts, vectors); err != nil {
		j.progress.notCaching(err)
		j.cache = nil
	}
	if len(j.vectors) == j.total || time.Since(j.reported) >= reportEvery {
		j.progress.reached(len(j.vectors), j.total)
		j.reported = time.Now()
	}
	return nil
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
		advice += "; if it is the right one, delete " + j.cache.files.Dir()
	}
	return benchmark.Errorf(benchmark.Invalid, "the vectors of %s have unequal lengths, %d and then %d, so they are not from one model. %s",
		j.model, j.length, length, advice)
}
