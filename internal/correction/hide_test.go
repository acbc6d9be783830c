package correction_test

import (
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
)

func TestHidingTakesOutOnePartAndMakesNoRevision(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		f.addEntry("descriptors", "With texts", `{"prompt": "fr-dinner", "sample": "a", "text": "First.", "descriptors": {}}
			{"prompt": "fr-dinner", "sample": "b", "text": "Second.", "descriptors": {}}`)
		on := f.board("descriptors")
		entry := on.Scored[1]
		comment := benchmark.CommentPart("Made up.")
		for _, step := range []struct {
			part   string
			hidden bool
			action string
			text   string
			parts  int
		}{
			{comment, true, "hid a comment", "First.", 1},
			{benchmark.ContentPart, true, "hid a sample's content", "", 2},
			{benchmark.ContentPart, true, "hid a sample's content", "", 2},
			{comment, false, "showed again a comment", "", 1},
			{benchmark.ContentPart, false, "showed again a sample's content", "First.", 0},
		} {
			part := benchmark.HiddenPart{EntryID: entry.ID, Prompt: "fr-dinner", Sample: "a", Part: step.part}
			check(t, f.SetHidden(ctx, part, step.hidden, "ada"))
			snapshot := f.snapshot()
			for evenHidden, want := range map[bool]string{false: step.text, true: "First."} {
				samples, _, err := snapshot.Samples(ctx, on.Frame, entry, &on.Benchmark.Prompts[0], catalog.SampleQuery{Limit: 2, EvenHidden: evenHidden})
				check(t, err)
				if got := []string{samples[0].Text, samples[1].Text}; !slices.Equal(got, []string{want, "Second."}) {
					t.Errorf("%s: with EvenHidden %v, the texts are %q", step.action, evenHidden, got)
				}
			}
			if len(snapshot.Hidden) != step.parts || f.board("descriptors").Revision != on.Revision {
				t.Errorf("%s: hidden is %v, on %+v", step.action, snapshot.Hidden, f.board("descriptors").Revision)
			}
			log, _, err := f.Store.AuditLog(ctx, 0, 1)
			check(t, err)
			if got := log[0]; got.Actor != "ada" || got.Action != step.action || got.Subject != entry.ID || got.Note != "prompt fr-dinner, sample a" {
				t.Errorf("%s: logged %+v", step.action, got)
			}
		}
	})
}
