package store_test

import (
	"errors"
	"testing"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestImportsStayOutOfTheQueueAndOnlyFailedOnesAreRenewed(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, s := t.Context(), storetest.Open(t, config)
		for _, name := range []string{"failed", "running"} {
			added := s.AddImport(ctx, name)
			if attempt, err := s.ClaimTask(ctx, store.Import(name), "one"); attempt != 1 {
				t.Fatal(attempt, added, err)
			}
		}
		err := errors.Join(
			s.PostponeTask(ctx, store.Import("failed"), "one", -time.Second, "made up"),
			s.RequeueExpired(ctx),
			s.AddImport(ctx, "failed"),
		)
		if err != nil {
			t.Fatal(err)
		}
		if imports, err := s.Imports(ctx); imports["failed"].LastError != "made up" || imports["failed"].Holder != "one" {
			t.Errorf("a failed import did not stay as it was: %+v, %v", imports, err)
		}
		if queued, err := s.Tasks(ctx); len(queued) > 0 || err != nil {
			t.Errorf("the queue has %+v: %v", queued, err)
		}

		if err := s.RetryImports(ctx); err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]int{"failed": 1, "running": 0} {
			if attempt, err := s.ClaimTask(ctx, store.Import(name), "other"); attempt != want || err != nil {
				t.Errorf("%s: attempt %d, want %d: %v", name, attempt, want, err)
			}
		}
	})
}
