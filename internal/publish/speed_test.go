package publish_test

import (
	"bytes"
	"strconv"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// BenchmarkAddEntry validates, scores and stores a 5,760-sample entry with its intervals, as `entry add` does.
func BenchmarkAddEntry(b *testing.B) {
	version, err := intake.CheckBenchmark(synthetic.Benchmark(), intake.DefaultLimits())
	if err != nil {
		b.Fatal(err)
	}
	run, err := synthetic.Run(version, synthetic.PaperScale(1)[0])
	if err != nil {
		b.Fatal(err)
	}
	var content bytes.Buffer
	if err := benchmark.WriteResults(&content, run.Samples); err != nil || len(run.Samples) != 5760 {
		b.Fatal(len(run.Samples), err)
	}
	file := intake.Bytes("results", content.Bytes())
	add := func(b *testing.B, config store.Config) {
		publisher := newPublisher(b, config)
		if _, err := publisher.Apply(b.Context(), publish.Change{BenchmarkID: version.ID, Version: version}); err != nil {
			b.Fatal(err)
		}
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			checked, err := intake.ReadResults(file, version, publisher.Limits)
			if err != nil {
				b.Fatal(err)
			}
			entry := publish.Entry{Details: benchmark.Details{Model: run.Details.Model, Variant: strconv.Itoa(i)}, Results: checked, CheckedOn: version.Version, Upload: &file}
			if outcomes, err := publisher.Apply(b.Context(), publish.Change{BenchmarkID: version.ID, Entries: []publish.Entry{entry}}); err != nil || !outcomes[0].Changed() {
				b.Fatal(outcomes, err)
			}
		}
	}
	b.Run("sqlite", func(b *testing.B) { add(b, storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { add(b, storetest.Postgres(b)) })
}
