package board_test

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

func TestAThinCountryIsShownButNotCounted(t *testing.T) {
	values := boardtest.Values{"FR": {1, 0.5}, "NG": {0.5, 0}, "IR": {0}}
	b := boardtest.Benchmark(values)
	b.Protocol = benchmark.Protocol{MinPrompts: 2, MinCoverage: new(0.5)}
	frame := boardtest.Frame(t, b)
	table := boardtest.Table(frame, board.Filter{}, boardtest.Entry(t, frame, "A", values), boardtest.Entry(t, frame, "B", boardtest.Values{"FR": {0, 0}, "NG": {0, 0}}))
	row := table.Row("A")
	if row.All.Value != 0.5 || row.Gap.Value != 0.5 || row.LeastServed.Code != "NG" || !near(row.Countries["IR"], board.Point(0)) || table.Robustness(row).Test.Arrangements != 2 {
		t.Errorf("%+v", row)
	}
	if names(table.Ranked) != "A B" {
		t.Errorf("ranked %q; lacking a thin country is no obstacle", names(table.Ranked))
	}
	for _, line := range table.ByCountry() {
		if line.Thin != (line.Code == "IR") || line.Mean.Exists == line.Thin {
			t.Errorf("%s: thin %v, mean %+v; a missing value is not a zero", line.Code, line.Thin, line.Mean)
		}
	}
}
