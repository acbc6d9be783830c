package submission_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/submission"
)

func (f *fixture) unpublished() int64 {
	f.t.Helper()
	used, err := f.Store.Unpublished(f.t.Context(), "")
	check(f.t, err)
	return used.Site
}

func from(address string) submission.Request {
	r := request("Made-up A", results)
	r.Address = address
	return r
}

func TestAQuotaRefusesByNameAndStoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		first := from("here")
		first.Key = "key"
		one := f.accept(first).StoredBytes
		f.Quota = submission.Quota{PerAddress: one + one/2, Site: 2*one + one/2}
		for _, step := range []struct {
			name    string
			request submission.Request
			want    benchmark.Code
			says    string
		}{
			{"a second from the address", from("here"), benchmark.TooMany, "from your address"},
			{"one that alone is too large", request("Made-up A", results+strings.Repeat("\n", int(one))), benchmark.TooLarge, "quota"},
			{"one from another address", from("there"), "", ""},
			{"one from a third", from("elsewhere"), benchmark.Unavailable, "site's quota"},
			{"a retry", first, "", ""},
		} {
			before := f.counts()
			_, err := f.Accept(t.Context(), step.request)
			wantCode(t, step.name, err, step.want)
			if err != nil && (!strings.Contains(err.Error(), step.says) || f.counts() != before) {
				t.Errorf("%s: %v, and %+v became %+v", step.name, err, before, f.counts())
			}
		}
		f.Quota.PerAddress = one
		wantCode(t, "an upload from an address with no room", f.MayUpload(t.Context(), "here", ""), benchmark.TooMany)
	})
}

func TestSubmissionsAtOncePassNoQuotaTogether(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		one := f.accept(from("here")).StoredBytes
		f.Quota.Site = 2*one + one/2
		var group sync.WaitGroup
		for i := range 6 {
			group.Go(func() { _, _ = f.Accept(t.Context(), from(fmt.Sprint(i))) })
		}
		group.Wait()
		if got := f.counts(); got.waiting != 2 || got.files != 3 {
			t.Errorf("stored %+v", got)
		}
	})
}

func TestTheQuotaCountsWhatIsStoredUntilItIsPublishedOrDeleted(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		wordy := fmt.Sprintf(`{"prompt": "fr-dinner", "descriptors": {}, "text": %q}`, strings.Repeat("la ", 30_000))
		sub := f.bringTo(benchmark.Scored, request("Made-up A", wordy))
		// The upload is kept as it came. The text in the database is compressed.
		if rows := f.unpublished() - int64(len(wordy)); rows < 500 || rows > 10_000 {
			t.Errorf("its rows count as %d bytes", rows)
		}
		samples, err := f.Store.Samples(ctx, sub.EntryID)
		if err != nil || len(samples[0].Text) != 3*30_000-1 {
			t.Fatalf("the text did not come back: %v", err)
		}
		check(t, f.RequestReview(ctx, sub))
		if f.unpublished() != sub.StoredBytes {
			t.Errorf("in review, %d bytes count as %d", sub.StoredBytes, f.unpublished())
		}
		check(t, f.Approve(ctx, f.find(sub.ID), "ada", false))
		check(t, f.Publisher.Retract(ctx, sub.EntryID, "ada", "Made up."))
		if f.unpublished() != 0 || f.find(sub.ID).AddressHash != "" {
			t.Errorf("once it has been public, %d bytes count, for the address %q", f.unpublished(), f.find(sub.ID).AddressHash)
		}
		rejected := f.bringTo(benchmark.Rejected, from("here"))
		before := f.unpublished()
		check(t, f.DeleteExpired(ctx, time.Now().Add(submission.Retention)))
		if before != rejected.StoredBytes || f.unpublished() != 0 {
			t.Errorf("a rejected one counts as %d bytes, and as %d once it has expired", before, f.unpublished())
		}
	})
}

func TestUploadsThatAreArrivingAreHeldToTheQuotasToo(t *testing.T) {
	s := submission.New(submission.Config{Quota: submission.Quota{PerAddress: 10, Site: 15}})
	write := func(to *submission.Arrival, size int) error {
		_, err := to.Write(bytes.Repeat([]byte{0}, size))
		return err
	}
	first := s.Arrive("here")
	check(t, errors.Join(write(first, 5), write(first, 3)))
	wantCode(t, "one upload past the quota", write(first, 3), benchmark.TooLarge)
	wantCode(t, "two of one address", write(s.Arrive("here"), 3), benchmark.Unavailable)
	wantCode(t, "two of the site", write(s.Arrive("there"), 8), benchmark.Unavailable)
	first.End()
	wantCode(t, "after the first has ended", write(s.Arrive("here"), 10), "")
}

// hangingUp is a file store that a client's request ends in the middle of.
type hangingUp struct {
	blob.Store
	hangUp func()
}

func (h hangingUp) Put(ctx context.Context, content io.Reader) (string, error) {
	h.hangUp()
	return h.Store.Put(ctx, content)
}

func TestAFileThatIsStoredIsCountedThoughItsSenderHangsUp(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx, hangUp := context.WithCancel(t.Context())
		f.Publisher.Blobs = hangingUp{f.Publisher.Blobs, hangUp}
		_, _ = f.Accept(ctx, request("Made-up A", results)) // nobody hears the answer
		if got := f.counts(); got.files == 0 || got.waiting != 1 {
			t.Errorf("stored %+v", got)
		}
	})
}
