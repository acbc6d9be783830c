package view

import (
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

// Span is a country's or a model's page: today's figures on every benchmark, or one benchmark's at a cited revision.
type Span struct {
	Excerpts []Excerpt
	// Link is its address, with the benchmark and the revision if it is pinned.
	Link route.Link
	// Caveat, which may be "", says why the revision that the address names was not applied.
	Caveat string
	// GoneToday marks a model that no board lists any more, so that it has no page of today.
	GoneToday bool
}

// IsPinned reports whether the Excerpts are one benchmark's at the revision or version that the address names.
func (s Span) IsPinned() bool { return s.Link.IsPinned() }

// Departures lists the entries that it shows, or that count in their ranks, and that have left their board since.
func (s Span) Departures() []catalog.Departure {
	if !s.IsPinned() {
		return nil
	}
	return s.Excerpts[0].View.Departures
}

// TableLink leads to its figures in the API.
func (s Span) TableLink() route.Link {
	return s.Link.To(route.API+s.Link.Path+route.Scores, route.Benchmark)
}
