package view

import (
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

// ReadPaging reads an address's page and limit, for a list of some length.
func ReadPaging(link route.Link, total, defaultLimit int) (paging Paging, err error) {
	const maxLimit = 100_000
	paging.Total = total
	if paging.Limit, err = readNumber(link, route.Limit, defaultLimit, maxLimit); err != nil {
		return paging, err
	}
	paging.Page, err = readNumber(link, route.Page, 1, 1<<30)
	return paging, err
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
