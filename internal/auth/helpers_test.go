package auth_test

import (
	"testing"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

const password = "made-up password"

// onBoth starts a test on each database, with "ada" as the only maintainer.
func onBoth(t *testing.T, test func(t *testing.T, m auth.Maintainers)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		m := auth.Maintainers{Store: storetest.Open(t, config)}
		check(t, m.Add(t.Context(), "Ada", password))
		test(t, m)
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantCode takes "" to mean no error at all.
func wantCode(t *testing.T, what string, err error, want benchmark.Code) {
	t.Helper()
	if benchmark.CodeOf(err) != want || want == "" && err != nil {
		t.Errorf("%s: want %q, got %v", what, want, err)
	}
}
