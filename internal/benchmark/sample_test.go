package benchmark_test

import (
	"encoding/json"
	"testing"

	"cultureboard/internal/benchmark"
)

func TestASampleIsOneFlatRecordAndAContactIsInNone(t *testing.T) {
	sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: "p", ID: "0"}, map[string][]string{"facets": {"values"}})
	if err != nil {
		t.Fatal(err)
	}
	if record, err := json.Marshal(sample); string(record) != `{"prompt":"p","sample":"0","facets":["values"]}` {
		t.Errorf("%s, %v", record, err)
	}
	if details, err := json.Marshal(benchmark.Details{Model: "Made-up A", Contact: "private"}); string(details) != `{"model":"Made-up A"}` {
		t.Errorf("%s, %v", details, err)
	}
}
