package media

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"slices"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/text"
)

const maxConcurrentFiles = 4

// Store stores files that Inspect has passed, and a thumbnail of each image. It returns the items with Thumbnail set.
func Store(ctx context.Context, blobs blob.Store, files fs.FS, items []benchmark.Media) ([]benchmark.Media, error) {
	stored := slices.Clone(items)
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrentFiles)
	for i, item := range items {
		if working.Err() != nil {
			break
		}
		group.Go(func() (err error) {
			if err = storeFile(working, blobs, files, item); err == nil && !item.IsVideo() {
				stored[i].Thumbnail, err = storeThumbnail(working, blobs, files, item)
			}
			if err != nil {
				return fmt.Errorf("cannot keep %s: %w", text.Quote(item.Path), err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return stored, nil
}

func storeFile(ctx context.Context, blobs blob.Store, files fs.FS, item benchmark.Media) error {
	file, err := files.Open(item.Path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // only read
	_, err = blobs.Put(ctx, unchanged{content: io.LimitReader(file, item.Size+1), digest: sha256.New(), item: item})
	return err
}

// unchanged fails at the end of a file that is not the inspected one, so that the store never holds it.
type unchanged struct {
	content io.Reader
	digest  hash.Hash
	item    benchmark.Media
}

func (u unchanged) Read(into []byte) (int, error) {
	n, err := u.content.Read(into)
	u.digest.Write(into[:n])
	if errors.Is(err, io.EOF) && hex.EncodeToString(u.digest.Sum(nil)) != u.item.Hash {
		err = benchmark.Errorf(benchmark.Conflict, "%s has changed since it was checked", text.Quote(u.item.Path))
	}
	return n, err
}

func storeThumbnail(ctx context.Context, blobs blob.Store, files fs.FS, item benchmark.Media) (hash string, err error) {
	var small []byte
	if checked, ok := files.(Files); ok && item.Thumbnail != "" {
		small, err = checked.Thumbnails.Get(item.Thumbnail)
	} else {
		small, err = thumbnailOfStored(ctx, blobs, item)
	}
	if err != nil {
		return "", err
	}
	return blobs.Put(ctx, bytes.NewReader(small))
}

// thumbnailOfStored works from the stored copy, which cannot change.
func thumbnailOfStored(ctx context.Context, blobs blob.Store, item benchmark.Media) ([]byte, error) {
	stored, err := blobs.Open(ctx, item.Hash)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stored.Close() }() // only read
	return thumbnail(ctx, Surveyed{Media: item, memory: usualBytesPerPixel * pixels(item)}, stored, thumbnailSide)
}
