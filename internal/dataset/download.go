package dataset

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/progress"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

// DownloadOptions says where files come from and who hears of it.
type DownloadOptions struct {
	// BaseURL is a mirror that holds the files under their upstream paths; "" means the pinned upstream.
	BaseURL string
	// Progress gets a line per file, and shows how far each has got; it may be nil.
	Progress io.Writer
	// Hosts is shared by downloads that follow one another, so that with no network they give up quickly. It may be nil.
	Hosts Hosts
	// MaxSize bounds each file; 0 means upstream.MaxSize.
	MaxSize int64
}

// Hosts remembers whether each host could be reached. One that has never answered is tried twice, and one that could
// not be reached is not tried again.
type Hosts map[string]bool

// DownloadError says why a file could not be had.
type DownloadError struct {
	// Summary names no address, so the public may read it.
	Summary string
	// Unreachable is set where no connection could be made.
	Unreachable bool
	err         error
}

func (e *DownloadError) Error() string { return e.err.Error() }

func (e *DownloadError) Unwrap() error { return e.err }

// Download puts the data set's files in dir, laid out as upstream. A file appears only when it is whole and has its
// checksum, and one that is already there is not fetched again, unless it has another checksum than the pinned one.
func (d Dataset) Download(ctx context.Context, dir string, options DownloadOptions) error {
	return d.download(ctx, dir, options, limits{
		connect: 15 * time.Second, stall: 30 * time.Second, retries: 3, firstWait: time.Second,
		size: cmp.Or(options.MaxSize, upstream.MaxSize),
	})
}

func (d Dataset) download(ctx context.Context, dir string, options DownloadOptions, within limits) error {
	base, err := url.Parse(cmp.Or(options.BaseURL, d.BaseURL))
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return benchmark.Errorf(benchmark.Invalid, "the mirror must be an address that starts with https:// or http://")
	}
	reporter := progress.New(options.Progress)
	files := fetcher{within: within, reporter: reporter, hosts: options.Hosts}
	for i, file := range d.Files {
		label := fmt.Sprintf("[%d/%d] %s", i+1, len(d.Files), file.Path)
		target := filepath.Join(dir, filepath.FromSlash(file.Path))
		if isPresent(target, file.SHA256) {
			reporter.Note("%s is already here", label)
			continue
		}
		content, err := files.fetch(ctx, base.JoinPath(file.Path), file, label)
		if err != nil {
			reporter.Note("%s ... failed", label)
			return err
		}
		if err := save(target, content); err != nil {
			reporter.Note("%s ... failed", label)
			return fmt.Errorf("save %s: %w", file.Path, err)
		}
		reporter.Note("%s ... %s", label, text.Bytes(int64(len(content))))
	}
	return nil
}

func isPresent(path, checksum string) bool {
	content, err := os.ReadFile(path)
	return err == nil && (checksum == "" || checksum == upstream.Checksum(content))
}

func save(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return tempfile.Write(path, 0o600, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
