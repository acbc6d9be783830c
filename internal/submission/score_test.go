package submission_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/publish"
	"cultureboard/internal/store/blob"
)

func TestScoringIsPrivateAndDoneOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx, generation := t.Context(), f.snapshot().Generation
		scored := f.bringTo(benchmark.Scored, request("Made-up A", results))
		private, err := f.snapshot().Private(ctx, scored)
		if err != nil || private.Entry.Model != "Made-up A" || len(private.Entry.Tallies) == 0 {
			t.Fatalf("%+v, %v", private, err)
		}
		_, err = f.snapshot().Entry(ctx, scored.EntryID, catalog.Pin{})
		wantCode(t, "the entry in public", err, benchmark.NotFound)

		withdrawn := f.bringTo(benchmark.Scoring, request("Made-up B", results))
		check(t, f.Withdraw(ctx, withdrawn))
		before := f.counts()
		for _, id := range []string{scored.ID, withdrawn.ID, benchmark.NewID()} {
			check(t, f.Score(ctx, id, 2))
		}
		if f.counts() != before || f.find(scored.ID).EntryID != scored.EntryID || f.find(withdrawn.ID).EntryID != "" {
			t.Error("something that was not waiting was scored")
		}
		if f.snapshot().Generation != generation {
			t.Error("the public boards changed")
		}
	})
}

// openWith is a file store that opens files in a test's own way.
type openWith struct {
	blob.Store
	open func() (io.ReadSeekCloser, error)
}

func (o openWith) Open(context.Context, string) (io.ReadSeekCloser, error) { return o.open() }

// remoteFile is not on this machine, as with S3.
type remoteFile struct{ io.ReadSeeker }

func (remoteFile) Close() error { return nil }

type failingEmbedder struct{}

func (failingEmbedder) Embed(context.Context, string, []string) ([][]float32, error) {
	return nil, benchmark.Errorf(benchmark.Unavailable, "private-host did not answer")
}

func TestWhatBecomesOfASubmissionWhenScoringGoesWrong(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("1", byEmbeddings...)
		f.Tools.Embedder = failingEmbedder{}
		f.Publisher.Tools = f.Tools
		for _, c := range []struct {
			name, benchmarkID string
			// The file store gives content, or else openErr.
			content string
			openErr error
			attempt int
			want    benchmark.Status
			reason  string
			outage  bool
		}{
			{name: "nothing, with a remote file", content: results, attempt: 5, want: benchmark.Scored},
			{name: "too many attempts", content: results, attempt: 6, want: benchmark.Failed, reason: "broke off again and again"},
			{name: "the file no longer passes", content: `{"prompt": "absent"}`, want: benchmark.Failed, reason: "absent"},
			{name: "the file is gone", openErr: benchmark.Errorf(benchmark.NotFound, "gone"), want: benchmark.Failed, reason: "no longer stored"},
			{name: "the file store is down", openErr: blob.ErrUnavailable, attempt: 5, want: benchmark.Scoring, outage: true},
			{name: "an unknown fault", openErr: errors.New("made up"), attempt: 5, want: benchmark.Scoring},
			{name: "the endpoint fails once", benchmarkID: "embedded", content: results, attempt: 1, want: benchmark.Scoring},
			{name: "the endpoint fails twice", benchmarkID: "embedded", content: results, attempt: 2, want: benchmark.Failed, reason: "embedding model"},
		} {
			r := request(c.name, results)
			if c.benchmarkID != "" {
				r.BenchmarkID = c.benchmarkID
			}
			id := f.accept(r).ID
			f.Blobs = openWith{Store: f.Publisher.Blobs, open: func() (io.ReadSeekCloser, error) { return remoteFile{strings.NewReader(c.content)}, c.openErr }}
			err := f.Score(t.Context(), id, c.attempt)
			// An error is what has the task tried again.
			if (err != nil) != (c.want == benchmark.Scoring) || (benchmark.CodeOf(err) == "" && publish.IsOutage(err)) != c.outage {
				t.Errorf("%s: got %v", c.name, err)
			}
			got := f.find(id)
			if got.Status != c.want || (got.EntryID != "") != (c.want == benchmark.Scored) {
				t.Errorf("%s: it is %s, with entry %q", c.name, got.Status, got.EntryID)
			}
			if !strings.Contains(got.Reason, c.reason) || strings.Contains(got.Reason, "private-host") {
				t.Errorf("%s: the reason is %q", c.name, got.Reason)
			}
		}
	})
}

func TestASubmissionThatKeepsKillingTheServerFailsWithTheReason(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		waiting, scored := f.accept(request("Made-up A", results)), f.bringTo(benchmark.Scored, request("Made-up B", results))
		check(t, errors.Join(f.Scorer().GiveUp(t.Context(), waiting.ID), f.Scorer().GiveUp(t.Context(), scored.ID)))
		if got := f.find(waiting.ID); got.Status != benchmark.Failed || !strings.Contains(got.Reason, "The server died 3 times") {
			t.Errorf("it is %s: %s", got.Status, got.Reason)
		}
		if got := f.find(scored.ID); got.Status != benchmark.Scored {
			t.Errorf("one that was scored before the last death is %s", got.Status)
		}
	})
}
