package main

import (
	"testing"
)

func TestHelpAndVersion(t *testing.T) {
	mustSay(t, execute(t).ok(t).out, "serve", "score", "import")
	mustSay(t, execute(t, "entry", "add", "--help").ok(t).out, "--reported", "$CULTUREBOARD_DATA_DIR")
	mustSay(t, execute(t, "version").ok(t).out, "cultureboard", "file format 1")
}

func TestMistakesOnTheCommandLine(t *testing.T) {
	t.Setenv("CULTUREBOARD_DATA_DIR", t.TempDir())
	benchmark, results := example("ratings", "benchmark.json"), example("ratings", "results.jsonl")
	for saying, args := range map[string][]string{
		"score":                       {"scroe"},
		"--benchmark":                 {"score", results},
		"absent.json":                 {"score", "--benchmark", "absent.json", results},
		"is a folder":                 {"score", "--benchmark", benchmark, t.TempDir()},
		"whole number above 0":        {"score", "--benchmark", benchmark, results, "--max-samples", "0"},
		"not a size":                  {"score", "--benchmark", benchmark, results, "--max-record", "big"},
		"--model":                     {"entry", "add", "--benchmark", "cultivate", results},
		"takes the place":             {"entry", "add", "--reported", results, "--model", "Made-up A"},
		"culturalframes":              {"entry", "add", "--benchmark", "absent", "--model", "Made-up A", results},
		"known only from its paper":   {"entry", "add", "--benchmark", "cultivate", "--model", "Made-up A", results},
		"world-wide-dishes":           {"import", "absent"},
		"is not a folder":             {"import", "world-wide-dishes", "--from", results},
		"must start with postgres://": {"benchmark", "add", benchmark, "--database-url", "a-file.db"},
	} {
		t.Run(saying, func(t *testing.T) { execute(t, args...).fails(t, saying) })
	}
}
