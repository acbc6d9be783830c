package export

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// WriteBundle writes a benchmark file and a results file per run into a folder named for the benchmark,
// as `score`, `benchmark add` and `entry add` take them. It lists what it wrote.
func WriteBundle(root string, bundle benchmark.Bundle) (written []string, err error) {
	folder := filepath.Join(root, bundle.Benchmark.ID)
	write := func(name string, content []byte) error {
		path := filepath.Join(folder, name)
		written = append(written, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		return os.WriteFile(path, content, 0o600)
	}
	content, err := json.MarshalIndent(bundle.Benchmark, "", " ")
	if err != nil {
		return nil, err
	}
	if err := write("benchmark.json", append(content, '\n')); err != nil {
		return nil, err
	}
	for _, run := range bundle.Runs {
		samples := slices.Clone(run.Samples)
		for i, sample := range run.Samples {
			// The records carry the judge, since nothing else of the details goes with the file.
			samples[i].Judge = run.Details.Judge
			if sample.Media == "" || sample.IsRemote() {
				continue
			}
			content, err := fs.ReadFile(run.Media, sample.Media)
			if err != nil {
				return nil, err
			}
			if err := write(filepath.FromSlash(sample.Media), content); err != nil {
				return nil, err
			}
		}
		var results bytes.Buffer
		if err := benchmark.WriteResults(&results, samples); err != nil {
			return nil, err
		}
		if err := write(text.FileName(run.Details.Name())+".jsonl", results.Bytes()); err != nil {
			return nil, err
		}
	}
	return written, nil
}
