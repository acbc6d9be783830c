package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func countriesPage(r *request) (reply, error) {
	search := r.link.Get(route.Search)
	if code, err := geo.Lookup(search); err == nil {
		return reply{redirect: r.link.To(route.CountryPath(code), route.Benchmark).String()}, nil
	}
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	real, madeUp := map[string]int{}, map[string]int{}
	for _, b := range boards {
		counts := real
		if b.Demo() {
			counts = madeUp
		}
		for _, country := range b.Table(b.DefaultQuery(), board.NoIntervals).Countries() {
			counts[country.Code]++
		}
	}
	var listings []components.CountryListing
	for _, code := range geo.Search(search) {
		listings = append(listings, components.CountryListing{Code: code, Real: real[code], MadeUp: madeUp[code]})
	}
	return r.page(components.CountriesPage(search, listings))
}

// countrySpan gives a country's table on each board that has it, and each row's figure over all countries.
func (r *request) countrySpan() (code string, span view.Span, err error) {
	if code, err = geo.Lookup(r.params["country"]); err != nil {
		return "", span, benchmark.Errorf(benchmark.NotFound, "%v", err)
	}
	boards, err := r.spannedBoards()
	if err != nil {
		return "", span, err
	}
	var excerpts []view.Excerpt
	for _, b := range boards {
		if b.ShownCountry(code) == nil {
			continue
		}
		excerpt := view.ExcerptOf(b.Table(b.DefaultQuery().InCountry(code), board.WideIntervals), r.pages)
		excerpt.Rows = slices.DeleteFunc(excerpt.Rows, func(row *board.Row) bool { return !row.All.Exists })
		excerpt.Everywhere = b.Table(b.DefaultQuery(), board.NoIntervals)
		excerpts = append(excerpts, excerpt)
	}
	if len(excerpts) == 0 && r.namesRevision() {
		return "", span, benchmark.Errorf(benchmark.NotFound,
			"%s has no prompts or figures for %s", revisionName(boards[0]), geo.NameInSentence(code))
	}
	span, err = r.spanOf(route.CountryPath(code), excerpts)
	return code, span, err
}

func countryPage(r *request) (reply, error) {
	code, span, err := r.countrySpan()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.CountryPage(code, span))
}
