package web

import (
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/export"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// selection says which part of a board a download holds, so that it can be read far from the address that gave it.
type selection struct {
	// Filters holds the parameters that were heeded, in the board's own spelling.
	Filters map[route.Param]string `json:"filters,omitzero"`
	// Models names the entries, by their ids.
	Models map[string]string `json:"models,omitzero"`
	query  string
}

// selectionOf takes a link that has only the parameters which were heeded.
func selectionOf(link route.Link, entries []*board.Entry) selection {
	link = link.Without(route.Version, route.At, route.Page, route.Limit, route.Token)
	link.Path = ""
	s := selection{Filters: map[route.Param]string{}, Models: map[string]string{}, query: strings.TrimPrefix(link.String(), "?")}
	for _, param := range link.Set() {
		s.Filters[param] = link.Get(param)
	}
	for _, entry := range entries {
		s.Models[entry.ID] = entry.Name()
	}
	return s
}

// pageSelection is that of a page's table. It spells out the figure, if the table has one, even where that is the default.
func pageSelection(v *view.View, metric, dimension string) selection {
	if v.Page.OfToday {
		return selectionOf(route.Link{}, nil)
	}
	link := v.PermanentLink()
	if metric != "" {
		link = link.With(route.Metric, metric).With(route.Dimension, dimension)
	}
	named := lists.Filter(v.Board.Entries(), func(entry *board.Entry) bool {
		return entry.ID == link.Get(route.Entry) || entry.ID == link.Get(route.A) || entry.ID == link.Get(route.B)
	})
	switch {
	case len(named) > 0:
		return selectionOf(link, named)
	case metric != "" && v.Page.Path != route.Prompts, v.Page.Path == route.Metrics, v.Page.Path == route.Facets:
		return selectionOf(link, v.Board.Listed())
	}
	// A paper's figures have no samples, so they are in no table of prompts or findings.
	return selectionOf(link, v.Board.Scored)
}

func (s selection) source(from provenance) export.Source {
	return export.Source{
		Notice: from.Notice, Benchmark: from.Benchmark, Version: from.Version, Revision: from.Revision, Filters: s.query, Models: s.Models,
	}
}
