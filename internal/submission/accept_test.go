package submission_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/submission"
)

func TestAcceptingStoresTheFileAndATaskButNoSecret(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		generation := f.snapshot().Generation
		r := request("Made-up A", results)
		r.Key, r.Address = "a made-up key", "a made-up address"
		receipt := f.accept(r)
		if receipt.Status != benchmark.Scoring || receipt.Upload != r.Digest || receipt.FileName != "results.jsonl" {
			t.Errorf("receipt: %+v", receipt)
		}
		tasks, err := f.Store.Tasks(t.Context())
		check(t, err)
		if got := f.counts(); got != (counts{1, 1, 1, 2}) || tasks[0].Task != (store.Task{Name: store.ScoreTask, Subject: receipt.ID, Queue: store.SmallQueue}) {
			t.Errorf("stored %+v, with tasks %+v", got, tasks)
		}
		if f.snapshot().Generation != generation || len(f.notified) > 0 {
			t.Error("readers or maintainers were told")
		}
		var stored bytes.Buffer
		check(t, f.Store.Dump(t.Context(), func(string) (io.Writer, error) { return &stored, nil }))
		for secret, want := range map[string]bool{receipt.ID: true, receipt.Token: false, r.Key: false, r.Address: false} {
			if strings.Contains(stored.String(), secret) != want {
				t.Errorf("%q is in the database: want %v", secret, want)
			}
		}
	})
}

func TestABadRequestListsItsProblemsAndStoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("1", byEmbeddings...)
		f.PerHour = 1
		const unknownPrompt = `{"prompt": "absent", "descriptors": {}}` + "\n"
		on := func(id string) submission.Request {
			r := request("Made-up A", results)
			r.BenchmarkID = id
			return r
		}
		for _, c := range []struct {
			name    string
			request submission.Request
			fields  []string
			count   int
		}{
			{"no model", request("", results), []string{"model"}, 1},
			{"no file", submission.Request{BenchmarkID: benchmarkID, Details: benchmark.Details{Model: "A"}}, []string{"results"}, 1},
			{"an empty file", request("Made-up A", ""), []string{""}, 1},
			{"one bad line among good ones", request("Made-up A", results+unknownPrompt), []string{"prompt"}, 1},
			{"bad details and a bad file", request("", unknownPrompt), []string{"model", "prompt"}, 2},
			{"more problems than are listed", request("", strings.Repeat(unknownPrompt, 150)), []string{"model", "prompt"}, 151},
			{"an unknown benchmark", on("absent"), []string{"benchmark"}, 1},
			{"no embeddings endpoint", on("embedded"), []string{"results"}, 1},
		} {
			_, err := f.Accept(t.Context(), c.request)
			problems, ok := errors.AsType[*benchmark.Problems](err)
			if !ok {
				t.Fatalf("%s: want problems, got %v", c.name, err)
			}
			var fields []string
			for _, problem := range problems.List {
				fields = append(fields, problem.Field)
			}
			if !slices.Equal(slices.Compact(fields), c.fields) || problems.Count != c.count {
				t.Errorf("%s: want %d problems in %q, got %v", c.name, c.count, c.fields, err)
			}
			if got := f.counts(); got != (counts{}) {
				t.Fatalf("%s: stored %+v", c.name, got)
			}
		}
		_, err := f.Accept(t.Context(), request("Made-up A", results))
		wantCode(t, "the one submission of the hour, after all those", err, "")
	})
}

func TestOnlyTheSameKeyWithTheSameRequestIsARetry(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("1", benchmarkID, "other")
		original := request("Made-up A", results)
		original.Key = "key"
		receipts := make([]submission.Receipt, 3)
		errs := make([]error, len(receipts))
		var group sync.WaitGroup
		for i := range receipts {
			group.Go(func() { receipts[i], errs[i] = f.Accept(t.Context(), original) })
		}
		group.Wait()
		check(t, errors.Join(errs...))
		first := receipts[0]
		if got := f.counts(); got != (counts{1, 1, 1, 2}) || receipts[1].Token != first.Token || receipts[2].Token != first.Token {
			t.Fatalf("three at once stored %+v, and gave %+v", got, receipts)
		}

		shorter := request("", results[:strings.Index(results, "\n")])
		for _, c := range []struct {
			name   string
			change func(*submission.Request)
			retry  bool
		}{
			{"the same", func(*submission.Request) {}, true},
			{"from another address", func(r *submission.Request) { r.Address = "elsewhere" }, true},
			{"another key", func(r *submission.Request) { r.Key = "another" }, false},
			{"no key", func(r *submission.Request) { r.Key = "" }, false},
			{"no key again", func(r *submission.Request) { r.Key = "" }, false},
			{"another model", func(r *submission.Request) { r.Details.Model = "Made-up B" }, false},
			{"another contact", func(r *submission.Request) { r.Details.Contact = "ada@example.org" }, false},
			{"another benchmark", func(r *submission.Request) { r.BenchmarkID = "other" }, false},
			{"another file", func(r *submission.Request) { r.File, r.Digest = shorter.File, shorter.Digest }, false},
		} {
			r, before := original, f.counts()
			c.change(&r)
			got := f.accept(r)
			if (got.ID == first.ID) != c.retry || (got.Token == first.Token) != c.retry || (f.counts() == before) != c.retry {
				t.Errorf("%s: want retry %v, got %s after %s, and %+v after %+v", c.name, c.retry, got.ID, first.ID, f.counts(), before)
			}
		}
	})
}

func TestAnAddressAtItsLimitMayOnlyRetry(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		f.PerHour = 1
		r := request("Made-up A", results)
		r.Key = "key"
		f.accept(r)
		for range 99 {
			check(t, auth.Limit{Name: "uploads", Max: 99, Window: time.Hour}.Take(ctx, f.Store, "busy"))
		}
		_, retried := f.Accept(ctx, r)
		_, another := f.Accept(ctx, request("Made-up B", results))
		for _, step := range []struct {
			name string
			err  error
			want benchmark.Code
		}{
			{"a retry", retried, ""},
			{"another submission", another, benchmark.TooMany},
			{"an upload with the known key", f.MayUpload(ctx, "here", "key"), ""},
			{"an upload with a new key", f.MayUpload(ctx, "here", "new"), benchmark.TooMany},
			{"an upload with no key", f.MayUpload(ctx, "here", ""), benchmark.TooMany},
			{"the hundredth upload of another address", f.MayUpload(ctx, "busy", ""), ""},
			{"its next, even with a known key", f.MayUpload(ctx, "busy", "key"), benchmark.TooMany},
		} {
			wantCode(t, step.name, step.err, step.want)
		}
		if got := f.counts(); got != (counts{1, 1, 1, 2}) {
			t.Errorf("stored %+v", got)
		}
	})
}
