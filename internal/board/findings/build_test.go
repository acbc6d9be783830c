package findings_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store/storetest"
)

func TestAnIndexBuiltOnAnyOtherEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	db := openDatabase(t, storetest.SQLite(t))
	for _, method := range []string{"descriptors", "questions", "ratings"} {
		w := newWorld(t, method, 3)
		whole, _ := db.add(t, w.Benchmark, w.Runs...)
		fresh := map[string]*findings.Index{}
		rapid.Check(t, func(t *rapid.T) {
			var index *findings.Index
			var had []*board.Entry
			for range 3 {
				entries := rapid.SliceOfNDistinct(rapid.SampledFrom(whole.Scored), 1, 3, rapid.ID).Draw(t, "entries")
				b := board.New(whole.Frame, whole.Revision, entries)
				lacking := slices.DeleteFunc(slices.Clone(entries), func(entry *board.Entry) bool { return slices.Contains(had, entry) })
				var other *findings.Contents
				if index != nil {
					other = &index.Contents
				}
				if index != nil && rapid.Bool().Draw(t, "stored") {
					other = decoded(t, encoded(t, other))
				}
				earlier, before := index, inEachOrder(index, findings.Filter{})
				index, had = build(t, db, b, other, len(lacking)), entries
				if !reflect.DeepEqual(inEachOrder(earlier, findings.Filter{}), before) {
					t.Fatalf("%s: the earlier index changed", method)
				}
				f := drawFilter(t, b)
				f.Merged = rapid.Bool().Draw(t, "merged")
				key := fmt.Sprint(entryIDs(b))
				if fresh[key] == nil {
					fresh[key] = build(t, db, b, nil, len(entries))
				}
				if got, want := answers(index, f), answers(fresh[key], f); !reflect.DeepEqual(got, want) {
					t.Fatalf("%s: %v, afresh %v", method, got, want)
				}
			}
		})
	}
}

func TestAnEntryOfAnotherEditionIsReadAgainAndItsOldWordsGo(t *testing.T) {
	t.Parallel()
	b, index := kitchen(t, func(string, int) []string { return []string{"gravel"} })
	if _, err := index.Find("", "", "gravel"); err != nil {
		t.Fatal(err)
	}
	index, err := findings.Build(t.Context(), b, &index.Contents, findings.Source{
		Read:    func(context.Context, *board.Entry) (scoring.Terms, []scoring.Block, error) { return nil, nil, nil },
		Edition: func(*board.Entry) string { return "all hidden" },
	})
	if err != nil {
		t.Fatal(err)
	}
	if found, err := index.Find("", "", "gravel"); err == nil {
		t.Errorf("found %+v", found)
	}
}

func TestBuildingStopsOnceItIsCancelled(t *testing.T) {
	t.Parallel()
	db, w := openDatabase(t, storetest.SQLite(t)), newWorld(t, "ratings", 3)
	b, _ := db.add(t, w.Benchmark, w.Runs...)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reads := 0
	read := func(_ context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
		reads++
		cancel()
		return db.Findings(t.Context(), entry)
	}
	if _, err := findings.Build(ctx, b, nil, findings.Source{Read: read, Edition: noEdition}); !errors.Is(err, context.Canceled) || reads != 1 {
		t.Errorf("got %v after %d entries", err, reads)
	}
}

// answers is what an index says under a filter, and of every wording that any entry may have had.
func answers(index *findings.Index, f findings.Filter) []any {
	all := []any{inEachOrder(index, f), index.Counts(f), index.Comments(f, nil)}
	for _, w := range wordings {
		found, err := index.Find("", "", w.key)
		all = append(all, fmt.Sprint(found.Text, found.Dimension, found.Wordings, err))
	}
	return all
}

func inEachOrder(index *findings.Index, f findings.Filter) (all [][]string) {
	for _, order := range orders {
		if index != nil {
			all = append(all, described(index.List(f, order, 0, everything).Rows))
		}
	}
	return all
}

func noEdition(*board.Entry) string { return "" }

// failer is a testing.T or a rapid.T.
type failer interface {
	Context() context.Context
	Fatalf(format string, args ...any)
}

func build(t failer, db database, b *board.Board, other *findings.Contents, wantReads int) *findings.Index {
	reads := 0
	read := func(ctx context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
		reads++
		return db.Findings(ctx, entry)
	}
	index, err := findings.Build(t.Context(), b, other, findings.Source{Read: read, Edition: noEdition})
	if err != nil || reads != wantReads {
		t.Fatalf("read %d entries, want %d: %v", reads, wantReads, err)
	}
	return index
}
