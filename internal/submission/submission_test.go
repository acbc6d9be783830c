package submission_test

import (
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/submission"
)

func TestOnlyItsOwnTokenOpensASubmission(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		own, other := f.accept(request("Made-up A", results)), f.accept(request("Made-up B", results))
		if sub, err := f.Open(t.Context(), own.ID, own.Token); err != nil || sub.Model != "Made-up A" {
			t.Errorf("its own token: %+v, %v", sub, err)
		}
		_, unknown := f.Find(t.Context(), benchmark.NewID())
		for _, c := range []struct{ name, id, token string }{
			{"another's token", own.ID, other.Token},
			{"no token", own.ID, ""},
			{"the stored hash", own.ID, own.TokenHash},
			{"an unknown id", benchmark.NewID(), own.Token},
			{"an id that PostgreSQL cannot hold", "\x00", own.Token},
		} {
			sub, err := f.Open(t.Context(), c.id, c.token)
			if sub.ID != "" || benchmark.CodeOf(err) != benchmark.NotFound || err.Error() != unknown.Error() {
				t.Errorf("%s: got %+v, %v", c.name, sub, err)
			}
		}
	})
}

func TestWhatExpires(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		expires := map[benchmark.Status]bool{
			benchmark.Scoring: true, benchmark.Scored: true, benchmark.Failed: true, benchmark.Withdrawn: true, benchmark.Rejected: true,
			benchmark.InReview: false, benchmark.Published: false, benchmark.Superseded: false,
		}
		var subs []benchmark.Submission
		for status := range expires {
			subs = append(subs, f.bringTo(status, request(string(status), strings.Replace(results, "drum", string(status), 1))))
		}
		// This one expires, but its file is also that of the published one.
		f.accept(request("a copy", strings.Replace(results, "drum", string(benchmark.Published), 1)))

		before := f.counts()
		check(t, f.DeleteExpired(ctx, time.Now().Add(submission.Retention-time.Hour)))
		if after := f.counts(); after != before {
			t.Errorf("an hour early, %+v became %+v", before, after)
		}
		check(t, f.DeleteExpired(ctx, time.Now().Add(submission.Retention)))
		for _, sub := range subs {
			_, findErr := f.Find(ctx, sub.ID)
			_, entryErr := f.Store.Entry(ctx, sub.EntryID)
			file, fileErr := f.Blobs.Open(ctx, sub.Upload)
			if fileErr == nil {
				check(t, file.Close())
			}
			log, err := f.Store.AuditLogOf(ctx, sub.ID)
			check(t, err)
			for part, gone := range map[string]bool{"row": findErr != nil, "entry": entryErr != nil, "file": fileErr != nil, "log": len(log) == 0} {
				if gone != expires[sub.Status] {
					t.Errorf("%s: its %s is gone: %v", sub.Status, part, gone)
				}
			}
		}
	})
}

func TestAFileThatNothingUsesYetIsKeptForADay(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		_, err := f.Publisher.StoreUpload(t.Context(), *request("", results).File)
		check(t, err)
		for _, step := range []struct{ hours, files int }{{23, 1}, {25, 0}} {
			check(t, f.DeleteExpired(t.Context(), time.Now().Add(time.Duration(step.hours)*time.Hour)))
			if files := f.counts().files; files != step.files {
				t.Errorf("%d files after %d hours", files, step.hours)
			}
		}
	})
}
