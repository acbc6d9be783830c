package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/route"
)

func countriesPage(r *request) (reply, error) {
	search := r.link.Get(route.Search)
	if code, err := geo.Lookup(search); err == nil {
		return reply{redirect: route.CountryPath(code)}, nil
	}
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	real, madeUp := map[string]int{}, map[string]int{}
	for _, b := range boards {
		counts := map[bool]map[string]int{false: real, true: madeUp}[b.Demo()]
		for _, country := range b.Table(board.Query{Figure: b.DefaultFigure("")}, board.NoIntervals).Countries() {
			counts[country.Code]++
		}
	}
	var listings []components.CountryListing
	for _, code := range geo.Search(search) {
		listings = append(listings, components.CountryListing{Code: code, Real: real[code], MadeUp: madeUp[code]})
	}
	return r.page(components.CountriesPage(search, listings))
}

// countryShowings gives a country's table on each board that has it, and each row's figure over all countries.
func (r *request) countryShowings() (code string, showings []components.Showing, err error) {
	if code, err = geo.Lookup(r.params["country"]); err != nil {
		return "", nil, benchmark.Errorf(benchmark.NotFound, "%v", err)
	}
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return "", nil, err
	}
	for _, b := range boards {
		if !slices.ContainsFunc(b.Shown, func(c *board.Country) bool { return c.Code == code }) {
			continue
		}
		query := board.Query{Figure: b.DefaultFigure("")}
		everywhere := b.Table(query, board.NoIntervals)
		query.Country = code
		t := b.Table(query, board.WideIntervals)
		showings = append(showings, components.Showing{
			Table: t, Everywhere: everywhere, Rows: slices.DeleteFunc(t.Rows(), func(row *board.Row) bool { return !row.All.Exists }),
		})
	}
	return code, showings, nil
}

func countryPage(r *request) (reply, error) {
	code, showings, err := r.countryShowings()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.CountryPage(code, showings))
}
