package publish_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
)

func TestANewVersionScoresTheStoredEvidenceAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		const inFrance = `{"prompt": "fr-dinner", "descriptors": {"objects": ["accordion"]}}`
		s.apply(s.entry("A fits", inFrance+"\n"+`{"prompt": "ir-greeting", "descriptors": {}}`))
		s.apply(s.entry("B scores a dropped stereotype", results))
		s.apply(s.entry("C has only a dropped prompt", `{"prompt": "ir-greeting", "descriptors": {}}`))
		s.apply(report("D reported before", 0.5))
		s.apply(s.version("2", `"cheese board"`, `"accordion"`, `"savanna"`, `"lion"`, `"ir-greeting"`, `"ir-visit"`))
		s.apply(s.entry("E was checked on version 1", inFrance))
		s.apply(report("F reported after", 0.5))

		align := func(b *board.Board, entry *board.Entry) board.Estimate {
			inFrance := b.Column([]*board.Entry{entry}, b.Metric("align").In("objects"), board.Filter{}, board.NoIntervals)[0].Countries["FR"]
			return board.Estimate{Exists: inFrance.Exists, Value: inFrance.Value}
		}
		old, now := s.board(catalog.Pin{Version: "1"}), s.board(catalog.Pin{})
		if now.Benchmark.Version != "2" || len(old.Scored) != 3 || len(now.Scored) != 4 || len(old.Reported) != 2 || len(now.Reported) != 2 {
			t.Fatalf("version 1 lists %v; the default, %s, lists %v", ids(old.Listed()), now.Benchmark.Version, ids(now.Listed()))
		}
		if got := []board.Estimate{align(old, old.Scored[0]), align(now, now.Scored[0]), align(now, now.Scored[1]), align(now, now.Scored[3])}; !slices.Equal(got, []board.Estimate{board.Point(0), board.Point(0.5), {}, board.Point(0.5)}) {
			t.Errorf("alignment: %+v", got)
		}
		if unfit := now.Scored[1].Unfit; !strings.Contains(unfit, "ng-dinner") || !strings.Contains(unfit, "savanna") || now.Scored[2].Unfit == "" || old.Scored[1].Unfit != "" {
			t.Errorf("unfit: %q and %q", unfit, now.Scored[2].Unfit)
		}
		if s.apply(s.version("1")).Changed() || s.board(catalog.Pin{}).Benchmark.Version != "2" {
			t.Error("adding the old version again moved the board")
		}
		s.apply(s.version("3"))
		if back := s.board(catalog.Pin{}); !reflect.DeepEqual(back.Scored[1].Tallies, old.Scored[1].Tallies) {
			t.Errorf("evidence was lost on the way: %q", back.Scored[1].Unfit)
		}
	})
}

func TestMadeUpAndRealNeverShareABenchmark(t *testing.T) {
	onBoth(t, func(_ *testing.T, s site) {
		asDemo := s.version("2")
		asDemo.Demo = true
		s.refuses("never share", asDemo)
		demo := s.version("1", id, "demo")
		demo.Demo = true
		s.apply(demo)
		s.refuses("never share", s.version("2", id, "demo"))
		paper := report("Made-up B", 0.5)
		paper.BenchmarkID, paper.Reported[0].BenchmarkID = "demo", "demo"
		s.refuses("made up", paper)
	})
}
