package catalog_test

import (
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

func bundle(t *testing.T, id, version string, models ...string) []benchmark.Bundle {
	t.Helper()
	example := examples.For("ratings")
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", example.Benchmark), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	results, err := intake.ReadResults(intake.Bytes("results", example.Results), b, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	b.ID, b.Version = id, version
	made := benchmark.Bundle{Benchmark: b}
	for _, model := range models {
		made.Runs = append(made.Runs, benchmark.Run{Details: benchmark.Details{Model: model}, Samples: results.Samples})
	}
	return []benchmark.Bundle{made}
}
