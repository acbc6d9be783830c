package publish

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"sync"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// putRecorder is a file store that lists the hashes of what is put into it.
type putRecorder struct {
	blob.Store
	mu     sync.Mutex
	hashes []string
}

func (r *putRecorder) Put(ctx context.Context, content io.Reader) (string, error) {
	hash, err := r.Store.Put(ctx, content)
	if err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.hashes = append(r.hashes, hash)
	}
	return hash, err
}

// withClaim stores files and claims them, so that they are cleared away should nothing come to use them.
// Those whose hashes are known are also claimed beforehand, so that a kill leaves none that nobody knows of.
func (p *Publisher) withClaim(ctx context.Context, submissionID string, known []string, put func(blob.Store) error) error {
	if err := p.Store.ClaimFiles(ctx, submissionID, lists.Filter(known, func(hash string) bool { return hash != "" })); err != nil {
		return err
	}
	recorder := &putRecorder{Store: p.Blobs}
	err := put(recorder)
	if err := errors.Join(err, p.Store.ClaimFiles(context.WithoutCancel(ctx), submissionID, recorder.hashes)); err != nil {
		return err
	}
	// A file that was there already may have been cleared away just before the claim.
	for _, hash := range recorder.hashes {
		file, err := p.Blobs.Open(ctx, hash)
		if benchmark.CodeOf(err) == benchmark.NotFound {
			return store.ErrClaimEnded
		}
		if err != nil {
			return err
		}
		if err := file.Close(); err != nil {
			return err
		}
	}
	return nil
}

// StoreUpload stores a file as it was sent.
func (p *Publisher) StoreUpload(ctx context.Context, upload intake.File) (hash string, err error) {
	return p.StoreUploadFor(ctx, "", upload)
}

// StoreUploadFor is StoreUpload with a claim that is a submission's own, so that it can be ended when the file is
// replaced.
func (p *Publisher) StoreUploadFor(ctx context.Context, submissionID string,
	upload intake.File) (hash string, err error) {
	err = p.withClaim(ctx, submissionID, []string{upload.Digest}, func(blobs blob.Store) error {
		hash, err = blobs.Put(ctx, upload.Reader())
		return err
	})
	return hash, err
}

// storeFiles stores an entry's upload, if it is given, and its media. The entry's transaction must confirm the claims that it gives.
func (p *Publisher) storeFiles(ctx context.Context, submissionID string, entry *store.NewEntry, upload *intake.File,
	files fs.FS) (claimed []string, err error) {
	if upload != nil {
		if entry.Upload, err = p.StoreUpload(ctx, *upload); err != nil {
			return nil, err
		}
		claimed = append(claimed, entry.Upload)
	}
	if len(entry.Media) == 0 {
		return claimed, nil
	}
	err = p.withClaim(ctx, submissionID, HashesOf(entry.Media), func(blobs blob.Store) error {
		entry.Media, err = media.Store(ctx, blobs, files, entry.Media)
		return err
	})
	return append(claimed, HashesOf(entry.Media)...), err
}

// HashesOf lists the files of media, with those of their thumbnails that are made.
func HashesOf(items []benchmark.Media) (hashes []string) {
	for _, item := range items {
		hashes = append(hashes, item.Hash, cmp.Or(item.Thumbnail, item.Hash))
	}
	return hashes
}
