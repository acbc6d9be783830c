package embedding_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/embedding"
	"cultureboard/internal/llm/openai/openaitest"
)

func newEmbedder(t *testing.T, config embedding.Config) *embedding.Endpoint {
	t.Helper()
	embedder, err := embedding.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return embedder
}

func madeUpTexts(count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf("dish/%d", count-i)
	}
	return texts
}

func wantVectors(t *testing.T, embedder *embedding.Endpoint, texts ...string) {
	t.Helper()
	vectors, err := embedder.Embed(t.Context(), openaitest.Model, texts)
	right := func(vector []float32, text string) bool { return slices.Equal(vector, openaitest.VectorOf(text)) }
	if err != nil || !slices.EqualFunc(vectors, texts, right) {
		t.Errorf("got %v, %v", vectors, err)
	}
}

func wantFailure(t *testing.T, embedder *embedding.Endpoint, words string, texts ...string) {
	t.Helper()
	vectors, err := embedder.Embed(t.Context(), openaitest.Model, texts)
	if vectors != nil || benchmark.CodeOf(err) == "" || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, %v; want %q", vectors, err, words)
	}
}

func batchSizes(requests []openaitest.Request) (sizes []int) {
	for _, request := range requests {
		sizes = append(sizes, len(request.Inputs()))
	}
	return sizes
}

func TestEachTextIsSentOnceInBatches(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	var progress strings.Builder
	embedder := newEmbedder(t, embedding.Config{URL: server.URL, Progress: &progress})
	wantVectors(t, embedder)
	wantVectors(t, embedder, slices.Repeat(madeUpTexts(150), 2)...)
	if sizes := slices.Sorted(slices.Values(batchSizes(server.Requests()))); !slices.Equal(sizes, []int{22, 64, 64}) {
		t.Errorf("batches of %v", sizes)
	}
	if said := progress.String(); !strings.HasPrefix(said, "Embedding 150 texts with made-up-embedder (0 cached)\n") || !strings.HasSuffix(said, "Embedded 150 of 150 texts\n") {
		t.Errorf("said %q", said)
	}
}

func TestBatchesGoInParallel(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	var arrived sync.WaitGroup
	arrived.Add(4)
	server.Next(slices.Repeat([]http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		arrived.Wait()
		server.Answer(w, r)
	}}, 4)...)
	wantVectors(t, newEmbedder(t, embedding.Config{URL: server.URL, Batch: 1}), madeUpTexts(4)...)
	if sent := len(server.Requests()); sent != 4 {
		t.Errorf("%d requests, so some waited in vain for the others", sent)
	}
}

func TestARetryIsReported(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	server.Next(openaitest.RateLimited("0"))
	var progress strings.Builder
	wantVectors(t, newEmbedder(t, embedding.Config{URL: server.URL, Progress: &progress}), "tea")
	if !strings.Contains(progress.String(), `429 Too Many Requests ("Slow down."); trying again`) {
		t.Errorf("said %q", progress.String())
	}
}

func TestABatchThatIsTooLargeIsHalved(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{MaxInputs: 5})
	tooLarge := openaitest.Reply(http.StatusRequestEntityTooLarge, "")
	server.Next(tooLarge)
	embedder := newEmbedder(t, embedding.Config{URL: server.URL})
	wantVectors(t, embedder, madeUpTexts(18)...)
	if sizes := batchSizes(server.Requests()); !slices.Equal(sizes, []int{18, 9, 5, 5, 5, 3}) {
		t.Errorf("batches of %v", sizes)
	}
	server.Next(tooLarge, tooLarge)
	wantFailure(t, embedder, "413", "tea", "rice")
}

func TestBadSettings(t *testing.T) {
	url := openaitest.New(t, openaitest.Options{}).URL
	for _, config := range []embedding.Config{{}, {URL: url, Batch: -1}, {URL: url, Batch: 2049}, {URL: url, Timeout: -1}} {
		if _, err := embedding.New(config); benchmark.CodeOf(err) != benchmark.Invalid {
			t.Errorf("%+v gave %v", config, err)
		}
	}
}

func TestCancellingEndsARequest(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server.Next(func(w http.ResponseWriter, r *http.Request) { cancel(); openaitest.Hang(w, r) })
	if _, err := newEmbedder(t, embedding.Config{URL: server.URL}).Embed(ctx, openaitest.Model, []string{"tea"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheCacheIsByModelAndText(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	config := embedding.Config{URL: server.URL, CacheDir: t.TempDir()}
	wantVectors(t, newEmbedder(t, config), "tea", "rice")
	wantVectors(t, newEmbedder(t, config), "rice", "Tea", "tea")
	wantVectors(t, newEmbedder(t, config), "Tea", "tea")
	if sizes := batchSizes(server.Requests()); !slices.Equal(sizes, []int{2, 1}) {
		t.Errorf("batches of %v", sizes)
	}
	if _, err := newEmbedder(t, config).Embed(t.Context(), "made-up-other", []string{"tea"}); benchmark.CodeOf(err) != benchmark.Invalid {
		t.Errorf("a model that the server lacks gave %v", err)
	}
}

func TestFinishedBatchesOutliveAFailureAndAFaultyOneDoesNot(t *testing.T) {
	for words, body := range map[string]string{
		"not JSON":        "<html>",
		"zeros":           `{"data":[{"index":0,"embedding":[1,2,3,4,5,6,7,8]},{"index":1,"embedding":[0,0,0,0,0,0,0,0]}]}`,
		"unequal lengths": `{"data":[{"index":0,"embedding":[1,2]},{"index":1,"embedding":[3,4]}]}`,
	} {
		// The server's limit splits one batch into two parts that go in turn.
		server := openaitest.New(t, openaitest.Options{MaxInputs: 2})
		server.Next(server.Answer, server.Answer, openaitest.Reply(http.StatusOK, body))
		config := embedding.Config{URL: server.URL, CacheDir: t.TempDir()}
		wantFailure(t, newEmbedder(t, config), words, "a", "b", "c", "d")
		wantVectors(t, newEmbedder(t, config), "a", "b", "c", "d")
		if again := server.Requests()[3:]; len(again) != 1 || !slices.Equal(again[0].Inputs(), []string{"c", "d"}) {
			t.Errorf("%s: asked again in batches of %v", words, batchSizes(again))
		}
	}
}

func TestVectorsOfAnotherLengthThanTheCachedOnesAreRefused(t *testing.T) {
	dir := t.TempDir()
	original := newEmbedder(t, embedding.Config{URL: openaitest.New(t, openaitest.Options{}).URL, CacheDir: dir})
	changed := openaitest.New(t, openaitest.Options{Vectors: map[string][]float32{"rice": {1, 2}}})
	wantVectors(t, original, "tea")
	wantFailure(t, newEmbedder(t, embedding.Config{URL: changed.URL, CacheDir: dir}), "delete "+dir, "rice")
	wantVectors(t, original, "rice")
	wantFailure(t, newEmbedder(t, embedding.Config{URL: changed.URL, Batch: 1}), "unequal lengths", "rice", "tea")
}

func TestACacheThatIsDamagedOrCannotBeWrittenCostsOneWarning(t *testing.T) {
	damaged := t.TempDir()
	file := filepath.Join(damaged, "vectors.db")
	check(t, os.WriteFile(file, []byte(strings.Repeat("no database", 1000)), 0o600))
	for _, folder := range []string{damaged, file} {
		var progress strings.Builder
		config := embedding.Config{URL: openaitest.New(t, openaitest.Options{}).URL, CacheDir: folder, Batch: 1, Progress: &progress}
		wantVectors(t, newEmbedder(t, config), "tea", "rice")
		if strings.Count(progress.String(), "check --cache-dir, or delete "+file) != 1 {
			t.Errorf("said %q", progress.String())
		}
	}
}

// Two embedders share nothing but the folder, as two processes would.
func TestCallersAndEmbeddersShareACache(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	config := embedding.Config{URL: server.URL, CacheDir: t.TempDir(), Batch: 7, Progress: new(strings.Builder)}
	first := newEmbedder(t, config)
	config.Progress = nil
	second := newEmbedder(t, config)
	var callers sync.WaitGroup
	for _, embedder := range []*embedding.Endpoint{first, second, first, second} {
		callers.Go(func() { wantVectors(t, embedder, madeUpTexts(100)...) })
	}
	callers.Wait()
	sent := len(server.Requests())
	if wantVectors(t, second, madeUpTexts(100)...); len(server.Requests()) != sent {
		t.Error("some vectors were not kept")
	}
}
