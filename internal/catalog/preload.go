package catalog

import (
	"context"

	"cultureboard/internal/board"
)

// IndexPreloader gives work to be run again and again, before a reader asks: first what the pages that span benchmarks
// need of each board, and then the index of its findings. Then it brings what is stored up to date.
func (c *Catalog) IndexPreloader() func(context.Context) error {
	contrasts := func(_ context.Context, _ *Snapshot, b *board.Board) error {
		b.Contrasts()
		return nil
	}
	index := func(ctx context.Context, s *Snapshot, b *board.Board) error {
		_, err := s.Index(ctx, b)
		return err
	}
	return c.preloader(tidyStored, contrasts, index)
}

// ValidityPreloader does the same for clichés, validity and the gallery, and then for other thresholds, which take the longest.
// It lets the index go first, since more readers wait for that.
func (c *Catalog) ValidityPreloader() func(context.Context) error {
	validity := func(ctx context.Context, s *Snapshot, b *board.Board) error {
		if _, err := s.Index(ctx, b); err != nil {
			return err
		}
		if _, err := s.Cliches(ctx, b); err != nil {
			return err
		}
		_, err := s.Validity(ctx, b)
		return err
	}
	thresholds := func(ctx context.Context, s *Snapshot, b *board.Board) error {
		_, err := s.Moved(ctx, b, b.DefaultFigure(""))
		return err
	}
	return c.preloader(nil, validity, loadPictured, thresholds)
}

// loadPictured reads what the gallery needs of each of a board's entries.
func loadPictured(ctx context.Context, s *Snapshot, b *board.Board) error {
	if !b.HasMedia() {
		return nil
	}
	for _, entry := range b.Scored {
		if _, err := s.picturedOf(ctx, b.Frame, entry); err != nil {
			return err
		}
	}
	return nil
}

// A pass loads something of one board, and a lastStep, if there is one, follows all passes.
type (
	pass     = func(context.Context, *Snapshot, *board.Board) error
	lastStep = func(context.Context, *Snapshot, []*board.Board) error
)

// preloader takes all boards through one pass after another, but only if they have changed since it last did. No reader
// needs the last step, so where that fails, as on a full disk, it too waits for the next change.
func (c *Catalog) preloader(finish lastStep, passes ...pass) func(context.Context) error {
	done := int64(-1)
	return func(ctx context.Context) error {
		snapshot, err := c.Snapshot(ctx)
		if err != nil || snapshot.Generation == done {
			return err
		}
		boards, err := snapshot.Boards(ctx)
		if err != nil {
			return err
		}
		for _, load := range passes {
			for _, b := range boards {
				if err := load(ctx, snapshot, b); err != nil {
					return err
				}
			}
		}
		done = snapshot.Generation
		if finish == nil {
			return nil
		}
		return finish(ctx, snapshot, boards)
	}
}
