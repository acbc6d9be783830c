package submission_test

import (
	"errors"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
)

func TestEveryChangeOfState(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		actions := []struct {
			name, actor string
			do          func(benchmark.Submission) error
			from        []benchmark.Status
			to          benchmark.Status
			// repeatable actions are no error in the state that they lead to.
			repeatable bool
		}{
			{"asked for review", benchmark.ActorSubmitter, func(sub benchmark.Submission) error { return f.RequestReview(ctx, sub) },
				[]benchmark.Status{benchmark.Scored}, benchmark.InReview, true},
			{"withdrew", benchmark.ActorSubmitter, func(sub benchmark.Submission) error { return f.Withdraw(ctx, sub) },
				[]benchmark.Status{benchmark.Scoring, benchmark.Scored, benchmark.InReview}, benchmark.Withdrawn, true},
			{"approved", "ada", func(sub benchmark.Submission) error { return f.Approve(ctx, sub, "ada", false) },
				[]benchmark.Status{benchmark.InReview}, benchmark.Published, false},
			{"rejected", "ada", func(sub benchmark.Submission) error { return f.Reject(ctx, sub, "ada", "Made up.") },
				[]benchmark.Status{benchmark.InReview}, benchmark.Rejected, false},
		}
		for _, from := range []benchmark.Status{
			benchmark.Scoring, benchmark.Scored, benchmark.InReview, benchmark.Published,
			benchmark.Rejected, benchmark.Failed, benchmark.Withdrawn, benchmark.Superseded,
		} {
			for _, action := range actions {
				name := string(from) + ", then " + action.name
				sub := f.bringTo(from, request(name, results))
				logged, notified, generation := f.counts().logged, len(f.notified), f.snapshot().Generation

				want, code, moves := from, benchmark.Conflict, slices.Contains(action.from, from)
				if moves || action.repeatable && from == action.to {
					want, code = action.to, ""
				}
				wantCode(t, name, action.do(sub), code)
				if got := f.find(sub.ID).Status; got != want {
					t.Errorf("%s: it is %s, want %s", name, got, want)
				}
				log, total, err := f.Store.AuditLog(ctx, 0, 1)
				check(t, err)
				if (total > logged) != moves || moves && (log[0].Actor != action.actor || log[0].Action != action.name) {
					t.Errorf("%s: %d new lines in the log, which ends with %+v", name, total-logged, log[0])
				}
				if (len(f.notified) > notified) != (moves && want == benchmark.InReview) {
					t.Errorf("%s: maintainers were told %d times", name, len(f.notified)-notified)
				}
				if (f.snapshot().Generation > generation) != (moves && want == benchmark.Published) {
					t.Errorf("%s: generation %d after %d", name, f.snapshot().Generation, generation)
				}
				if listed := f.board().Entry(sub.EntryID) != nil; listed != (want == benchmark.Published) {
					t.Errorf("%s: on the board is %v", name, listed)
				}
			}
		}
	})
}

func TestActingOnAStateThatHasPassed(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		score := func(sub benchmark.Submission) error { return f.Score(ctx, sub.ID, 1) }
		review := func(sub benchmark.Submission) error { return f.RequestReview(ctx, sub) }
		withdraw := func(sub benchmark.Submission) error { return f.Withdraw(ctx, sub) }
		approve := func(sub benchmark.Submission) error { return f.Approve(ctx, sub, "ada", false) }
		reject := func(sub benchmark.Submission) error { return f.Reject(ctx, sub, "ada", "Made up.") }
		for _, c := range []struct {
			name          string
			read          benchmark.Status
			first, second func(benchmark.Submission) error
			code          benchmark.Code
			want          benchmark.Status
		}{
			{"withdrawing as scoring ends", benchmark.Scoring, score, withdraw, "", benchmark.Withdrawn},
			{"a double click", benchmark.Scored, review, review, "", benchmark.InReview},
			{"review after withdrawing", benchmark.Scored, withdraw, review, benchmark.Conflict, benchmark.Withdrawn},
			{"approving what was withdrawn", benchmark.InReview, withdraw, approve, benchmark.Conflict, benchmark.Withdrawn},
			{"approving twice", benchmark.InReview, approve, approve, benchmark.Conflict, benchmark.Published},
			{"rejecting what was approved", benchmark.InReview, approve, reject, benchmark.Conflict, benchmark.Published},
			{"withdrawing what was approved", benchmark.InReview, approve, withdraw, benchmark.Conflict, benchmark.Published},
		} {
			sub := f.bringTo(c.read, request(c.name, results))
			check(t, c.first(sub))
			generation, notified := f.snapshot().Generation, len(f.notified)
			wantCode(t, c.name, c.second(sub), c.code)
			if got := f.find(sub.ID); got.Status != c.want || got.EntryID == "" {
				t.Errorf("%s: it is %s, with entry %q", c.name, got.Status, got.EntryID)
			}
			if f.snapshot().Generation != generation || len(f.notified) != notified {
				t.Errorf("%s: readers or maintainers were told", c.name)
			}
		}
	})
}

func TestRejectingNeedsAReason(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		sub := f.bringTo(benchmark.InReview, request("Made-up A", results))
		err := f.Reject(t.Context(), sub, "ada", " ")
		if _, ok := errors.AsType[*benchmark.Problems](err); !ok || f.find(sub.ID).Status != benchmark.InReview {
			t.Errorf("with no reason: %v", err)
		}
		check(t, f.Reject(t.Context(), sub, "ada", " Too  few. "))
		if reason := f.find(sub.ID).Reason; reason != "Too few." {
			t.Errorf("the reason is %q", reason)
		}
	})
}

func TestApprovingScoresOnTheLatestVersionAndReplacesOnlyWhenAsked(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		other := f.bringTo(benchmark.Published, request("Made-up B", results))
		first := f.bringTo(benchmark.Published, request("Made-up A", results))
		f.bringTo(benchmark.Published, request("Made-up A", results))
		if listed := len(f.board().Scored); listed != 3 || f.find(first.ID).Status != benchmark.Published {
			t.Errorf("without supersede, %d entries stand", listed)
		}
		last := f.bringTo(benchmark.InReview, request("made-up a", results))
		f.addVersion("2", `"cheese board"`, `"accordion"`)
		check(t, f.Approve(t.Context(), last, "ada", true))

		b := f.board()
		if len(b.Scored) != 2 || f.find(first.ID).Status != benchmark.Superseded || f.find(other.ID).Status != benchmark.Published {
			t.Fatalf("with supersede, %d entries stand", len(b.Scored))
		}
		if want := "Results were added for made-up a. They replace the earlier ones for made-up a."; b.Revision.Cause != want {
			t.Errorf("the cause is %q", b.Revision.Cause)
		}
		for slot, want := range b.Entry(other.EntryID).Tallies {
			if got := b.Entry(last.EntryID).Tallies[slot]; b.Benchmark.Version != "2" || !slices.Equal(got, want) {
				t.Errorf("%s on version %s: %v, and %v for the same results", slot, b.Benchmark.Version, got, want)
			}
		}
	})
}
