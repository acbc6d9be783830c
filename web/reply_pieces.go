package web

import (
	"context"
	"io"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/cache"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

const maxDownloadsPerClient = 8

var (
	errDownloadsBusy = &benchmark.Error{
		Code: benchmark.Unavailable, RetryAfter: 30 * time.Second,
		Message: "this server is sending as many large files as it can at once; try again in half a minute",
	}
	errTooManyDownloads = &benchmark.Error{
		Code: benchmark.TooMany, RetryAfter: 30 * time.Second,
		Message: "one address may download " + text.Count(maxDownloadsPerClient, "large file") + " at a time; try again when one has ended",
	}
)

// downloads bounds the large files that are being sent. Few are made at once, since that takes memory and a processor.
// Many may be on their way, since a slow reader holds neither.
type downloads struct {
	lines   cache.Lines
	clients *cache.Clients
}

func newDownloads() *downloads {
	return &downloads{clients: cache.NewClients(maxDownloadsPerClient, errTooManyDownloads), lines: cache.Lines{
		cache.Current: cache.NewLine(2, 62, errDownloadsBusy),
		cache.Old:     cache.NewLine(1, 31, errDownloadsBusy),
		cache.Private: cache.NewLine(1, 31, errDownloadsBusy),
	}}
}

// pieces is a file that is made a piece at a time, on disk, in its maker's turn. The turn is given up while a piece is sent.
type pieces struct {
	ctx    context.Context
	turn   *cache.Turn
	client io.Writer
	folder string
	// piece is nil while nothing waits to be sent.
	piece    *tempfile.File
	hasBegun bool
}

func (p *pieces) Write(content []byte) (written int, err error) {
	if p.piece == nil {
		if p.piece, err = tempfile.New(p.folder); err != nil {
			return 0, err
		}
	}
	return p.piece.Write(content)
}

// Rest is for a maker to call where it holds little in memory. If enough has been written, it waits while that is sent.
// The first piece goes at once, so that the reader sees the download begin.
func (p *pieces) Rest() error {
	const enough = 1 << 20
	if p.piece == nil || p.hasBegun && p.piece.Size() < enough {
		return p.ctx.Err()
	}
	if err := p.send(); err != nil {
		return err
	}
	p.turn.Resume(p.ctx)
	return p.ctx.Err()
}

func (p *pieces) send() error {
	p.turn.Pause()
	if p.piece == nil {
		return nil
	}
	defer p.discard()
	p.hasBegun = true
	_, err := io.Copy(p.client, io.NewSectionReader(p.piece, 0, p.piece.Size()))
	return err
}

func (p *pieces) discard() {
	if p.piece != nil {
		p.piece.Close()
		p.piece = nil
	}
}

// restingWriter is for a maker that never holds much in memory.
type restingWriter struct{ *pieces }

func (w restingWriter) Write(content []byte) (int, error) {
	written, err := w.pieces.Write(content)
	if err != nil {
		return written, err
	}
	return written, w.Rest()
}
