package cache_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"cultureboard/internal/cache"
)

func TestALineIsBoundedAndCanBeLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errFull := errors.New("full")
		line := cache.NewLine(1, 1, errFull)
		enter := func(ctx context.Context) chan error {
			entered := make(chan error, 1)
			go func() {
				_, err := line.Enter(ctx)
				entered <- err
			}()
			synctest.Wait()
			return entered
		}
		first, err := line.Enter(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		impatient, giveUp := context.WithCancel(t.Context())
		second := enter(impatient)
		if err := <-enter(t.Context()); !errors.Is(err, errFull) || len(second) > 0 {
			t.Errorf("with one at work and one waiting, a third got %v", err)
		}
		giveUp()
		if err := <-second; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}

		next := enter(t.Context())
		first.Pause()
		if err := <-next; err != nil {
			t.Errorf("while the first paused, the next got %v", err)
		}
		if err := <-enter(t.Context()); !errors.Is(err, errFull) {
			t.Errorf("one who pauses should keep a place, but another got %v", err)
		}
		// Giving up while another works must not take that one's turn away.
		first.Resume(impatient)
		first.Leave()
		last, stop := context.WithCancel(t.Context())
		defer stop()
		if len(enter(last)) > 0 {
			t.Error("the last should wait")
		}
	})
}
