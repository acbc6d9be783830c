package embedding

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/cache/disk"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

// firstVector names a copy of the first vector that was cached. It tells a later run, whatever its texts, how long the
// model's vectors are.
const firstVector = "first"

// job collects the vectors of one call to Embed.
type job struct {
	*Embedder
	model string

	mutex sync.Mutex
	// cache holds vectors as little-endian float32s. It is nil where nothing is cached.
	cache   *disk.Cache
	vectors map[string][]float32
	// length is that of the model's vectors, or 0 until one has been seen.
	length int
	// maxTexts is how many texts the endpoint is still thought to take at once.
	maxTexts int
}

func (j *job) takeFromCache(ctx context.Context, texts []string) (missing []string, err error) {
	if j.cache == nil {
		return texts, nil
	}
	j.length = len(j.readCache(firstVector))
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		vector := j.readCache(disk.NameFor(text))
		if len(vector) == 0 {
			missing = append(missing, text)
			continue
		}
		if err := j.checkLength(len(vector)); err != nil {
			return nil, err
		}
		j.vectors[text] = vector
	}
	return missing, nil
}

func (j *job) fetchAll(ctx context.Context, missing []string) error {
	if len(missing) == 0 {
		return nil
	}
	total := len(j.vectors) + len(missing)
	j.progress.Note("Embedding %s with %s (%s cached)", text.Count(total, "text"), j.model, text.Number(len(j.vectors)))
	bar := j.progress.Start("New texts", int64(len(missing)))
	defer bar.Finish()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelBatches)
	for batch := range slices.Chunk(missing, j.batch) {
		group.Go(func() error { return j.fetch(ctx, batch, bar) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	j.progress.Note("Embedded %s of %s", text.Number(total), text.Count(total, "text"))
	return nil
}

// fetch gets one batch, in smaller parts if the endpoint finds it too large.
func (j *job) fetch(ctx context.Context, texts []string, bar progress.Bar) error {
	for len(texts) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		part := texts[:min(len(texts), j.limitTexts(j.batch))]
		vectors, err := j.client.Embeddings(ctx, j.model, part)
		if openai.FaultOf(err) == openai.Oversized && len(part) > 1 {
			j.limitTexts((len(part) + 1) / 2)
			continue
		}
		if err != nil {
			return err
		}
		if err := j.store(part, vectors); err != nil {
			return err
		}
		bar.Add(len(part))
		texts = texts[len(part):]
	}
	return nil
}

// limitTexts lowers maxTexts to a limit, unless it is lower already, and returns it.
func (j *job) limitTexts(limit int) int {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.maxTexts = min(j.maxTexts, limit)
	return j.maxTexts
}

func (j *job) store(texts []string, vectors [][]float32) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if err := j.checkLength(len(vectors[0])); err != nil {
		return err
	}
	for i, text := range texts {
		j.vectors[text] = vectors[i]
	}
	if j.cache == nil {
		return nil
	}
	// The vectors are good whether or not they can be cached.
	if err := j.writeCache(texts, vectors); err != nil {
		j.progress.Note("Vectors are not being cached (%v); check --cache-dir", err)
		j.cache = nil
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
		advice += "; if it is the right one, delete " + j.cache.Dir()
	}
	return benchmark.Errorf(benchmark.Invalid,
		"the vectors of %s have unequal lengths, %d and then %d, so they are not from one model. %s", j.model, j.length, length, advice)
}

// readCache gives an empty vector for a name that is not cached.
func (j *job) readCache(name string) []float32 {
	packed := j.cache.Get(name)
	vector := make([]float32, len(packed)/4)
	_, _ = binary.Decode(packed, binary.LittleEndian, vector) // It fails only for too few bytes.
	return vector
}

func (j *job) writeCache(texts []string, vectors [][]float32) error {
	for i, text := range texts {
		packed, _ := binary.Append(nil, binary.LittleEndian, vectors[i]) // It fails only for a type of no fixed size.
		if i == 0 && j.cache.Get(firstVector) == nil {
			if err := j.cache.Put(firstVector, packed); err != nil {
				return err
			}
		}
		if err := j.cache.Put(disk.NameFor(text), packed); err != nil {
			return err
		}
	}
	return nil
}
