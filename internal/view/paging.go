package view

import (
	"cmp"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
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

// Last is the number of the last page.
func (p Paging) Last() int { return max(1, (p.Total+p.Limit-1)/p.Limit) }

// MaxLimit is the highest limit that an address may name.
const MaxLimit = 100_000

// PageSize is a list's limit where the address names none, and the one to which a higher limit is lowered.
type PageSize struct {
	Default, Max int
}

// ReadPaging reads an address's page and limit, for a list of some length.
func ReadPaging(link route.Link, total int, size PageSize) (Paging, error) {
	limit, limitErr := readNumber(link, route.Limit, size.Default, MaxLimit)
	page, pageErr := readNumber(link, route.Page, 1, 1<<30)
	return Paging{Total: total, Page: page, Limit: min(limit, size.Max)}, cmp.Or(limitErr, pageErr)
}

// Paging is the page that the view asks for, of a list of some length.
func (v *View) Paging(total int, size PageSize) Paging {
	paging, _ := ReadPaging(v.Link, total, size) // Read has refused a bad page or limit
	return paging
}

func readNumber(link route.Link, param route.Param, fallback, highest int) (int, error) {
	given := link.Get(param)
	if given == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(given)
	if err != nil || number < 1 || number > highest {
		return 0, benchmark.Errorf(benchmark.Invalid, "%s must be a whole number from 1 to %s, not %s",
			param, text.Number(highest), text.Quote(given))
	}
	return number, nil
}
