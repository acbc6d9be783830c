package study

import (
	"context"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// CarryOver fits a plan that was made for some earlier files to those that replace them. The author's choices stay
// wherever they still apply, and new columns are guessed: to leave one of variants or of scales unused would pool what
// belongs apart.
func CarryOver(ctx context.Context, check intake.Check, earlier, files Files, plan Plan,
	limits intake.Limits) (Plan, error) {
	after, err := Survey(ctx, check, files, Plan{}, limits)
	if err != nil {
		return plan, err
	}
	before, err := Survey(ctx, check, earlier, Plan{}, limits)
	if err != nil {
		before = &Outline{Plan: after.Plan} // files that can no longer be read have no columns in common with these
	}
	if before.Benchmark != nil && after.Benchmark != nil {
		plan = plan.withoutWordsOf(before.Benchmark)
	}
	known := before.names()
	switch {
	case before.Plan.Method != after.Plan.Method && plan.Method != after.Plan.Method,
		(before.Benchmark == nil) != (after.Benchmark == nil):
		plan.Method, plan.Columns, plan.Dimensions = "", nil, nil
		return plan, ctx.Err()
	case slices.Equal(known, after.names()):
		return plan, ctx.Err()
	}
	open := plan
	open.Columns, open.Dimensions = maps.Clone(plan.Columns), nil
	maps.DeleteFunc(open.Columns, func(_ Role, header string) bool { return header == "" })
	guessed, err := Survey(ctx, check, files, open, limits)
	if err != nil {
		return plan, err
	}
	return plan.withGuesses(guessed, known), nil
}

// names is those of the columns and scales, folded and in order.
func (o *Outline) names() []string {
	return lists.SortedSet(lists.Map(o.Columns, func(c Column) string { return text.Fold(c.Header) }))
}

// withGuesses gives the plan the uses that are guessed for new columns. A known one that it left unused stays so.
func (p Plan) withGuesses(guessed *Outline, known []string) Plan {
	isKnown := func(header string) bool { return slices.Contains(known, text.Fold(header)) }
	chosen := p.Columns
	p.Columns = guessed.Plan.Columns
	for role, header := range p.Columns {
		if earlier, wasChosen := chosen[role]; wasChosen && earlier == "" && isKnown(header) {
			p.Columns[role] = ""
		}
	}
	isPlanned := func(d Dimension) bool {
		return slices.ContainsFunc(p.Dimensions, func(own Dimension) bool { return text.Fold(own.Header) == text.Fold(d.Header) })
	}
	added := lists.Filter(guessed.Plan.Dimensions, func(d Dimension) bool { return !isKnown(d.Header) && !isPlanned(d) })
	// Survey drops those that the table no longer has, and guesses all where the author had not yet chosen.
	if p.Dimensions != nil {
		p.Dimensions = slices.Concat(p.Dimensions, added)
	}
	return p
}

// withoutWordsOf leaves out what the form only took over from a benchmark file, so that a later file's words count.
func (p Plan) withoutWordsOf(b *benchmark.Benchmark) Plan {
	given := map[*string]string{
		&p.ID: b.ID, &p.Title: b.Title, &p.Summary: b.Summary, &p.URL: b.URL, &p.Citation: b.Citation,
		&p.Licence: b.Licence, &p.Judge: b.Protocol.Judge, &p.JudgedBy: b.Protocol.JudgedBy, &p.ReadsAs: b.ReadsAs,
	}
	for field, words := range given {
		if text.CollapseSpace(*field) == text.CollapseSpace(words) {
			*field = ""
		}
	}
	if slices.Equal(p.Caveats, b.Caveats) {
		p.Caveats = nil
	}
	return p
}
