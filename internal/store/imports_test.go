package store_test

import (
	"errors"
	"maps"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestAFailedImportStaysSoUntilItIsRetried(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, s := t.Context(), storetest.Open(t, config)
		expect := func(err error, want map[string]string) {
			t.Helper()
			got, readErr := s.Imports(ctx)
			if err := errors.Join(err, readErr); err != nil || !maps.Equal(got, want) {
				t.Errorf("got %v, want %v: %v", got, want, err)
			}
		}
		expect(errors.Join(s.AddImport(ctx, "failed"), s.AddImport(ctx, "done")), map[string]string{"failed": "", "done": ""})
		expect(errors.Join(s.EndImport(ctx, "failed", "made up"), s.EndImport(ctx, "done", ""), s.AddImport(ctx, "failed")),
			map[string]string{"failed": "made up"})
		expect(s.RetryImports(ctx), map[string]string{"failed": ""})
	})
}
