package correction_test

import (
	"strconv"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
)

func TestEveryDecision(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		accept := func(c benchmark.Correction) error { return f.Accept(ctx, f.board("descriptors"), c, "ada") }
		decline := func(c benchmark.Correction) error { return f.Decline(ctx, c, "ada") }
		release := func(c benchmark.Correction) error {
			check(t, accept(c))
			check(t, f.Release(ctx, f.board("descriptors"), c.ID, "", "ada"))
			f.finishRelease()
			return nil
		}
		nothing := func(benchmark.Correction) error { return nil }
		for i, c := range []struct {
			name          string
			first, second func(benchmark.Correction) error
			// stale has the second maintainer act on what they read before the first did.
			stale bool
			code  benchmark.Code
			want  benchmark.CorrectionStatus
		}{
			{"accepting", nothing, accept, false, "", benchmark.Accepted},
			{"declining", nothing, decline, false, "", benchmark.Declined},
			{"declining what was accepted", accept, decline, false, "", benchmark.Declined},
			{"accepting twice", accept, accept, false, benchmark.Conflict, benchmark.Accepted},
			{"declining twice", decline, decline, false, benchmark.Conflict, benchmark.Declined},
			{"accepting what was declined", decline, accept, false, benchmark.Conflict, benchmark.Declined},
			{"accepting what was released", release, accept, false, benchmark.Conflict, benchmark.Released},
			{"declining what was released", release, decline, false, benchmark.Conflict, benchmark.Released},
			{"accepting as another declines", decline, accept, true, benchmark.Conflict, benchmark.Declined},
			{"declining as another accepts", accept, decline, true, benchmark.Conflict, benchmark.Accepted},
		} {
			read := f.propose(f.board("descriptors"), reference(benchmark.Belongs, "fr-dinner", "objects", "thing "+strconv.Itoa(i)))
			check(t, c.first(read))
			if !c.stale {
				read = f.find(read.ID)
			}
			logged, generation := f.logged(), f.snapshot().Generation
			wantCode(t, c.name, c.second(read), c.code)
			if got := f.find(read.ID).Status; got != c.want || f.isGathered(read) != (c.want == benchmark.Accepted) {
				t.Errorf("%s: it is %s, and gathered is %v", c.name, got, f.isGathered(read))
			}
			if (f.logged() > logged) != (c.code == "") || f.snapshot().Generation != generation {
				t.Errorf("%s: %d new lines in the log, generation %d after %d", c.name, f.logged()-logged, f.snapshot().Generation, generation)
			}
		}
	})
}

func TestWhatIsGatheredIsOneBenchmarksAndLeavesItValid(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addEntry("questions", "Made-up A", string(examples.For("questions").Results))
		on := f.board("descriptors")
		first := f.accept(on, reference(benchmark.Wrong, "ir-greeting", "setting", "doorway"))
		f.accept(on, about(benchmark.AboutSample, benchmark.Offensive, "fr-dinner", "", ""))
		f.accept(f.board("questions"), about(benchmark.AboutQuestion, benchmark.Wrong, "fr-greeting", "behavior", "Do they only wave?"))
		last := f.propose(on, reference(benchmark.Wrong, "ir-greeting", "setting", "courtyard"))
		wantCode(t, "taking out the last reference", f.Accept(t.Context(), on, last, "ada"), benchmark.Conflict)
		if accepted, err := f.Accepted(t.Context(), on.Benchmark.ID); len(accepted) != 1 || accepted[0].ID != first.ID {
			t.Errorf("gathered %+v, %v", accepted, err)
		}
		check(t, f.Decline(t.Context(), first, "ada"))
		wantCode(t, "the same once the other is declined", f.Accept(t.Context(), on, last, "ada"), "")
	})
}
