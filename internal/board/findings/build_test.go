package findings_test

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store/storetest"
)

func TestAnIndexBuiltOnAnEarlierOneEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	db := openDatabase(t, storetest.SQLite(t))
	for _, method := range []string{"descriptors", "questions", "ratings"} {
		w := newWorld(t, method, 3)
		var b *board.Board
		var index *findings.Index
		for _, run := range w.Runs {
			earlier, before := index, inEachOrder(index, findings.Filter{})
			b, _ = db.add(t, w.Benchmark, run)
			if index = build(t, db, b, earlier, 1); !reflect.DeepEqual(inEachOrder(earlier, findings.Filter{}), before) {
				t.Errorf("%s: the earlier index changed", method)
			}
		}
		fresh := build(t, db, b, nil, len(w.Runs))
		rapid.Check(t, func(t *rapid.T) {
			if f := drawFilter(t, b); !reflect.DeepEqual(inEachOrder(index, f), inEachOrder(fresh, f)) || !reflect.DeepEqual(index.Counts(f), fresh.Counts(f)) || !slices.Equal(index.Comments(f, nil), fresh.Comments(f, nil)) {
				t.Fatalf("%s: %q, afresh %q", method, inEachOrder(index, f), inEachOrder(fresh, f))
			}
		})
		// Once an entry has gone, its spellings must go too, so nothing is taken over.
		build(t, db, board.New(b.Frame, b.Revision, b.Scored[1:]), index, len(w.Runs)-1)
	}
}

func inEachOrder(index *findings.Index, f findings.Filter) (all [][]string) {
	for _, order := range orders {
		if index != nil {
			all = append(all, described(index.List(f, order, 0, everything).Rows))
		}
	}
	return all
}

func build(t *testing.T, db database, b *board.Board, earlier *findings.Index, wantReads int) *findings.Index {
	t.Helper()
	reads := 0
	index, err := findings.Build(t.Context(), b, earlier, func(ctx context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
		reads++
		return db.Findings(ctx, entry)
	})
	if err != nil || reads != wantReads {
		t.Fatalf("read %d entries, want %d: %v", reads, wantReads, err)
	}
	return index
}
