package view

import (
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
)

func (p *Page) isOfCliches() bool { return p.Path == route.Cliches || p.Path == route.Cliche }

// kindIDs lists the values that route.Kind can take.
func (v *View) kindIDs() []string {
	if page := (Page{Path: v.pagePath()}); page.isOfCliches() {
		return lists.Map(cliches.Kinds, func(kind cliches.Kind) string { return string(kind) })
	}
	return v.Board.KindIDs()
}

// ClichesFilter is the view's filters, for the index of clichés. A kind of finding stands for the kind that goes with it.
func (v *View) ClichesFilter() cliches.Filter {
	f := cliches.Filter{Filter: v.Filter, Kind: cliches.Kind(v.Link.Get(route.Kind)), Dimension: v.Link.Get(route.Dimension)}
	if kind, found := cliches.KindOfFinding(v.Board, string(f.Kind)); found {
		f.Kind = kind
	}
	if v.Entry != nil {
		f.Entry = v.Entry.ID
	}
	return f
}

// ClichesLink leads to the clichés under the view's filters.
func (v *View) ClichesLink() route.Link {
	f := v.ClichesFilter()
	return v.PageLink(route.Cliches).With(route.Entry, f.Entry).With(route.Kind, string(f.Kind))
}

// CountryClichesLink leads to those of one country.
func (v *View) CountryClichesLink(country *board.Country) route.Link {
	return v.ClichesLink().WithFilter(v.Filter.InCountry(country.Code)).Without(route.Region)
}

// ClicheLink leads to what stands behind a row, and to its samples.
func (v *View) ClicheLink(row *cliches.Row) route.Link {
	to := v.CountryClichesLink(row.Country)
	to.Path = v.BoardPath(route.Cliche)
	return to.With(route.Kind, string(row.Kind)).With(route.Dimension, row.Dimension).With(route.Descriptor, row.Text)
}

// ClicheFailuresLink leads to the findings that have a row's wording in its country. It is a search, since a wording that
// a list always matches is no finding.
func (v *View) ClicheFailuresLink(row *cliches.Row) route.Link {
	to := v.CountryClichesLink(row.Country).Without(route.Kind)
	to.Path = v.BoardPath(route.Failures)
	return to.With(route.Dimension, row.Dimension).With(route.Search, row.Text).With(route.Wordings, route.MergedWordings)
}
