package record_test

import (
	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

func parse(t rapid.TB, source string) (*record.Value, *benchmark.Problems) {
	t.Helper()
	problems := &benchmark.Problems{}
	value, ok := record.ParseJSON([]byte(source), 10, 32, problems)
	if !ok {
		t.Fatal(problems)
	}
	return value, problems
}
