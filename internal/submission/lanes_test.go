package submission_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
)

// padded is results that are large by their size alone.
var padded = results + strings.Repeat(strings.Repeat(" ", 1<<19)+"\n", 26)

// stalled is a file that cannot be read until it is let go.
type stalled struct {
	io.ReaderAt
	reached func()
	letGo   <-chan struct{}
}

func (s stalled) ReadAt(into []byte, offset int64) (int, error) {
	s.reached()
	<-s.letGo
	return s.ReaderAt.ReadAt(into, offset)
}

func TestASmallFilePassesLargeOnesWhoseLineIsBounded(t *testing.T) {
	t.Run("from many addresses", func(t *testing.T) { passLargeFiles(t, 18, 15, benchmark.Unavailable, strconv.Itoa) })
	t.Run("from one", func(t *testing.T) { passLargeFiles(t, 5, 2, benchmark.TooMany, func(int) string { return "busy" }) })
}

func passLargeFiles(t *testing.T, large, mayWait int, refused benchmark.Code, address func(int) string) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reached, outcomes := make(chan struct{}), make(chan error, large)
		content := stalled{bytes.NewReader([]byte(padded)), sync.OnceFunc(func() { close(reached) }), ctx.Done()}
		for i := range large {
			r := request("Made-up large", "")
			r.Address = address(i)
			r.File = &intake.File{Content: content, Size: int64(len(padded))}
			go func() {
				_, err := f.Accept(ctx, r)
				outcomes <- err
			}()
		}
		<-reached
		for range large - 1 - mayWait {
			err := <-outcomes
			if refusal, ok := errors.AsType[*benchmark.Error](err); !ok || refusal.Code != refused || refusal.RetryAfter == 0 {
				t.Errorf("past the end of the line: %v", err)
			}
		}
		f.bringTo(benchmark.Scored, request("Made-up small", results))

		cancel()
		for range 1 + mayWait {
			if err := <-outcomes; !errors.Is(err, context.Canceled) {
				t.Errorf("once its sender had gone: %v", err)
			}
		}
		f.bringTo(benchmark.Scored, request("Made-up large", padded))
	})
}

func TestASubmissionWaitsInTheQueueForItsKindOfWork(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("1", byEmbeddings...)
		f.Tools.Embedder = failingEmbedder{}
		want := map[string]store.Queue{}
		for _, c := range []struct {
			benchmarkID, content string
			want                 store.Queue
		}{
			{benchmarkID, results, store.SmallQueue},
			{benchmarkID, padded, store.LargeQueue},
			{"embedded", results, store.NetworkQueue},
			{"embedded", `{"prompt": "fr-dinner", "refused": true}`, store.SmallQueue},
		} {
			r := request("Made-up A", c.content)
			r.BenchmarkID = c.benchmarkID
			want[f.accept(r).ID] = c.want
		}
		tasks, err := f.Store.Tasks(t.Context())
		if err != nil || len(tasks) != len(want) {
			t.Fatal(tasks, err)
		}
		for _, state := range tasks {
			if state.Task.Queue != want[state.Task.Subject] {
				t.Errorf("one that belongs in %s is in %s", want[state.Task.Subject], state.Task.Queue)
			}
		}
	})
}

// hungEmbedder answers no call, and tells of each.
type hungEmbedder chan struct{}

func (e hungEmbedder) Embed(ctx context.Context, _ string, _ []string) ([][]float32, error) {
	e <- struct{}{}
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestALargeFileIsScoredWhileAnotherWaitsForAHungEndpoint(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("1", byEmbeddings...)
		called := make(hungEmbedder, 100)
		f.Tools.Embedder = called
		f.Publisher.Tools = f.Tools
		embedded := request("Made-up A", padded)
		embedded.BenchmarkID = "embedded"
		// Refusals are matched with nothing, whatever the benchmark's matcher.
		refusals := request("Made-up C", strings.Replace(padded, results, `{"prompt": "fr-dinner", "refused": true}`, 1))
		refusals.BenchmarkID = "embedded"
		waiting := f.accept(embedded)
		others := []submission.Receipt{f.accept(request("Made-up B", padded)), f.accept(refusals)}
		// A file that must be checked again takes all the memory that one entry may.
		storetest.Exec(t, f.database, "UPDATE submissions SET checked = ''")

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		var hung sync.WaitGroup
		defer hung.Wait()
		defer cancel()
		hung.Go(func() { _ = f.Score(ctx, waiting.ID, 1) })
		<-called
		for _, other := range others {
			check(t, f.Score(ctx, other.ID, 1))
			if got := f.find(other.ID); got.Status != benchmark.Scored {
				t.Errorf("%s is %s", other.Name(), got.Status)
			}
		}
	})
}

func TestWorkFromAReleaseWithOneQueueIsSortedOut(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("1", byEmbeddings...)
		f.Tools.Embedder = failingEmbedder{}
		request := request("Made-up A", results)
		lexical := f.accept(request)
		request.BenchmarkID = "embedded"
		embedded := f.accept(request)
		version := strconv.FormatInt(embedded.VersionID, 10)
		for _, asMigrated := range []string{
			"UPDATE submissions SET checked = ''", "DELETE FROM river_job",
			"INSERT INTO saved_tasks SELECT 'score', id, 'large' FROM submissions", "INSERT INTO saved_tasks VALUES ('release', '" + version + "', 'large')",
		} {
			storetest.Exec(t, f.database, asMigrated)
		}
		tasks, err := storetest.Open(t, f.database).Tasks(t.Context())
		check(t, err)
		got := map[string]store.Queue{}
		for _, state := range tasks {
			got[state.Task.Subject] = state.Task.Queue
		}
		if want := (map[string]store.Queue{lexical.ID: store.LargeQueue, embedded.ID: store.NetworkQueue, version: store.NetworkQueue}); !maps.Equal(got, want) {
			t.Errorf("the queues are %v, want %v", got, want)
		}
	})
}

func TestAWithdrawalOrAPurgeTakesTheScoringOutOfTheQueue(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		withdrawn, purged, kept := f.accept(request("Made-up A", results)), f.accept(request("Made-up B", results)), f.accept(request("Made-up C", results))
		check(t, f.Withdraw(t.Context(), withdrawn.Submission))
		_, err := f.Publisher.Purge(t.Context(), purged.ID, "ada", "Made up.")
		check(t, err)
		for id, want := range map[string]store.Queue{withdrawn.ID: "", purged.ID: "", kept.ID: store.SmallQueue} {
			if got, err := f.Store.QueueOf(t.Context(), store.ScoreTaskOf(id)); err != nil || got != want {
				t.Errorf("%s is in %q, want %q: %v", id, got, want, err)
			}
		}
	})
}
