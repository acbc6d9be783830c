package lists

import "slices"

// Lowest is the first so many items of a list in sorted order, or all if it has fewer. Most items of a long list cost
// one comparison.
func Lowest[T any](items []T, count int, compare func(a, b T) int) []T {
	if count <= 0 {
		return nil
	}
	var kept []T
	// Once kept has been cut, its item at count − 1 is the one to beat.
	wasCut := false
	for _, item := range items {
		if wasCut && compare(item, kept[count-1]) >= 0 {
			continue
		}
		kept = append(kept, item)
		if len(kept) == 2*count {
			slices.SortFunc(kept, compare)
			kept, wasCut = kept[:count], true
		}
	}
	slices.SortFunc(kept, compare)
	return kept[:min(count, len(kept))]
}
