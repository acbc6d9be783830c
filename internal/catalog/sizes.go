package catalog

import (
	"cultureboard/internal/board"
	"cultureboard/internal/cache"
	"cultureboard/internal/method/scoring"
)

// DefaultCacheBytes is room for a board of 200,000 samples, or for thirty of 2,000.
const DefaultCacheBytes = 400 << 20

// The shares of the cache, in percent.
const (
	currentShare, oldShare, privateShare = 74, 10, 4
	currentRepliesShare, oldRepliesShare = 6, 2
	currentTermsShare, otherTermsShare   = 3, 1
)

func newBudget(cacheBytes int) *cache.Budget {
	percent := cacheBytes / 100
	return cache.NewBudget(currentShare*percent, oldShare*percent, privateShare*percent)
}

// newTermsBudget is small, and apart from the rest: terms are quick to read again, and a crawler would fill any room with them.
func newTermsBudget(cacheBytes int) *cache.Budget {
	percent := cacheBytes / 100
	return cache.NewBudget(currentTermsShare*percent, otherTermsShare*percent)
}

// NewReplyBudget is the part of the cache that the catalog leaves for the replies that are made from it.
func (c *Catalog) NewReplyBudget() *cache.Budget {
	percent := c.cacheBytes / 100
	return cache.NewBudget(currentRepliesShare*percent, oldRepliesShare*percent)
}

// overhead is added to what may be empty, so that there cannot be any number of them.
const overhead = 512

func entrySize(entry *board.Entry) int {
	const perEntry, perValue, perRater, perScore = 16 << 10, 8, 32, 200
	size := perEntry + perValue*len(entry.Tallies)*len(entry.Tallies[scoring.Covered]) + perScore*len(entry.Scores)
	for _, raters := range entry.Raters {
		size += perRater * len(raters)
	}
	return size
}

func termsSize(terms scoring.Terms) int {
	const perTerm = 16
	size := overhead
	for _, term := range terms {
		size += perTerm + len(term)
	}
	return size
}

func ratersSize(numbers map[string]int) int {
	const perRater = 64
	return overhead + perRater*len(numbers)
}

func movedSize(entries board.MovedEntries) int {
	size := overhead
	for _, moved := range entries {
		size += moved.Size()
	}
	return size
}

func departuresSize(departures []Departure) int {
	size := overhead
	for _, departure := range departures {
		size += entrySize(departure.Entry)
	}
	return size
}
