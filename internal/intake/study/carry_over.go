package study

import (
	"context"
	"maps"
	"slices"

	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// CarryOver fits a plan that was made for some earlier files to those that replace them. With the same columns it stays
// as it is. With others, the author's choices stay wherever they still apply, and the rest is guessed anew: to leave a
// new column of variants or of scales unused would pool what belongs apart.
func CarryOver(
	ctx context.Context, check intake.Check, earlier, files Files, plan Plan, limits intake.Limits,
) (Plan, error) {
	open := plan
	open.Columns, open.Dimensions = maps.Clone(plan.Columns), nil
	maps.DeleteFunc(open.Columns, func(_ Role, header string) bool { return header == "" })
	after, err := Survey(ctx, check, files, open, limits)
	if err != nil {
		return plan, err
	}
	// Earlier files that can no longer be read have no columns in common with these.
	before, err := Survey(ctx, check, earlier, open, limits)
	if err == nil && slices.Equal(before.names(), after.names()) {
		return plan, nil
	}
	kept := lists.Filter(plan.Dimensions, func(d Dimension) bool {
		return slices.Contains(after.names(), text.Fold(d.Header))
	})
	added := lists.Filter(after.Plan.Dimensions, func(guessed Dimension) bool {
		return !slices.ContainsFunc(kept, func(d Dimension) bool {
			return text.Fold(d.Header) == text.Fold(guessed.Header)
		})
	})
	open.Dimensions = slices.Concat(kept, added)
	return open, ctx.Err()
}

// names is those of the columns and scales, folded and in order.
func (o *Outline) names() []string {
	return lists.SortedSet(lists.Map(o.Columns, func(c Column) string { return text.Fold(c.Header) }))
}
