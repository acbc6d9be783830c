package board_test

import (
	"runtime"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/dataset/synthetic"
)

func liveBytes() int {
	var memory runtime.MemStats
	// The second collection empties the pools.
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}

func TestSizesAreNearWhatIsHeldOnceTheCachesAreFull(t *testing.T) {
	check := func(what string, size, held int) {
		if size < held*3/4 || size > 2*held {
			t.Errorf("%s says %d bytes, and holds %d", what, size, held)
		}
	}
	before := liveBytes()
	b, _ := longBoard(t, 1)
	b.Contrasts()
	for _, country := range []string{"", "FR", "NG", "FR,NG", "JP,NG"} {
		for _, category := range []string{"odd", "even", ""} {
			b.Table(board.Query{Figure: b.DefaultFigure(""), Filter: board.Filter{Country: country, Category: category}}, board.WideIntervals).Gaps()
		}
	}
	check("a board", b.Size()+b.Frame.Size(), liveBytes()-before)
	runtime.KeepAlive(b)

	before = liveBytes()
	frame := boardtest.Frame(t, synthetic.Benchmark())
	whole := board.New(frame, benchmark.Revision{}, nil)
	whole.Baseline(whole.DefaultQuery())
	check("a frame", frame.Size(), liveBytes()-before)
	runtime.KeepAlive(frame)
}
