package correction_test

import (
	"testing"

	"cultureboard/internal/benchmark"
)

func TestWhichProposalsAreStored(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		f.accept(f.board("descriptors"), reference(benchmark.Wrong, "ir-greeting", "setting", "doorway"))
		check(t, f.Release(ctx, f.board("descriptors"), "2", "", "ada"))
		f.finishRelease()
		on, generation := f.board("descriptors"), f.snapshot().Generation

		form := reference(benchmark.Belongs, "fr-dinner", "objects", "wine")
		form.ID = benchmark.NewID()
		with := func(change func(*benchmark.Correction)) benchmark.Correction {
			c := form
			change(&c)
			return c
		}
		noID := with(func(c *benchmark.Correction) { c.ID = "" })
		f.PerHour = 7
		for _, step := range []struct {
			name       string
			correction benchmark.Correction
			code       benchmark.Code
			stored     bool
		}{
			{"a form", form, "", true},
			{"the same form again", form, "", false},
			{"the same but for spaces", with(func(c *benchmark.Correction) { c.Text = " wine " }), "", false},
			{"the form, changed", with(func(c *benchmark.Correction) { c.Credit = "Bola" }), "", true},
			{"a form with no id", noID, "", true},
			{"that again", noID, "", true},
			{"no reason", with(func(c *benchmark.Correction) { c.Reason = "" }), benchmark.Invalid, false},
			{"no text", with(func(c *benchmark.Correction) { c.Text = "" }), benchmark.Invalid, false},
			{"an unknown verdict", with(func(c *benchmark.Correction) { c.Verdict = "odd" }), benchmark.Invalid, false},
			{"a prompt's last reference", reference(benchmark.Wrong, "ir-greeting", "setting", "courtyard"), benchmark.Conflict, false},
			{"the same as offensive", reference(benchmark.Offensive, "ir-greeting", "setting", "courtyard"), "", true},
			{"a report, which needs no text", about(benchmark.AboutSample, benchmark.Offensive, "fr-dinner", "", ""), "", true},
			{"a state of its own choosing", with(func(c *benchmark.Correction) { c.Status, c.Text = benchmark.Accepted, "cider" }), "", true},
			{"the eighth of the hour", noID, benchmark.TooMany, false},
			{"the first form again, at the limit", form, "", false},
		} {
			before, err := f.Store.Corrections(ctx, benchmark.Open)
			check(t, err)
			logged, notified := f.logged(), len(f.notified)
			wantCode(t, step.name, f.Propose(ctx, on, step.correction, "a reader's address"), step.code)
			after, err := f.Store.Corrections(ctx, benchmark.Open)
			check(t, err)
			for what, grew := range map[string]bool{"stored": len(after) > len(before), "logged": f.logged() > logged, "notified": len(f.notified) > notified} {
				if grew != step.stored {
					t.Errorf("%s: %s is %v", step.name, what, grew)
				}
			}
		}
		wantCode(t, "another address", f.Propose(ctx, on, noID, "elsewhere"), "")
		for _, id := range []string{form.ID, "", "\x00"} {
			_, err := f.Find(ctx, id)
			wantCode(t, "an id that a reader chose", err, benchmark.NotFound)
		}
		if f.snapshot().Generation != generation {
			t.Error("the public boards changed")
		}
	})
}
