package publish

import (
	"errors"
	"syscall"

	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// IsOutage reports whether an error means that the database, the file store or the disk cannot be used just now.
func IsOutage(err error) bool {
	return store.IsOutage(err) || errors.Is(err, blob.ErrUnavailable) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
