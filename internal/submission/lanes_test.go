package submission_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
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
	onBoth(t, func(t *testing.T, f *fixture) {
		const large, mayWait = 9, 6
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reached, outcomes := make(chan struct{}), make(chan error, large)
		content := stalled{bytes.NewReader([]byte(padded)), sync.OnceFunc(func() { close(reached) }), ctx.Done()}
		for range large {
			r := request("Made-up large", "")
			r.File = &intake.File{Content: content, Size: int64(len(padded))}
			go func() {
				_, err := f.Accept(ctx, r)
				outcomes <- err
			}()
		}
		<-reached
		for range large - 1 - mayWait {
			err := <-outcomes
			if refusal, ok := errors.AsType[*benchmark.Error](err); !ok || refusal.Code != benchmark.Unavailable || refusal.RetryAfter == 0 {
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
