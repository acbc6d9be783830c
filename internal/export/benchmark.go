package export

import (
	"encoding/json"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
)

// Notice is what every export of a board must say, or "".
func Notice(b *board.Board) string {
	if b.Demo() {
		return summary.MadeUp
	}
	return ""
}

// Permit refuses a bulk download, such as "its file", of a benchmark that has no licence to be passed on.
func Permit(b *benchmark.Benchmark, what string) error {
	if !b.Restricted {
		return nil
	}
	where := "ask its authors"
	if b.URL != "" {
		where = "see " + b.URL
	}
	return benchmark.Errorf(benchmark.Forbidden, "%s has no licence to be passed on, so %s cannot be downloaded here: %s for the data. "+
		"To test a model, get the prompts as this site's page /submit?benchmark=%s says", b.Title, what, where, b.ID)
}

// BenchmarkFile is a board's version as `score` and `benchmark add` take it. A made-up one says so in a caveat,
// which stays with it wherever it is added.
func BenchmarkFile(b *board.Board) ([]byte, error) {
	if err := Permit(b.Benchmark, "its file"); err != nil {
		return nil, err
	}
	file := *b.Benchmark
	if notice := Notice(b); notice != "" && !slices.Contains(file.Caveats, notice) {
		file.Caveats = slices.Concat([]string{notice}, file.Caveats)
	}
	if file.Prompts == nil {
		file.Prompts = []benchmark.Prompt{}
	}
	content, err := json.MarshalIndent(file, "", " ")
	return append(content, '\n'), err
}
