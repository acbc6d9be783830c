package components

import (
	"strconv"

	"cultureboard/internal/route"
)

// Paging is one page of a long list. Pages count from 1.
type Paging struct {
	Total, Page, Limit int
}

// Bounds is where the page starts and ends in the list.
func (p Paging) Bounds() (start, end int) {
	start = int(min(int64(p.Page-1)*int64(p.Limit), int64(p.Total)))
	return start, min(start+p.Limit, p.Total)
}

// PageOf cuts a list to the page.
func PageOf[T any](p Paging, all []T) []T {
	start, end := p.Bounds()
	return all[start:end]
}

func (p Paging) last() int { return max(1, (p.Total+p.Limit-1)/p.Limit) }

func pageLink(at route.Link, page int) string {
	if page == 1 {
		return at.Without(route.Page).String()
	}
	return at.With(route.Page, strconv.Itoa(page)).String()
}
