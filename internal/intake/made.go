package intake

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
)

// CheckBenchmark passes a benchmark that the program made through the same checks as a file.
func CheckBenchmark(made *benchmark.Benchmark, limits Limits) (*benchmark.Benchmark, error) {
	withPrompts := *made
	if withPrompts.Prompts == nil {
		withPrompts.Prompts = []benchmark.Prompt{}
	}
	content, err := json.MarshalIndent(withPrompts, "", " ")
	if err != nil {
		return nil, err
	}
	checked, _, err := ReadBenchmark(Bytes("benchmark "+made.ID, content), limits)
	return checked, err
}

// CheckSamples passes samples that the program made or stored through the same checks as a file.
// Their media paths stay as they are, unchecked.
func CheckSamples(name string, samples []benchmark.Sample, b *benchmark.Benchmark, limits Limits) (*Results, error) {
	return checkMade(name, samples, b, limits, &namedMedia{paths: trustPaths})
}

// CheckRun is CheckSamples that also checks the run's media.
func CheckRun(name string, run benchmark.Run, b *benchmark.Benchmark, limits Limits) (*Results, error) {
	return checkMade(name, run.Samples, b, limits, newNamedMedia(File{Media: run.Media}))
}

// checkMade writes and reads one record at a time, so that a large entry is not held a third time as a file.
func checkMade(name string, samples []benchmark.Sample, b *benchmark.Benchmark, limits Limits, media *namedMedia) (*Results, error) {
	r, err := Check{}.newReader(context.Background(), name, b, limits, media)
	if err != nil {
		return nil, err
	}
	records, written := io.Pipe()
	defer func() { _ = records.Close() }() // it ends the writing, and cannot fail
	go func() { written.CloseWithError(benchmark.WriteResults(written, samples)) }()
	format := fileformat.Reader{Limits: limits.format(), Problems: r.problems, Record: r.readRecord}
	return r.finish(format.ReadLines(bufio.NewReader(records)))
}
