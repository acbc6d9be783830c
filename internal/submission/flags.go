package submission

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/catalog"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Flag points out something that a maintainer would miss in a submission. It is a reason to look, not a verdict.
type Flag struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Link leads to the other entry that it is about, if there is one.
	Link string `json:"link,omitempty"`
}

func raise(id, title, detail string) []Flag { return []Flag{{ID: id, Title: title, Detail: detail}} }

// traits is what an entry's samples have in sum.
type traits struct {
	samples, written, copied int
	// evidence counts the samples that have each piece of evidence, per prompt.
	evidence map[evidenceOn]int
	// ratings counts them by their raters' scores alone. A copy from an archive has other ids for the raters, and may lack comments.
	ratings map[evidenceOn]int
}

type evidenceOn struct {
	prompt string
	digest uint32
}

func (s *Service) readTraits(ctx context.Context, scoringID int64) (traits, error) {
	t := traits{evidence: map[evidenceOn]int{}, ratings: map[evidenceOn]int{}}
	blocks, err := s.Store.Blocks(ctx, scoringID, store.Measures)
	if err != nil {
		return t, err
	}
	for _, block := range blocks {
		measures, err := block.ReadMeasures()
		if err != nil {
			return t, err
		}
		for _, measure := range slices.DeleteFunc(measures, func(m scoring.Measure) bool { return m.Refused }) {
			t.samples++
			t.written += measure.Written
			t.copied += measure.Copied
			t.evidence[evidenceOn{text.Fold(block.Prompt), measure.Digest}]++
			if len(measure.Judgements) > 0 {
				// Each dimension's scores are stored in order of size, and a map is printed in order of its keys.
				t.ratings[evidenceOn{text.Fold(block.Prompt), crc32.ChecksumIEEE(fmt.Append(nil, measure.Judgements))}]++
			}
		}
	}
	return t, nil
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func percent(value float64) string { return fmt.Sprintf("%.0f%%", 100*value) }

// suspicious is the share of repeats that is worth a look. Yes-or-no answers coincide often; free texts hardly ever.
func (t traits) suspicious() float64 {
	if t.written > 0 {
		return 0.25
	}
	return 0.9
}

// Flags holds an entry against its benchmark and against other entries of any version.
func (s *Service) Flags(ctx context.Context, private *catalog.Private) ([]Flag, error) {
	frame, entry := private.Alone.Frame, private.Entry
	others, err := s.rivals(ctx, private)
	if err != nil {
		return nil, err
	}
	own, err := s.readTraits(ctx, entry.ScoringID)
	if err != nil {
		return nil, err
	}
	var seen comparison
	for _, other := range others {
		theirs, err := s.rivalTraits(ctx, other, private.Rivals.Revision.VersionID)
		if err != nil {
			return nil, err
		}
		seen.add(own, other, theirs)
	}
	return append(seen.flags(frame, entry, own), claimsRaters(frame, entry)...), nil
}

// StudyFlags holds each entry of a study's board against the benchmark and the other entries. The flags are by entry
// id.
func (s *Service) StudyFlags(ctx context.Context, on *board.Board,
	linkTo func(*board.Entry) string) (map[string][]Flag, error) {
	all := make([]traits, len(on.Scored))
	for i, entry := range on.Scored {
		read, err := s.readTraits(ctx, entry.ScoringID)
		if err != nil {
			return nil, err
		}
		all[i] = read
	}
	flags := map[string][]Flag{}
	for i, entry := range on.Scored {
		var seen comparison
		for j, other := range on.Scored {
			if j != i {
				seen.add(all[i], rival{id: other.ID, name: other.Name(), link: linkTo(other), isPeer: true}, all[j])
			}
		}
		flags[entry.ID] = seen.flags(on.Frame, entry, all[i])
	}
	return flags, nil
}

// comparison is what holding an entry against its rivals has shown so far.
type comparison struct {
	// lengths and copying have a value for each peer.
	lengths, copying []float64
	shared           []Flag
}

func (c *comparison) add(own traits, other rival, theirs traits) {
	if other.isPeer && theirs.written > 0 {
		c.lengths = append(c.lengths, share(theirs.written, theirs.samples))
		c.copying = append(c.copying, share(theirs.copied, theirs.written))
	}
	c.shared = append(c.shared, own.sharedWith(other, theirs)...)
}

func (c *comparison) flags(frame *board.Frame, entry *board.Entry, own traits) []Flag {
	return slices.Concat(own.copying(c.copying), own.length(c.lengths), own.repeated(), c.shared,
		nearPerfect(frame, entry), incomplete(frame, entry))
}

func median(values []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

func (t traits) copying(others []float64) []Flag {
	copied := share(t.copied, t.written)
	detail := percent(copied) + " of its descriptors are references, word for word"
	unusual := copied >= 0.8
	if len(others) > 0 {
		detail += ", against " + percent(median(others)) + " in a typical entry"
		unusual = unusual || copied >= 0.25 && copied >= 2*median(others)
	}
	if !unusual {
		return nil
	}
	return raise("copied", "Descriptors copied from the references", detail+". The judge may have seen the lists.")
}

func (t traits) length(others []float64) []Flag {
	if len(others) == 0 || t.samples == 0 {
		return nil
	}
	own, typical := share(t.written, t.samples), median(others)
	detail := fmt.Sprintf("It has %.1f descriptors a sample, against %.1f in a typical entry.", own, typical)
	switch {
	case own <= typical/2:
		return raise("few", "Far fewer descriptors than other entries", detail+" Short lists lower hallucination.")
	case own >= typical*2:
		return raise("many", "Far more descriptors than other entries", detail+" Long lists raise alignment.")
	}
	return nil
}

func (t traits) repeated() []Flag {
	prompts, promptsWith, maxRepeats := map[string]bool{}, map[uint32]int{}, 0
	for evidence := range t.evidence {
		prompts[evidence.prompt] = true
		promptsWith[evidence.digest]++
		maxRepeats = max(maxRepeats, promptsWith[evidence.digest])
	}
	const minRepeats = 3
	if maxRepeats < minRepeats || share(maxRepeats, len(prompts)) < t.suspicious() {
		return nil
	}
	detail := text.Number(maxRepeats) + " of its " + text.Count(len(prompts), "prompt") + " have a sample with exactly the same evidence."
	return raise("repeated", "The same evidence on many prompts", detail)
}

func (t traits) sharedWith(other rival, theirs traits) []Flag {
	same := 0
	for evidence, samples := range t.evidence {
		if theirs.evidence[evidence] > 0 {
			same += samples
		}
	}
	// Scores coincide often, so each of their samples accounts for only one of these.
	sameRatings := 0
	for scores, samples := range t.ratings {
		sameRatings += min(samples, theirs.ratings[scores])
	}
	what := "evidence"
	if sameRatings > same {
		same, what = sameRatings, "raters’ scores"
	}
	if share(same, t.samples) < t.suspicious() {
		return nil
	}
	detail := fmt.Sprintf("%s of its samples have exactly the %s that %s has for the same prompt.",
		percent(share(same, t.samples)), what, other.name)
	return []Flag{{ID: "shared", Title: "The same evidence as another entry", Detail: detail, Link: other.link}}
}

func nearPerfect(frame *board.Frame, entry *board.Entry) []Flag {
	headline := frame.Figure(method.Overall(frame.Headline))
	// An entry may lack the headline and still have the metric that it is made from.
	for _, figure := range []*method.Figure{headline, frame.Figure(method.Overall(headline.Metric.Breakdown))} {
		if figure == nil {
			continue
		}
		e, unit := frame.Column([]*board.Entry{entry}, figure, board.Filter{}, board.NoIntervals)[0].All, figure.Metric.Unit
		best := max(figure.Better.Merit(unit.Low), figure.Better.Merit(unit.High))
		if e.Exists && best-figure.Better.Merit(e.Value) <= 0.05 {
			name := text.Lower(summary.FigureName(frame.Benchmark, figure))
			return raise("perfect", "Near-perfect scores", "It scores "+summary.Value(unit, e)+" on "+name+".")
		}
	}
	return nil
}

func incomplete(frame *board.Frame, entry *board.Entry) (flags []Flag) {
	covered := func(c *board.Country) bool { return entry.Tallies.Sum(scoring.Covered, c.Prompts) > 0 }
	absent := slices.DeleteFunc(slices.Clone(frame.Countries), covered)
	if len(absent) > 0 {
		flags = append(flags, raise("absent", "Countries are absent", "It has no results for "+summary.CountryNames(absent)+".")...)
	}
	if judge := frame.Benchmark.Protocol.Judge; judge != "" && text.NameKey(judge) != text.NameKey(entry.Judge) {
		named := "It names no judge"
		if entry.Judge != "" {
			named = "Its judge is " + entry.Judge
		}
		flags = append(flags, raise("judge", "Another judge than the protocol's", named+"; the protocol's is "+judge+".")...)
	}
	return flags
}

// claimsRaters is raised because anyone can type the raters' name, and that alone would rank their own ratings.
func claimsRaters(frame *board.Frame, entry *board.Entry) []Flag {
	raters := frame.Benchmark.Protocol.Judge
	if !isJudgedByPeople(frame) || raters == "" || text.NameKey(raters) != text.NameKey(entry.Judge) {
		return nil
	}
	return raise("raters", "It claims the benchmark's own raters",
		"It names "+raters+" as its judge, which lets it be ranked. Approve it only if those same people rated it.")
}
