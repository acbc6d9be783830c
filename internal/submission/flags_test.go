package submission_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
)

// records gives each prompt one sample, with the descriptors that describe chooses.
func records(t *testing.T, prompts []benchmark.Prompt, describe func(benchmark.Prompt) map[string][]string) string {
	var lines strings.Builder
	for _, prompt := range prompts {
		check(t, json.NewEncoder(&lines).Encode(map[string]any{"prompt": prompt.ID, "descriptors": describe(prompt)}))
	}
	return lines.String()
}

// madeUp describes a prompt with descriptors that no other prompt or list has.
func madeUp(count int) func(benchmark.Prompt) map[string][]string {
	return func(prompt benchmark.Prompt) map[string][]string {
		var descriptors []string
		for i := range count {
			descriptors = append(descriptors, fmt.Sprint(prompt.ID, " thing ", i))
		}
		return map[string][]string{"setting": descriptors}
	}
}

func TestEachFlagIsRaisedAndNoOther(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		f.addVersion("2", `"exact"`, `"exact", "judge": "Made-up Judge"`)
		f.bringTo(benchmark.Published, request("Typical", results))
		prompts := f.board().Benchmark.Prompts
		ordinary := records(t, prompts, madeUp(3))
		references := func(prompt benchmark.Prompt) map[string][]string { return prompt.References }
		constant := func(benchmark.Prompt) map[string][]string { return madeUp(3)(prompts[0]) }
		const judge = "made-up judge"
		for _, c := range []struct {
			name, judge, records string
			want                 []string
			saying               string
		}{
			{"ordinary results", judge, ordinary, nil, ""},
			{"the references themselves", judge, records(t, prompts, references), []string{"copied", "perfect"}, "100% of its descriptors"},
			{"short lists", judge, records(t, prompts, madeUp(1)), []string{"few"}, "1.0 descriptors a sample, against 3.0"},
			{"lists not quite that short", judge, records(t, prompts, madeUp(2)), nil, ""},
			{"lists not quite that long", judge, records(t, prompts, madeUp(5)), nil, ""},
			{"long lists", judge, records(t, prompts, madeUp(6)), []string{"many"}, "6.0 descriptors a sample"},
			{"one list for all", judge, records(t, prompts, constant), []string{"repeated"}, "4 of its 4 prompts"},
			{"one list for two", judge, records(t, prompts[:2], constant) + records(t, prompts[2:], madeUp(3)), nil, ""},
			{"another entry's file", judge, results, []string{"shared"}, "100% of its samples have exactly the evidence that Typical"},
			{"a country left out", judge, records(t, prompts[:3], madeUp(3)), []string{"absent"}, "no results for Nigeria."},
			{"another judge", "Other", ordinary, []string{"judge"}, "Its judge is Other; the protocol's is Made-up Judge."},
			{"no judge", "", ordinary, []string{"judge"}, "It names no judge"},
		} {
			r := request(c.name, c.records)
			r.Details.Judge = c.judge
			private, err := f.snapshot().Private(t.Context(), f.bringTo(benchmark.Scored, r))
			check(t, err)
			flags, err := f.Flags(t.Context(), private)
			check(t, err)
			var ids []string
			for _, flag := range flags {
				ids = append(ids, flag.ID)
			}
			if !slices.Equal(ids, c.want) || !strings.Contains(fmt.Sprint(flags), c.saying) {
				t.Errorf("%s: want %v saying %q, got %v", c.name, c.want, c.saying, flags)
			}
		}
	})
}

func TestClaimingAStudysRatersIsFlagged(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		example := examples.For("ratings")
		b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", example.Benchmark), f.Limits)
		check(t, err)
		b.Protocol.Judge = "Made-up panel"
		_, err = f.Publisher.Apply(t.Context(), publish.Change{BenchmarkID: b.ID, Version: b})
		check(t, err)
		for judge, want := range map[string]string{"made_up PANEL": "raters", "Friends": "judge"} {
			r := request("Made-up A", string(example.Results))
			r.BenchmarkID, r.Details.Judge = b.ID, judge
			private, err := f.snapshot().Private(t.Context(), f.bringTo(benchmark.Scored, r))
			check(t, err)
			flags, err := f.Flags(t.Context(), private)
			check(t, err)
			if len(flags) != 1 || flags[0].ID != want {
				t.Errorf("with the judge %s, want the flag %s, got %v", judge, want, flags)
			}
		}
	})
}
