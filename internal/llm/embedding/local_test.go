package embedding_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/embedding"
	"cultureboard/internal/llm/encoder"
)

const (
	standIn   = "../encoder/testdata/tiny"
	miniLM    = "all-MiniLM-L6-v2"
	published = "/sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func putStandIn(t *testing.T, path ...string) (folder string) {
	folder = filepath.Join(path...)
	check(t, os.CopyFS(folder, os.DirFS(standIn)))
	return folder
}

// embedLocally holds the vectors to the encoder's own, and gives what was said meanwhile.
func embedLocally(t *testing.T, places embedding.Places, model string, texts ...string) (said string) {
	t.Helper()
	var notes strings.Builder
	local := embedding.NewLocal(places, &notes)
	if !local.Has(model) {
		t.Errorf("it says that it lacks %s", model)
	}
	got, err := local.Embed(t.Context(), model, texts)
	check(t, err)
	loaded, err := encoder.Load(os.DirFS(standIn))
	check(t, err)
	isNear := func(a, b float32) bool { return max(a-b, b-a) < 1e-5 }
	if !slices.EqualFunc(got, loaded.Encode(texts), func(a, b []float32) bool { return slices.EqualFunc(a, b, isNear) }) {
		t.Errorf("the vectors are %v", got)
	}
	return notes.String()
}

func failsLocally(t *testing.T, places embedding.Places, model string, words ...string) {
	t.Helper()
	vectors, err := embedding.NewLocal(places, nil).Embed(t.Context(), model, []string{"tea"})
	for _, want := range words {
		if vectors != nil || benchmark.CodeOf(err) == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v; want %q", vectors, err, want)
		}
	}
}

func TestAModelIsRunOnceForEachTextUntilItsFilesChange(t *testing.T) {
	places := embedding.Places{ModelsDir: t.TempDir(), CacheDir: t.TempDir()}
	folder, texts := putStandIn(t, places.ModelsDir, "made-up"), slices.Repeat(madeUpTexts(600), 2)
	for _, step := range []struct {
		texts []string
		want  string
	}{
		{texts, "Embedding 600 texts with made-up (0 cached)\nEmbedded 600 of 600 texts\n"},
		{texts, ""},
		{append(texts, "tea"), "Embedding 601 texts with made-up (600 cached)\nEmbedded 601 of 601 texts\n"},
	} {
		if said := embedLocally(t, places, "made-up", step.texts...); said != step.want {
			t.Errorf("said %q, want %q", said, step.want)
		}
	}
	check(t, os.WriteFile(filepath.Join(folder, "modules.json"), []byte(`[{"type": "models.Dense"}]`), 0o600))
	failsLocally(t, places, "made-up", "models.Dense")
	check(t, os.Remove(filepath.Join(folder, "modules.json")))
	check(t, os.Truncate(filepath.Join(folder, "model.safetensors"), 100_000))
	failsLocally(t, places, "made-up", folder, "model.safetensors is damaged or cut short", "copy it from the publisher again")
}

func TestTheModelsFolderComesBeforeHuggingFacesCache(t *testing.T) {
	t.Setenv("HF_HUB_OFFLINE", "true")
	t.Setenv("HF_HUB_CACHE", "")
	t.Setenv("HF_HOME", t.TempDir())
	places := embedding.PlacesHere(t.TempDir(), t.TempDir())
	failsLocally(t, places, miniLM, "HF_HUB_OFFLINE forbids", "DIR/all-MiniLM-L6-v2 and give --models-dir DIR", "--embeddings-url")

	repository := filepath.Join(os.Getenv("HF_HOME"), "hub", "models--sentence-transformers--"+miniLM)
	putStandIn(t, repository, "snapshots", "abc")
	check(t, os.Mkdir(filepath.Join(repository, "refs"), 0o750))
	check(t, os.WriteFile(filepath.Join(repository, "refs", "main"), []byte("abc"), 0o600))
	// Other programs fetch only some of a model's files.
	check(t, os.Remove(filepath.Join(putStandIn(t, repository, "snapshots", filepath.Base(published)), "model.safetensors")))
	embedLocally(t, places, miniLM, "tea")
	embedLocally(t, places, "sentence-transformers/"+miniLM, "tea")

	check(t, os.Remove(filepath.Join(putStandIn(t, places.ModelsDir, miniLM), "tokenizer.json")))
	failsLocally(t, places, miniLM, "tokenizer.json is missing")
}

func TestANameLeadsToNoFolderOutsideTheModels(t *testing.T) {
	root := t.TempDir()
	places := embedding.Places{ModelsDir: filepath.Join(root, "models")}
	for _, name := range []string{"../outside", putStandIn(t, root, "outside"), "made-up"} {
		if embedding.NewLocal(places, nil).Has(name) {
			t.Errorf("it has %s", name)
		}
		failsLocally(t, places, name, "is not on this machine, and only all-MiniLM-L6-v2 is downloaded")
	}
}

// newHub serves the stand-in where the publisher has the model, and gives the places that lead to it.
func newHub(t *testing.T) (places embedding.Places, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	files := http.StripPrefix(published, http.FileServer(http.Dir(standIn)))
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(hub.Close)
	t.Setenv("HF_ENDPOINT", hub.URL+"/")
	t.Setenv("HF_HUB_OFFLINE", "0")
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	return embedding.PlacesHere("", t.TempDir()), requests
}

func TestThePublishedModelIsDownloadedOnceWhenFirstNeeded(t *testing.T) {
	embedding.PinTo(t, os.DirFS(standIn))
	places, requests := newHub(t)
	if !embedding.NewLocal(places, nil).Has(miniLM) || requests.Load() > 0 {
		t.Errorf("it lacks the model, or asked %d times before it was needed", requests.Load())
	}
	if said := embedLocally(t, places, miniLM, "tea"); !strings.HasPrefix(said, "Downloading the embedding model") {
		t.Errorf("said %q", said)
	}
	if said := embedLocally(t, places, miniLM, "rice"); strings.Contains(said, "Downloading") || int(requests.Load()) != len(encoder.Files()) {
		t.Errorf("after %d requests it said %q", requests.Load(), said)
	}
	check(t, os.Truncate(filepath.Join(places.CacheDir, "models", miniLM, "config.json"), 10))
	failsLocally(t, places, miniLM, "Delete that folder, and it will be downloaded again")
}

func TestOtherFilesThanThePublishedOnesAreNotKept(t *testing.T) {
	places, _ := newHub(t)
	failsLocally(t, places, miniLM, "config.json is not the pinned file", "HF_ENDPOINT", "--models-dir")
	places.Hub += "elsewhere"
	failsLocally(t, places, miniLM, "404 Not Found", "--models-dir")
	if kept, _ := os.ReadDir(places.CacheDir); len(kept) > 0 {
		t.Errorf("it kept %v", kept)
	}
}

// stallingNotes holds up the first call that begins to encode, until it is let go.
type stallingNotes struct {
	once         sync.Once
	begun, letGo chan struct{}
}

func (n *stallingNotes) Write(note []byte) (int, error) {
	n.once.Do(func() {
		close(n.begun)
		<-n.letGo
	})
	return len(note), nil
}

func TestACallWhoseTextsAreCachedDoesNotWaitForALongOneAndOneThatWaitsCanBeCancelled(t *testing.T) {
	places := embedding.Places{ModelsDir: filepath.Dir(standIn), CacheDir: t.TempDir()}
	embedLocally(t, places, "tiny", "tea")
	notes := &stallingNotes{begun: make(chan struct{}), letGo: make(chan struct{})}
	local := embedding.NewLocal(places, notes)
	var long sync.WaitGroup
	defer long.Wait()
	defer close(notes.letGo)
	long.Go(func() {
		if vectors, err := local.Embed(t.Context(), "tiny", madeUpTexts(300)); err != nil || len(vectors) != 300 {
			t.Errorf("got %d vectors, %v", len(vectors), err)
		}
	})
	<-notes.begun
	_, err := local.Embed(t.Context(), "tiny", []string{"tea"})
	check(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := local.Embed(ctx, "tiny", madeUpTexts(300)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheCacheIsOneFileOfBoundedSizeThatKeepsTheNewestAndNoWords(t *testing.T) {
	const limit = 400_000
	embedding.LimitCache(t, limit)
	places := embedding.Places{ModelsDir: filepath.Dir(standIn), CacheDir: t.TempDir()}
	batches := slices.Collect(slices.Chunk(madeUpTexts(8000), 200))
	for _, batch := range batches {
		embedLocally(t, places, "tiny", batch...)
	}
	files, err := os.ReadDir(places.CacheDir)
	check(t, err)
	content, err := os.ReadFile(filepath.Join(places.CacheDir, files[0].Name()))
	check(t, err)
	if len(files) != 1 || len(content) > limit*3/2 || strings.Contains(string(content), "dish/") {
		t.Errorf("there are %d files, the first of %d bytes", len(files), len(content))
	}
	if newest, oldest := embedLocally(t, places, "tiny", batches[len(batches)-3]...), embedLocally(t, places, "tiny", batches[0]...); newest != "" || oldest == "" {
		t.Errorf("of new texts it said %q, and of the oldest %q", newest, oldest)
	}
}
