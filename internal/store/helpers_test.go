package store_test

import (
	"errors"
	"testing"

	"cultureboard/internal/benchmark"
)

var madeUp = &benchmark.Benchmark{ID: "made-up", Version: "1", Title: "Made up: ẹ̀bà"}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
