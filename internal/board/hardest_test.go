package board_test

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method/questions"
)

func TestADimensionIsSurelyHardestOnlyIfTheDrawsBearIt(t *testing.T) {
	b := boardtest.Benchmark(boardtest.Values{"NG": make([]float64, 10)})
	b.Method, b.Dimensions = "questions", []benchmark.Dimension{{ID: "steady"}, {ID: "swinging"}}
	for at := range b.Prompts {
		b.Prompts[at].Questions = []benchmark.Question{{ID: "steady", Dimension: "steady"}, {ID: "swinging", Dimension: "swinging"}}
	}
	// The swinging dimension is 0.3 and 0.7 by turns.
	for steady, want := range map[float64]string{0.1: "steady, surely", 0.48: "steady", 0.5: "", 0.52: "swinging", 0.9: "swinging, surely"} {
		hardest, sure := oneEntry(t, b, board.Filter{}, func(at int, _ benchmark.Prompt) questions.Evidence {
			return questions.Evidence{Answers: map[string]*float64{"steady": &steady, "swinging": new(0.3 + 0.4*float64(at%2))}}
		}).Hardest()
		got := ""
		if hardest != nil {
			got = hardest.Dimension + map[bool]string{true: ", surely"}[sure]
		}
		if got != want {
			t.Errorf("at %g the hardest is %q, want %q", steady, got, want)
		}
	}
}
