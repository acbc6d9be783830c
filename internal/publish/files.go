package publish

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// noting remembers what is put through it.
type noting struct {
	blob.Store
	mu     sync.Mutex
	hashes []string
}

func (n *noting) Put(ctx context.Context, content io.Reader) (string, error) {
	hash, err := n.Store.Put(ctx, content)
	if err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.hashes = append(n.hashes, hash)
	}
	return hash, err
}

// withClaim stores files and claims them, so that they are cleared away should nothing come to use them.
func (p *Publisher) withClaim(ctx context.Context, put func(blob.Store) error) error {
	noted := &noting{Store: p.Blobs}
	err := put(noted)
	if err := errors.Join(err, p.Store.ClaimFiles(context.WithoutCancel(ctx), noted.hashes)); err != nil {
		return err
	}
	// A file that was there already may have been cleared away just before the claim.
	for _, hash := range noted.hashes {
		file, err := p.Blobs.Open(ctx, hash)
		if err != nil {
			return fmt.Errorf("a file went missing as it was stored: %v", err) //nolint:errorlint // to a user this is no "not found"
		}
		if err := file.Close(); err != nil {
			return err
		}
	}
	return nil
}

// KeepUpload stores a file as it was sent.
func (p *Publisher) KeepUpload(ctx context.Context, upload intake.File) (hash string, err error) {
	err = p.withClaim(ctx, func(blobs blob.Store) error {
		hash, err = blobs.Put(ctx, upload.Reader())
		return err
	})
	return hash, err
}

// keepFiles stores an entry's upload, if it is given, and its media.
func (p *Publisher) keepFiles(ctx context.Context, entry *store.NewEntry, upload *intake.File, files fs.FS) (err error) {
	if upload != nil {
		if entry.Upload, err = p.KeepUpload(ctx, *upload); err != nil {
			return err
		}
	}
	if len(entry.Media) == 0 {
		return nil
	}
	return p.withClaim(ctx, func(blobs blob.Store) error {
		entry.Media, err = media.Keep(ctx, blobs, files, entry.Media)
		return err
	})
}
