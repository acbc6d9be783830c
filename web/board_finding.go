package web

import (
	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func findingPage(r *request, v *view.View) (reply, error) {
	index, err := r.index(v.Board)
	if err != nil {
		return reply{}, err
	}
	if v.Link.Get(route.Descriptor) == "" {
		return reply{redirect: v.PageLink(route.Failures).String()}, nil
	}
	finding, err := v.FindFinding(index)
	if err != nil {
		return reply{}, err
	}
	const maxSimilar = 12
	spread := index.Spread(finding, v.FindingsFilter())
	facts := components.FindingFacts{
		Finding: finding, Spread: spread, Similar: index.Similar(finding, maxSimilar), Paging: v.Paging(spread.Samples, sampleList),
	}
	if merged, err := index.FindMerged(finding.Kind.ID, finding.Dimension, finding.Text); err == nil {
		facts.MergedWordings = merged.Wordings
	}
	start, end := facts.Paging.Bounds()
	if facts.Samples, err = r.snapshot.SamplesWith(r.ctx, v.Board.Frame, finding, spread.Occurrences, start, end); err != nil {
		return reply{}, err
	}
	return r.page(components.FindingPage(v, facts))
}

// spreadRow is how often a finding occurs in one part of the board.
type spreadRow struct {
	Kind       string `json:"kind"`
	Dimension  string `json:"dimension"`
	Descriptor string `json:"descriptor" export:"text"`
	// By says what Part is: all, an entry, a group or a country. A merged finding also has a row for each wording,
	// which is in Descriptor, out of the same chances.
	By      string  `json:"by"`
	Part    string  `json:"part"`
	Name    string  `json:"name"`
	Samples int     `json:"samples"`
	Chances int     `json:"chances"`
	Rate    float64 `json:"rate"`
}

func findingTable(r *request, v *view.View) (reply, error) {
	index, err := r.index(v.Board)
	if err != nil {
		return reply{}, err
	}
	if v.Link.Get(route.Descriptor) == "" {
		return reply{}, benchmark.Errorf(benchmark.Invalid, "name the finding with ?descriptor=; the failures route lists them all")
	}
	finding, err := v.FindFinding(index)
	if err != nil {
		return reply{}, err
	}
	spread := index.Spread(finding, v.FindingsFilter())
	var rows []spreadRow
	add := func(by, part, name string, f findings.Frequency) {
		if f.Chances > 0 {
			rows = append(rows, spreadRow{
				finding.Kind.ID, finding.Dimension, finding.Text, by, part, name, f.Samples, f.Chances, f.Rate().Value,
			})
		}
	}
	if v.IsSubset() {
		add(benchmark.All, v.Scope(), v.Whom(), spread.Frequency)
	} else {
		add(benchmark.All, benchmark.All, "All", spread.Frequency)
	}
	for _, entry := range v.Board.Scored {
		add("entry", entry.ID, entry.Name(), spread.Entries[entry.ID])
	}
	for _, group := range []benchmark.Group{benchmark.North, benchmark.South} {
		add("group", v.InGroup(group).Scope(), v.InGroup(group).Whom(), spread.Groups[group])
	}
	for _, country := range v.Board.Countries {
		add("country", country.Code, country.Name, spread.Countries[country.Code])
	}
	for _, wording := range spread.Wordings {
		add("wording", "", "", findings.Frequency{Samples: wording.Samples, Chances: spread.Chances})
		rows[len(rows)-1].Descriptor = wording.Text
	}
	document := wholeTable(v, rows)
	document.Caveats = summary.FindingCaveats(v.Board, findings.Row{Finding: finding})
	return document.reply(r)
}
