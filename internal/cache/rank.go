package cache

import "context"

// Rank says whom a value, or a piece of work, is for. Each rank has room and lines of its own, so none crowds out another.
type Rank int

// The ranks, from the one that matters most.
const (
	// Current is what the site shows today.
	Current Rank = iota
	// Old is what it showed once, and still answers for.
	Old
	// Private is what only one submitter or a maintainer sees.
	Private

	ranks = iota
)

type rankKey struct{}

// WithRank marks what is asked for under the context.
func WithRank(ctx context.Context, rank Rank) context.Context {
	return context.WithValue(ctx, rankKey{}, rank)
}

// RankOf is Current for a context that has no mark.
func RankOf(ctx context.Context) Rank {
	rank, _ := ctx.Value(rankKey{}).(Rank)
	return rank
}
