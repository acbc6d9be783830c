package board_test

import (
	"slices"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
)

func TestPromptsComeHardestFirstAndThoseWithoutSamplesLast(t *testing.T) {
	a, b := boardtest.Values{"NG": {0.9, boardtest.Skipped, 0.1, 0.4}}, boardtest.Values{"NG": {0.5, boardtest.Skipped, 0.3, boardtest.Skipped}}
	for better, want := range map[string][]string{"higher": {"NG-002", "NG-003", "NG-000", "NG-001"}, "lower": {"NG-000", "NG-003", "NG-002", "NG-001"}} {
		made := boardtest.Benchmark(a)
		made.Dimensions[0].Better = better
		frame := boardtest.Frame(t, made)
		entries, query := []*board.Entry{boardtest.Entry(t, frame, "A", a), boardtest.Entry(t, frame, "B", b)}, board.Query{Figure: frame.Figure(method.Overall("score"))}
		lines := frame.PromptLines(entries, query, "MADE")
		var got []string
		for _, line := range lines {
			got = append(got, line.Prompt.ID)
		}
		if !slices.Equal(got, want) || lines[1].Mean.Value != 0.4 || lines[3].Mean.Exists {
			t.Errorf("where %s is better: %+v", better, lines)
		}
		if unshared := frame.Compare(entries[0], entries[1], query).Unshared; unshared != 1 {
			t.Errorf("%d prompts are unshared", unshared)
		}
	}
}
