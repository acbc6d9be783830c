package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFlagsAreReadFromTheEnvironment(t *testing.T) {
	results, folder := example("ratings", "results.jsonl"), t.TempDir()
	t.Setenv("CULTUREBOARD_BENCHMARK", example("ratings", "benchmark.json"))
	t.Setenv("CULTUREBOARD_JSON", "true")
	t.Setenv("CULTUREBOARD_MAX_SAMPLES", "2")
	t.Setenv("CULTUREBOARD_DATA_DIR", folder)
	execute(t, "score", results).fails(t, "more than 2 samples")
	mustSay(t, execute(t, "score", results, "--max-samples", "4").ok(t).out, `{"scores":[`)
	execute(t, "benchmark", "add", example("ratings", "benchmark.json")).ok(t)
	if _, err := os.Stat(filepath.Join(folder, "cultureboard.db")); err != nil {
		t.Error(err)
	}
}

func TestASlipInTheModelsFolderIsNamed(t *testing.T) {
	for folder, want := range map[string]string{"absent": "must be a folder", "../../internal/llm/encoder/testdata/tiny": "one model's own folder"} {
		execute(t, "score", "--benchmark", example("descriptors", "benchmark.json"), "--models-dir", folder, example("descriptors", "results.jsonl")).fails(t, want)
	}
}
