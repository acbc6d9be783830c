package archive

import (
	"context"
	"io"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/text"
)

// Packer writes archives, a few at a time, since each holds an entry's samples in memory.
type Packer struct {
	blobs blob.Store
	// running holds a token for each archive that is being written.
	running chan struct{}
}

// NewPacker reads media from blobs, and refuses more than maxRunning archives at once.
func NewPacker(blobs blob.Store, maxRunning int) *Packer {
	return &Packer{blobs: blobs, running: make(chan struct{}, maxRunning)}
}

// Write streams a board's archive; address is the board's permanent link. A refusal comes before the first byte.
func (p *Packer) Write(ctx context.Context, w io.Writer, snapshot *catalog.Snapshot, b *board.Board, address string) error {
	if err := Permit(b); err != nil {
		return err
	}
	select {
	case p.running <- struct{}{}:
		defer func() { <-p.running }()
	default:
		return &benchmark.Error{Code: benchmark.Unavailable, RetryAfter: 30 * time.Second,
			Message: "this server makes " + text.Count(cap(p.running), "archive") + " at a time, and is busy; try again in half a minute"}
	}
	return write(ctx, w, p.blobs, snapshot, b, address)
}
