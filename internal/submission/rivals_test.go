package submission_test

import (
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
)

// copiedFrom lists where a submission's flags for shared evidence lead.
func (f *fixture) copiedFrom(sub benchmark.Submission) (links []string) {
	f.t.Helper()
	private, err := f.snapshot().Private(f.t.Context(), sub)
	check(f.t, err)
	flags, err := f.Flags(f.t.Context(), private)
	check(f.t, err)
	for _, flag := range flags {
		if flag.ID == "shared" {
			links = append(links, flag.Link)
		}
	}
	return links
}

func TestCopiedEvidenceIsFlaggedAcrossVersions(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		prompts := f.board().Benchmark.Prompts
		evidence := func(word string) string { return strings.ReplaceAll(records(t, prompts, madeUp(3)), "thing", word) }
		send := func(status benchmark.Status, word string) benchmark.Submission {
			return f.bringTo(status, request("Made-up "+word, evidence(word)))
		}
		inReview := func(sub benchmark.Submission) string { return "/review/submissions/" + sub.ID }
		expect := func(name string, sub benchmark.Submission, want ...string) {
			t.Helper()
			if got := f.copiedFrom(sub); !slices.Equal(got, want) {
				t.Errorf("%s: flagged with %q, want %q", name, got, want)
			}
		}
		standing, retracted := send(benchmark.Published, "lamp"), send(benchmark.Published, "vase")
		check(t, f.Publisher.Retract(t.Context(), retracted.EntryID, "ada", "Made up."))
		waiting, overtaken := send(benchmark.InReview, "bowl"), send(benchmark.InReview, "drum")
		send(benchmark.Scored, "mask")
		f.addVersion("2", `"cheese board"`, `"accordion"`)

		expect("a copy of an entry that was scored again", send(benchmark.Scored, "lamp"), "/entries/"+standing.EntryID)
		expect("a copy of one that left an earlier version", send(benchmark.Scored, "vase"), "/entries/"+retracted.EntryID)
		expect("the same as what was never sent for review", send(benchmark.Scored, "mask"))
		later := send(benchmark.InReview, "bowl")
		expect("a copy of what waits on an earlier version", later, inReview(waiting))
		expect("a copy of what waits on a later version", waiting, inReview(later))
		expect("before its copy comes", overtaken)
		published := send(benchmark.Published, "drum")
		expect("a copy of an entry of a later version", overtaken, "/entries/"+published.EntryID)
	})
}
