// Package ratings scores samples by what people said of them (after CulturalFrames).
package ratings

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// The kinds of finding, and the two tags that say which kind of expectation was missed.
const (
	tagged  = "tagged"
	flagged = "flagged"
	// rated is no fault: it marks each rating, and carries its comment.
	rated = "rated"

	explicit = "explicit"
	implicit = "implicit"
)

// Evidence is what a results record says of one sample.
type Evidence struct {
	Ratings []Rating `json:"ratings"`
}

// Extent counts ratings, and their scores, tags and words.
func (e Evidence) Extent() (values int, wordings []string) {
	for _, rating := range e.Ratings {
		values += 1 + len(rating.Scores) + len(rating.Tags) + len(rating.Words)
		wordings = append(wordings, rating.Rater, rating.Comment)
		wordings = append(wordings, rating.Tags...)
		wordings = append(wordings, rating.Words...)
	}
	return values, wordings
}

// Rating is one person's judgement of one sample. Scores are on their dimensions' own scales.
type Rating struct {
	Rater   string             `json:"rater,omitempty"`
	Scores  map[string]float64 `json:"scores"`
	Tags    []string           `json:"tags,omitempty"`
	Words   []string           `json:"words,omitempty"`
	Comment string             `json:"comment,omitempty"`
}

type ratings struct {
	method.Base
	dimensions record.Choices
	// columns names each dimension in a table.
	columns []string
	// rated and sum have a slot per dimension.
	rated, sum                 []int
	misses, explicit, implicit int
}

// New binds the method to a benchmark.
func New(b *benchmark.Benchmark) method.Method {
	m := &ratings{Base: method.Base{Benchmark: b}, dimensions: record.NewChoices("dimension", b.DimensionIDs()...)}
	layout := &m.Description.Layout
	for _, dimension := range b.Dimensions {
		m.columns = append(m.columns, columnOf(dimension))
		m.rated = append(m.rated, layout.Slot("rated", dimension.ID))
		m.sum = append(m.sum, layout.Slot("score", dimension.ID))
	}
	m.misses = layout.Slot("miss", benchmark.All)
	m.explicit = layout.Slot(explicit, benchmark.All)
	m.implicit = layout.Slot(implicit, benchmark.All)
	m.describe()
	return m
}

func (m *ratings) CheckBenchmark(method.Positions) {}

type reader struct {
	*ratings
	limits method.Limits
	// repeaters holds the raters who rated a sample more than once.
	repeaters map[string]bool
}

func (m *ratings) NewReader(limits method.Limits) method.Reader {
	return reader{m, limits, map[string]bool{}}
}

func (r reader) Read(_ *benchmark.Prompt, rec *record.Value) method.Evidence {
	given := rec.Field("ratings")
	given.Require()
	evidence := Evidence{Ratings: []Rating{}}
	items := given.AsList().Objects()
	for _, item := range items {
		evidence.Ratings = append(evidence.Ratings, Rating{
			Rater:   item.Field("rater").Label(record.MaxIDLength),
			Scores:  r.readScores(item.Field("scores")),
			Tags:    item.Field("tags").AsNames(countedTags).Labels(r.limits.Descriptors, r.limits.DescriptorLength),
			Words:   item.Field("words").AsNames(record.Choices{}).Labels(r.limits.Descriptors, r.limits.DescriptorLength),
			Comment: item.Field("comment").ProseUpTo(r.limits.TextLength),
		})
		r.warnOfTags(item.Field("tags"), evidence.Ratings[len(evidence.Ratings)-1].Tags)
		item.WarnUnread()
	}
	evidence.Ratings = r.withoutRepeats(evidence.Ratings, items)
	return evidence
}

var countedTags = record.NewChoices("tag", explicit, implicit)

// warnOfTags warns where a tag is nearly one of the two that count, or holds one, since any other is simply a finding.
func (r reader) warnOfTags(given *record.Value, tags []string) {
	given.WarnOfMarks("tag", tags)
	if !r.Benchmark.Protocol.Expectations {
		return
	}
	for _, tag := range tags {
		folded := text.Fold(tag)
		if folded == explicit || folded == implicit {
			continue
		}
		words := strings.FieldsFunc(folded, func(letter rune) bool { return !unicode.IsLetter(letter) })
		if slices.Contains(words, explicit) || slices.Contains(words, implicit) {
			given.Warn("%s is one tag, and counts as neither explicit nor implicit; make that word a tag of its own",
				text.Quote(tag))
		} else if meant := countedTags.Nearest(tag); levenshtein.ComputeDistance(folded, meant) <= 2 {
			given.Warn("%s is not counted as %s", text.Quote(tag), meant)
		}
	}
}

func (r reader) readScores(given *record.Value) map[string]float64 {
	given.Require()
	scores := map[string]float64{}
	for id, member := range r.dimensions.Keyed(given) {
		at, _ := r.dimensions.Find(id)
		scale := r.Benchmark.Dimensions[at].Range()
		if yes, ok := member.YesNo(); ok && scale == (benchmark.Scale{0, 1}) {
			scores[id] = method.OneIf(yes)
		} else if score, ok := member.BlankIfMarked().NumberIn(scale[0], scale[1]); ok {
			scores[id] = score
			if at == 0 && r.Description.OfCases && score != 0 && score != 1 {
				member.Warn("is %g, but the benchmark reads this scale as yes or no (%s); it counts as that part of a yes",
					score, text.Quote(r.Benchmark.ReadsAs))
			}
		}
	}
	return scores
}

func (m *ratings) Prune(_ *benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		for _, rating := range e.Ratings {
			method.KeepKeys(rating.Scores, m.Benchmark.DimensionIDs())
		}
	})
}

var _ method.Commented = (*ratings)(nil)

func (m *ratings) KeepComments(sample benchmark.Sample, keep func(string) bool) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		for i, rating := range e.Ratings {
			if rating.Comment != "" && !keep(rating.Comment) {
				e.Ratings[i].Comment = ""
			}
		}
	})
}

func (m *ratings) NewScorer(context.Context, []benchmark.Sample, method.Tools) (method.Scorer, error) {
	return m, nil
}

// ScorePrompt pools: the tally holds sums over ratings, so that within a country every rating counts once.
func (m *ratings) ScorePrompt(_ *benchmark.Prompt, samples []benchmark.Sample) (method.PromptResult, error) {
	result, err := method.ScoreEach(&m.Description.Layout, samples, func(evidence Evidence, sample *method.SampleResult) {
		sample.Judgements = map[string][]float64{}
		for _, rating := range evidence.Ratings {
			m.addRating(rating, sample)
		}
		// Summing in order of size makes the figure independent of the order of the ratings, to the last bit.
		for d, dimension := range m.Benchmark.Dimensions {
			slices.Sort(sample.Judgements[dimension.ID])
			for _, value := range sample.Judgements[dimension.ID] {
				sample.Tally[m.rated[d]]++
				sample.Tally[m.sum[d]] += value
			}
		}
	})
	result.Covered = slices.ContainsFunc(m.rated, func(slot int) bool { return result.Tally[slot] > 0 })
	return result, err
}

func (m *ratings) addRating(rating Rating, sample *method.SampleResult) {
	for _, dimension := range m.Benchmark.Dimensions {
		if score, ok := rating.Scores[dimension.ID]; ok {
			sample.Judgements[dimension.ID] = append(sample.Judgements[dimension.ID], dimension.Range().Unit(score))
		}
	}
	first := m.Benchmark.Dimensions[0]
	if score, ok := rating.Scores[first.ID]; ok && score != bestOf(first) {
		sample.Tally[m.misses]++
		sample.Tally[m.explicit] += method.OneIf(hasTag(rating, explicit))
		sample.Tally[m.implicit] += method.OneIf(hasTag(rating, implicit))
	}
	if rating.Rater != "" {
		sample.Raters = append(sample.Raters, rating.Rater)
	}
	sample.Findings = append(sample.Findings, benchmark.Finding{Kind: rated, Dimension: benchmark.All, Comment: rating.Comment})
	sample.Findings = append(sample.Findings, rating.faults()...)
}

// faults lists a rating's tags and flagged words as findings.
func (r Rating) faults() []benchmark.Finding {
	var faults []benchmark.Finding
	for _, tag := range r.Tags {
		faults = append(faults, benchmark.Finding{Kind: tagged, Dimension: benchmark.All, Text: tag, Comment: r.Comment})
	}
	for _, word := range r.Words {
		faults = append(faults, benchmark.Finding{Kind: flagged, Dimension: benchmark.All, Text: word, Comment: r.Comment})
	}
	return faults
}

// bestOf is the top of a scale: its low end where lower is better.
func bestOf(dimension benchmark.Dimension) float64 {
	if direction(dimension) == method.Lower {
		return dimension.Range()[0]
	}
	return dimension.Range()[1]
}

func direction(dimension benchmark.Dimension) method.Direction {
	return cmp.Or(method.Direction(dimension.Better), method.Higher)
}

func hasTag(rating Rating, tag string) bool {
	return slices.ContainsFunc(rating.Tags, func(given string) bool { return text.Fold(given) == tag })
}
