package board_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

func TestTheOverviewAveragesTheRankedEntries(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		frame, a, b, filter := drawAnalysed(rt, t)
		unranked := boardtest.Entry(t, frame, "C", boardtest.Values{"NG": {1, 1}})
		o := boardtest.Table(frame, filter, boardtest.Entry(t, frame, "A", a), boardtest.Entry(t, frame, "B", b), unranked).Overview()
		missed := func(rating float64) float64 { return math.Ceil(1 - rating) }
		columns := []boardtest.Values{
			combined(a, b, func(a, b float64) float64 { return (a + b) / 2 }),
			combined(a, b, func(a, b float64) float64 { return (missed(a) + missed(b)) / 2 }),
		}
		if len(o.Figures) != 2 || len(o.Entries) != 3 || len(o.Countries) == 0 || filter.Category == "" && len(o.Categories) != 2 {
			rt.Fatalf("%+v", o)
		}
		for _, line := range slices.Concat([]board.OverviewLine{o.Overall}, o.Groups, o.Countries, o.Categories) {
			for i, values := range columns {
				if want := naiveScopes(frame.Benchmark, values, line.Filter)["all"]; !near(line.Values[i], board.Point(want.Value)) {
					rt.Fatalf("%s under %+v is %+v, want %g", o.Figures[i].Metric.ID, line.Filter, line.Values[i], want.Value)
				}
			}
		}
	})
}
