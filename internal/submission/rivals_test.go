package submission_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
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

func TestCopiedRatingsAreFlaggedWhateverTheirRatersAreCalled(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", examples.For("ratings").Benchmark), f.Limits)
		check(t, err)
		_, err = f.Publisher.Apply(t.Context(), publish.Change{BenchmarkID: b.ID, Version: b})
		check(t, err)
		send := func(status benchmark.Status, samples ...string) benchmark.Submission {
			var lines strings.Builder
			for _, prompt := range b.Prompts {
				for i, ratings := range samples {
					fmt.Fprintf(&lines, `{"prompt":%q,"sample":"%d","ratings":[%s]}`+"\n", prompt.ID, i, ratings)
				}
			}
			r := request("Made-up A", lines.String())
			r.BenchmarkID = b.ID
			return f.bringTo(status, r)
		}
		by := func(rater string, score int) string {
			return fmt.Sprintf(`{"rater":%q,"scores":{"alignment":1,"overall":%d}}`, rater, score)
		}
		original := send(benchmark.Published, by("ann", 2)+","+by("bo", 5), by("ann", 3))
		for name, test := range map[string]struct {
			samples []string
			isCopy  bool
		}{
			"renumbered":                 {[]string{by("rater-1", 2) + "," + by("rater-2", 5), by("rater-1", 3)}, true},
			"in another order":           {[]string{by("z", 3), by("y", 5) + "," + by("z", 2)}, true},
			"other scores":               {[]string{by("ann", 2) + "," + by("bo", 4), by("ann", 3)}, false},
			"one score that comes often": {[]string{by("x", 3), by("y", 3)}, false},
		} {
			if links := f.copiedFrom(send(benchmark.Scored, test.samples...)); slices.Contains(links, "/entries/"+original.EntryID) != test.isCopy {
				t.Errorf("%s: flagged with %q", name, links)
			}
		}
	})
}
