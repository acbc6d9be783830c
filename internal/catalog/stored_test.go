package catalog_test

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// growing is a site whose board gets one entry after another.
type growing struct {
	*testing.T
	db *store.Store
}

func (g growing) must(err error) {
	if g.Helper(); err != nil {
		g.Fatal(err)
	}
}

func (g growing) add(models ...string) {
	publisher := &publish.Publisher{Store: g.db, Limits: intake.DefaultLimits()}
	for _, model := range models {
		_, err := publisher.AddBundles(g.Context(), lexicalBundle(g.T, model), false)
		g.must(err)
	}
}

func (g growing) preload(reader *catalog.Catalog) {
	g.must(reader.ValidityPreloader()(g.Context()))
	g.must(reader.IndexPreloader()(g.Context()))
}

// boardAt counts back from the current revision.
func (g growing) boardAt(reader *catalog.Catalog, back int) (*catalog.Snapshot, *board.Board) {
	snapshot, err := reader.Snapshot(g.Context())
	g.must(err)
	const id = "example-descriptors"
	b, err := snapshot.Board(g.Context(), id, catalog.Pin{At: strconv.Itoa(len(snapshot.History(id)) - back)})
	g.must(err)
	return snapshot, b
}

func (g growing) failures(reader *catalog.Catalog, back int) (rows []string) {
	snapshot, b := g.boardAt(reader, back)
	index, err := snapshot.Index(g.Context(), b)
	g.must(err)
	for _, row := range index.List(findings.Filter{}, findings.ByCount, 0, 100).Rows {
		rows = append(rows, fmt.Sprint(row.Text, row.Frequency))
	}
	return rows
}

func (g growing) stored(prefix string) []store.AnalysisKey {
	_, b := g.boardAt(catalog.New(g.db), 0)
	keys, err := g.db.AnalysesOn(g.Context(), b.Revision.VersionID, prefix)
	g.must(err)
	return keys
}

func TestAStoredIndexServesLaterStartsAndOldRevisions(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := growing{t, storetest.Open(t, config)}
		site.add("Made-up A", "Made-up B")
		current, old := site.failures(catalog.New(site.db), 0), site.failures(catalog.New(site.db), 1)
		if len(old) == 0 || slices.Equal(current, old) {
			t.Fatalf("the two revisions have %q and %q", current, old)
		}
		site.preload(catalog.New(site.db))
		// Now the scorings cannot be what is read.
		storetest.Exec(t, config, "DELETE FROM blocks")
		for back, want := range [][]string{current, old} {
			if got := site.failures(catalog.New(site.db), back); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

func TestADamagedIndexIsBuiltAndStoredAgain(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := growing{t, storetest.Open(t, config)}
		site.add("Made-up A")
		site.preload(catalog.New(site.db))
		want, key := site.failures(catalog.New(site.db), 0), site.stored("findings/")[0]
		site.must(site.db.SetLongAnalysis(t.Context(), key, []byte("not an index")))

		restarted := catalog.New(site.db)
		if got := site.failures(restarted, 0); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		site.preload(restarted)
		stored, err := site.db.LongAnalysis(t.Context(), key)
		site.must(err)
		_, err = findings.DecodeContents(t.Context(), stored)
		site.must(err)
	})
}

func TestNothingStaysStoredOfOldRevisions(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := growing{t, storetest.Open(t, config)}
		reader := catalog.New(site.db)
		for _, model := range []string{"Made-up A", "Made-up B", "Made-up C"} {
			site.add(model)
			site.preload(reader)
		}
		restarted := catalog.New(site.db)
		snapshot, old := site.boardAt(restarted, 1)
		_, err := snapshot.Validity(t.Context(), old)
		site.must(err)
		site.failures(restarted, 1)

		_, current := site.boardAt(reader, 0)
		kinds := map[string][]bool{}
		for _, key := range site.stored("") {
			kind, _, _ := strings.Cut(key.Name, "/")
			kinds[kind] = append(kinds[kind], key.RevisionID == current.Revision.ID)
		}
		// Each entry's thresholds stay with its first revision for as long as it is on the board.
		want := map[string][]bool{"findings": {true}, "validity": {true}, "thresholds": {true, false, false}}
		if !reflect.DeepEqual(kinds, want) {
			t.Errorf("whether each is the current revision's: got %v, want %v", kinds, want)
		}
	})
}
