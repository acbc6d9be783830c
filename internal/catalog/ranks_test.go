package catalog_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"cultureboard/internal/cache"
	"cultureboard/internal/catalog"
	"cultureboard/internal/store/storetest"
)

func TestACurrentIndexDoesNotWaitForAnOldOne(t *testing.T) {
	site := growing{t, storetest.Open(t, storetest.SQLite(t))}
	site.add("Made-up A", "Made-up B")
	reader := catalog.New(site.db)
	for _, rank := range []cache.Rank{cache.Old, cache.Private} {
		turn, err := reader.HoldIndexing(cache.WithRank(t.Context(), rank))
		site.must(err)
		defer turn.Leave()
	}
	snapshot, old := site.boardAt(reader, 1)
	briefly, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := snapshot.Index(briefly, old); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the old revision should wait its turn, but got %v", err)
	}
	if len(site.failures(reader, 0)) == 0 {
		t.Error("the current revision has no failures")
	}
}

func TestOldRevisionsLeaveTheCurrentIndexInACacheOfAnySize(t *testing.T) {
	site := growing{t, storetest.Open(t, storetest.SQLite(t))}
	site.add("Made-up A", "Made-up B", "Made-up C")
	for _, cacheBytes := range []int{0, 20_000, catalog.DefaultCacheBytes} {
		reader := catalog.NewWithCache(site.db, cacheBytes)
		for back := range 3 {
			site.failures(reader, back)
		}
		snapshot, current := site.boardAt(reader, 0)
		if _, isReady := snapshot.ReadyIndex(current); !isReady {
			t.Errorf("%d bytes lost the current index", cacheBytes)
		}
		_, old := site.boardAt(reader, 1)
		if _, isReady := snapshot.ReadyIndex(old); cacheBytes == 0 && isReady {
			t.Error("a cache with no room keeps more than the last old index")
		}
	}
}

func TestASupersededIndexMakesRoomAsAnOldOne(t *testing.T) {
	site := growing{t, storetest.Open(t, storetest.SQLite(t))}
	site.add("Made-up A", "Made-up B")
	reader := catalog.NewWithCache(site.db, 0)
	site.failures(reader, 0)
	site.add("Made-up C")
	site.failures(reader, 2)
	snapshot, superseded := site.boardAt(reader, 1)
	if _, isReady := snapshot.ReadyIndex(superseded); isReady {
		t.Error("it still has the place of a current one")
	}
}
