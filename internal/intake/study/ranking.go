package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/text"
)

// leastCoverage is the share of the prompts under which a study's own entry gets no rank.
const leastCoverage = 0.5

// settleJudges takes the plan's word first, then the records', then the benchmark file's.
func (r *reading) settleJudges(entries []Entry) {
	required := r.benchmark.Protocol.Judge
	for i, entry := range entries {
		judge := cmp.Or(entry.Results.Judge, required)
		differs := required != "" && text.NameKey(judge) != text.NameKey(required)
		switch {
		case differs && text.Fold(r.plan.Judge) != "":
			r.warn(benchmark.Problem{Field: "judge",
				Cause: "is taken for every entry, though some rows name " + text.Quote(judge)})
			judge = required
		case differs:
			r.warnOfEntry(entry, "will be shown but not ranked: its judge is %s, and the benchmark file asks for %s",
				text.Quote(judge), text.Quote(required))
		}
		entries[i].Details.Judge = judge
	}
}

func (r *reading) warnOfEntry(entry Entry, format string, args ...any) {
	r.warn(benchmark.Problem{Cause: text.Quote(entry.Details.Name()) + " " + fmt.Sprintf(format, args...)})
}

// settleCoverage lowers a derived benchmark's min_coverage so that entries with a few prompts missing are ranked, and
// tells of every entry that lacks some.
func (r *reading) settleCoverage(entries []Entry) error {
	b := r.benchmark
	covered := make([]map[string]bool, len(entries))
	for i, entry := range entries {
		var err error
		covered[i], err = coveredPrompts(b, entry.Results.Samples)
		if err != nil {
			return err
		}
		hundredths := math.Floor(float64(100*len(covered[i]))/float64(len(b.Prompts))) / 100
		canRank := hundredths >= leastCoverage && len(absentCountries(b, covered[i])) == 0
		if r.given == nil && canRank && hundredths < b.Protocol.RequiredCoverage() {
			b.Protocol.MinCoverage = &hundredths
		}
	}
	for i, entry := range entries {
		share := fmt.Sprintf("covers %s of %s", text.Number(len(covered[i])), text.Count(len(b.Prompts), "prompt"))
		switch absent := absentCountries(b, covered[i]); {
		case len(absent) > 0:
			r.warnOfEntry(entry, "will be shown but not ranked: it has no results for %s", text.JoinSome(absent, 5))
		case len(covered[i]) < b.PromptsForRank():
			r.warnOfEntry(entry, "will be shown but not ranked: it %s, and a rank needs %s",
				share, text.Number(b.PromptsForRank()))
		case len(covered[i]) < len(b.Prompts):
			r.warnOfEntry(entry, "%s; it is ranked all the same, since a rank needs %s",
				share, text.Number(b.PromptsForRank()))
		}
	}
	return nil
}

// coveredPrompts counts as scoring does: any sample covers its prompt, but for ratings only one that has a score.
func coveredPrompts(b *benchmark.Benchmark, samples []benchmark.Sample) (map[string]bool, error) {
	covered := map[string]bool{}
	for _, sample := range samples {
		if b.Method == byRatings && !covered[sample.Prompt] {
			evidence, err := benchmark.EvidenceOf[ratings.Evidence](sample)
			if err != nil {
				return nil, err
			}
			hasScores := func(rating ratings.Rating) bool { return len(rating.Scores) > 0 }
			if !slices.ContainsFunc(evidence.Ratings, hasScores) {
				continue
			}
		}
		covered[sample.Prompt] = true
	}
	return covered, nil
}

// absentCountries names those that count in the means, and of which no prompt is covered.
func absentCountries(b *benchmark.Benchmark, covered map[string]bool) (absent []string) {
	prompts, reached := map[string]int{}, map[string]bool{}
	for _, prompt := range b.Prompts {
		prompts[prompt.Country]++
		reached[prompt.Country] = reached[prompt.Country] || covered[prompt.ID]
	}
	for _, code := range b.CountryCodes() {
		if !reached[code] && prompts[code] >= max(1, b.Protocol.MinPrompts) {
			absent = append(absent, geo.NameInSentence(code))
		}
	}
	return absent
}
