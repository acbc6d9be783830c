package correction_test

import (
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
)

func TestNextLabel(t *testing.T) {
	for label, want := range map[string]string{"1": "2", "1.9": "1.10", "c7efc9e": "c7efc9e.1", "c7efc9e.1": "c7efc9e.2", "v1": "v1.1"} {
		if got := correction.NextLabel(label); got != want {
			t.Errorf("after %s comes %s, want %s", label, got, want)
		}
	}
}

func TestAReleaseShowsOnlyOnceItIsScored(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		on := f.board("descriptors")
		credited := func(text, credit string) benchmark.Correction {
			c := reference(benchmark.Belongs, "fr-dinner", "objects", text)
			c.Credit = credit
			return c
		}
		accepted := []benchmark.Correction{
			f.accept(on, credited("wine", "Bola")), f.accept(on, credited("cider", "bola")), f.accept(on, credited("soup", "")),
		}
		open := f.propose(on, credited("drum", "Chidi"))
		check(t, f.Release(t.Context(), on, " 2 ", correction.Digest(accepted), "ada"))
		if got := f.board("descriptors").Revision; got != on.Revision {
			t.Errorf("before the scoring, readers see %+v", got)
		}
		f.finishRelease()

		now := f.board("descriptors")
		objects := now.Benchmark.Prompts[0].References["objects"]
		if !slices.Equal(objects, []string{"bread", "cheese board", "wine", "cider", "soup"}) || !slices.Equal(now.Benchmark.Credits, []string{"Bola"}) {
			t.Errorf("references %q, credits %q", objects, now.Benchmark.Credits)
		}
		const cause = "Version 2 was made from 3 corrections by readers. With thanks to Bola. 1 entry was scored again on it."
		if now.Revision.Cause != cause {
			t.Errorf("the cause is %q", now.Revision.Cause)
		}
		for _, c := range accepted {
			if got := f.find(c.ID); got.Status != benchmark.Released || got.Version != "2" {
				t.Errorf("%s is %s in version %q", c.Text, got.Status, got.Version)
			}
		}
		old, err := f.snapshot().Board(t.Context(), on.Benchmark.ID, catalog.Pin{Version: "1"})
		check(t, err)
		if len(old.Benchmark.Prompts[0].References["objects"]) != 2 || f.find(open.ID).Status != benchmark.Open {
			t.Error("version 1 or an open correction was changed")
		}
	})
}

func TestARefusedReleaseChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx, first := t.Context(), f.board("descriptors")
		on := first
		var seen []benchmark.Correction
		gather := func(text string) benchmark.Correction {
			return f.accept(first, reference(benchmark.Belongs, "fr-dinner", "objects", text))
		}
		for _, step := range []struct {
			name   string
			before func()
			label  string
			code   benchmark.Code
			saying string
		}{
			{"nothing accepted", func() {}, "2", benchmark.Conflict, "no accepted correction"},
			{"no label", func() { seen = append(seen, gather("wine")) }, " ", benchmark.Invalid, "label"},
			{"a taken label", func() {}, "1", benchmark.Conflict, `a version "1" already`},
			{"a stale digest", func() { gather("cider") }, "2", benchmark.Conflict, "have changed"},
			{"a version still being scored", func() {
				check(t, f.Release(ctx, on, "2", "", "ada"))
				seen = []benchmark.Correction{gather("soup")}
			}, "3", benchmark.Conflict, "another version"},
			{"a board that is no longer the default", f.finishRelease, "3", benchmark.Conflict, "another version"},
			{"an older version's label", func() { on = f.board("descriptors") }, "1", benchmark.Conflict, `a version "1" already`},
		} {
			step.before()
			state := func() []int {
				accepted, err := f.Accepted(ctx, on.Benchmark.ID)
				check(t, err)
				pending, err := f.Store.PendingVersions(ctx, on.Benchmark.ID)
				check(t, err)
				return []int{len(accepted), len(pending), f.logged(), int(f.snapshot().Generation)}
			}
			before := state()
			err := f.Release(ctx, on, step.label, correction.Digest(seen), "ada")
			wantCode(t, step.name, err, step.code)
			if after := state(); err == nil || !strings.Contains(err.Error(), step.saying) || !slices.Equal(after, before) {
				t.Errorf("%s: want %q and %v, got %v and %v", step.name, step.saying, before, err, after)
			}
		}
		wantCode(t, "a new label on the default board", f.Release(ctx, on, "3", correction.Digest(seen), "ada"), "")
	})
}
