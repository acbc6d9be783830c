// Package blob keeps uploads and media under the SHA-256 of their content.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"cultureboard/internal/benchmark"
)

// ErrUnavailable is wrapped by the errors of a store that cannot be reached or written just now.
var ErrUnavailable = errors.New("the file store is unavailable")

// Store is somewhere to keep files. Storing the same content twice keeps it once.
type Store interface {
	Put(ctx context.Context, content io.Reader) (hash string, err error)
	Open(ctx context.Context, hash string) (io.ReadSeekCloser, error)
	// Delete removes a file. One that is not there is no error.
	Delete(ctx context.Context, hash string) error
}

var isHash = regexp.MustCompile(`^[0-9a-f]{64}$`)

func checkHash(hash string) error {
	if !isHash.MatchString(hash) {
		return fmt.Errorf("%q is not a content hash", hash)
	}
	return nil
}

func notStored() error { return benchmark.Errorf(benchmark.NotFound, "this file is no longer stored") }

func cannotStore(cause error) error { return fmt.Errorf("cannot store a file: %w", cause) }
