package intake

import (
	"bytes"
	"encoding/json"

	"cultureboard/internal/benchmark"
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

func checkMade(name string, samples []benchmark.Sample, b *benchmark.Benchmark, limits Limits, media *namedMedia) (*Results, error) {
	var content bytes.Buffer
	if err := benchmark.WriteResults(&content, samples); err != nil {
		return nil, err
	}
	return readResults(Bytes(name, content.Bytes()), b, limits, media)
}
