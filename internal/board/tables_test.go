package board_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

// longBoard has more entries than are resampled together. Some are close to others and some far, and every other one has
// only zeros and ones.
func longBoard(tb testing.TB, seed uint64) (*board.Board, map[string]boardtest.Values) {
	random := rand.New(rand.NewPCG(seed, 0))
	shape := boardtest.Values{"FR": make([]float64, 12), "JP": make([]float64, 3), "NG": make([]float64, 14)}
	frame, byModel := boardtest.Frame(tb, boardtest.Benchmark(shape)), map[string]boardtest.Values{}
	var entries []*board.Entry
	for n := range 40 {
		model, values, level := fmt.Sprint("M", n), boardtest.Values{}, random.Float64()
		for _, code := range frame.Benchmark.CountryCodes() {
			for range shape[code] {
				value := 0.6*level + 0.4*random.Float64()
				if n%2 == 0 {
					value = float64(int(level + random.Float64()))
				}
				values[code] = append(values[code], value)
			}
		}
		byModel[model], entries = values, append(entries, boardtest.Entry(tb, frame, model, values))
	}
	return board.New(frame, benchmark.Revision{}, entries), byModel
}

func TestALongBoardHasTheFiguresAndRanksOfThePlainComputation(t *testing.T) {
	for seed, filter := range []board.Filter{{}, {}, {Category: "odd"}, {Country: "NG"}, {Group: benchmark.North}} {
		b, byModel := longBoard(t, uint64(seed))
		rows := b.Table(board.Query{Figure: b.DefaultFigure(""), Filter: filter}, board.WideIntervals).Ranked
		if len(rows) != len(byModel) {
			t.Fatalf("%+v: %d rows are ranked", filter, len(rows))
		}
		draws := map[*board.Row][]float64{}
		for _, row := range rows {
			all := naiveSeries(b.Benchmark, byModel[row.Entry.Model], filter)["all"]
			draws[row] = all.values[1:]
			if want := all.estimate(0); !near(row.All, want) {
				t.Errorf("%+v, %s: %+v, want %+v", filter, row.Entry.Model, row.All, want)
			}
		}
		isAhead := func(a, b *board.Row) bool {
			ahead := 0
			for draw := range board.Draws {
				if draws[a][draw] > draws[b][draw]+1e-12 {
					ahead++
				}
			}
			return ahead >= 975
		}
		for _, row := range rows {
			best, worst := 1, len(rows)
			for _, rival := range rows {
				if isAhead(rival, row) {
					best++
				} else if isAhead(row, rival) {
					worst--
				}
			}
			if row.RankBest != best || row.RankWorst != worst {
				t.Errorf("%+v, %s: ranks %d to %d, want %d to %d", filter, row.Entry.Model, row.RankBest, row.RankWorst, best, worst)
			}
		}
	}
}

func TestWhatOneReaderDoesToATableNoOtherSees(t *testing.T) {
	b, _ := longBoard(t, 1)
	untouched, _ := longBoard(t, 1)
	filters := []board.Filter{{}, {Category: "odd"}, {Category: "even"}, {Country: "NG"}, {Country: "FR"}, {Group: benchmark.North}}
	tableOf := func(b *board.Board, filter board.Filter) *board.Table {
		return b.Table(board.Query{Figure: b.DefaultFigure(""), Filter: filter}, board.WideIntervals)
	}
	want := map[board.Filter][]*board.Row{}
	for _, filter := range filters {
		want[filter] = tableOf(untouched, filter).Rows()
	}
	rapid.Check(t, func(r *rapid.T) {
		filter := rapid.SampledFrom(filters).Draw(r, "filter")
		table := tableOf(b, filter)
		if names(table.Rows()) != names(want[filter]) {
			r.Fatalf("%+v: %s", filter, names(table.Rows()))
		}
		for i, row := range table.Rows() {
			if !reflect.DeepEqual(row.Countries, want[filter][i].Countries) {
				r.Fatalf("%+v: %+v", filter, row)
			}
		}
		table.AddIntervals(table.Ranked[:2])
		if err := table.Sort("model"); err != nil {
			r.Fatal(err)
		}
		table.Only(table.Ranked[3].Entry.ID)
	})
}

func TestANewRevisionResamplesOnlyItsNewEntries(t *testing.T) {
	whole, _ := longBoard(t, 2)
	old, added := whole.Scored[:1], whole.Scored[1]
	before := board.New(whole.Frame, benchmark.Revision{}, old).Glance().Table.Row(old[0].ID).All
	// Tallies never change, so only an entry that is worked out again would show this.
	for _, values := range old[0].Tallies {
		values[0] += 5
	}
	after := board.New(whole.Frame, benchmark.Revision{}, []*board.Entry{old[0], added}).Glance().Table
	if after.Row(old[0].ID).All != before || !after.Row(added.ID).All.HasInterval {
		t.Errorf("the old entry went from %+v to %+v, and the new one has %+v", before, after.Row(old[0].ID).All, after.Row(added.ID).All)
	}
	if otherFrame := boardtest.Frame(t, whole.Benchmark); board.New(otherFrame, benchmark.Revision{}, old).Glance().Table.Row(old[0].ID).All == before {
		t.Error("another frame was given this one's result")
	}
}
