// Package lists has the few operations on slices that the standard library lacks. None changes the slice that it is given.
package lists

import "slices"

// Map converts each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter lists the items that pass.
func Filter[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}

// Split lists the items that pass, and the others.
func Split[T any](items []T, passes func(T) bool) (passed, others []T) {
	return Filter(items, passes), slices.DeleteFunc(slices.Clone(items), passes)
}

// Find is the first item that passes, or nil.
func Find[T any](items []*T, passes func(*T) bool) *T {
	if at := slices.IndexFunc(items, passes); at >= 0 {
		return items[at]
	}
	return nil
}
