package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/llm/embedding"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// byteSize is a flag such as "512MiB".
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size == 0 || size > 1<<50 {
		return fmt.Errorf("%q is not a size such as 512MiB", text)
	}
	*b = byteSize(size)
	return nil
}

// positive is a flag that must be 1 or more.
type positive int

func (p *positive) Decode(ctx *kong.DecodeContext) error {
	given := fmt.Sprint(ctx.Scan.Pop().Value)
	number, err := strconv.Atoi(given)
	if err != nil || number < 1 {
		return fmt.Errorf("%q is not a whole number above 0", given)
	}
	*p = positive(number)
	return nil
}

// encodingName is a flag such as "windows-1251".
type encodingName string

func (e *encodingName) UnmarshalText(name []byte) error {
	problems := &benchmark.Problems{}
	if _, err := fileformat.FindEncoding(string(name), problems); err != nil {
		return errors.New(problems.List[0].Cause)
	}
	*e = encodingName(name)
	return nil
}

type storeFlags struct {
	DataDir     string `default:"./cultureboard-data" placeholder:"DIR" help:"Folder for the SQLite file and uploads (default: ./cultureboard-data)."`
	DatabaseURL string `placeholder:"URL" help:"Use this PostgreSQL database instead of SQLite."`
	BlobURL     string `placeholder:"URL" help:"Keep uploads and media on S3-compatible storage, such as s3://bucket/prefix?endpoint=https://host."`

	// secret is set by serve, which alone sees clients.
	secret string
}

// withStores opens the database and the file store, and closes the database after the work.
func (f storeFlags) withStores(c *console, work func(*store.Store, blob.Store) error) (err error) {
	blobs, err := f.blobs(c)
	if err != nil {
		return err
	}
	opened, err := store.Open(c.ctx, store.Config{DataDir: f.DataDir, DatabaseURL: f.DatabaseURL, Secret: f.secret})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	return work(opened, blobs)
}

// scratchDir holds files while they are received, unpacked or sent.
func (f storeFlags) scratchDir() string { return filepath.Join(f.DataDir, "uploads") }

func (f storeFlags) blobs(c *console) (blob.Store, error) {
	folder := filepath.Join(f.DataDir, "files")
	if f.BlobURL == "" {
		return blob.NewFolder(folder), nil
	}
	return blob.NewS3(c.ctx, f.BlobURL, folder)
}

type embeddingFlags struct {
	ModelsDir     string `placeholder:"DIR" help:"Holds embedding models as DIR/NAME, for benchmarks with the embedding matcher. all-MiniLM-L6-v2 is otherwise downloaded when first needed."`
	EmbeddingsURL string `placeholder:"URL" help:"An OpenAI-compatible endpoint, to use instead of running the model here."`
	EmbeddingsKey string `placeholder:"KEY" help:"Its key; safer in the environment than here."`
	CacheDir      string `placeholder:"DIR" help:"Where vectors and the downloaded model are kept (default: in the data folder, or else the user's cache folder)."`
}

// tools has its cache in the first of --cache-dir, the fallback and the user's cache folder that is set.
func (f embeddingFlags) tools(c *console, fallback string) (method.Tools, error) {
	cacheDir := cmp.Or(f.CacheDir, fallback, userCacheDir())
	if f.EmbeddingsURL != "" {
		endpoint, err := embedding.New(embedding.Config{URL: f.EmbeddingsURL, Key: f.EmbeddingsKey, CacheDir: cacheDir, Progress: c.notes})
		return method.Tools{Embedder: endpoint, Progress: c.notes}, err
	}
	if err := f.checkModelsDir(); err != nil {
		return method.Tools{}, err
	}
	return method.Tools{Embedder: embedding.NewLocal(embedding.PlacesHere(f.ModelsDir, cacheDir), c.notes), Progress: c.notes}, nil
}

// checkModelsDir catches the slips that would otherwise start a download.
func (f embeddingFlags) checkModelsDir() error {
	if f.ModelsDir == "" {
		return nil
	}
	if _, err := os.ReadDir(f.ModelsDir); err != nil {
		return benchmark.Errorf(benchmark.Invalid, "--models-dir must be a folder: %v", err)
	}
	if _, err := os.Stat(filepath.Join(f.ModelsDir, "config.json")); err == nil {
		return benchmark.Errorf(benchmark.Invalid, "--models-dir: %s is one model's own folder; give the folder that holds it", f.ModelsDir)
	}
	return nil
}

// userCacheDir is "" where the system has none, which turns caching off.
func userCacheDir() string {
	root, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(root, "cultureboard")
}

// publishFlags is what every command that scores and stores takes.
type publishFlags struct {
	Store      storeFlags     `embed:"" group:"Storage"`
	Embeddings embeddingFlags `embed:"" group:"Embeddings"`
	Limits     limitFlags     `embed:"" group:"Limits"`
}

// withPublisher opens the database, gives it the published figures that it lacks, queues the scoring that a raised formula
// calls for and the purges that are unfinished, and closes it after the work.
func (f publishFlags) withPublisher(c *console, work func(*publish.Publisher) error) error {
	tools, err := f.Embeddings.tools(c, filepath.Join(f.Store.DataDir, "cache"))
	if err != nil {
		return err
	}
	return f.Store.withStores(c, func(opened *store.Store, blobs blob.Store) error {
		publisher := &publish.Publisher{Store: opened, Blobs: blobs, Tools: tools, Limits: f.Limits.limits(), Progress: c.notes}
		publisher.Limits.UnpackDir = f.Store.scratchDir()
		if err := publisher.Seed(c.ctx); err != nil {
			return err
		}
		if err := publisher.QueueRescoring(c.ctx); err != nil {
			return err
		}
		if err := publisher.QueueUnfinishedPurges(c.ctx); err != nil {
			return err
		}
		return work(publisher)
	})
}
