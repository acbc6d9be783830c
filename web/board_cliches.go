package web

import (
	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

var (
	// tourList counts countries, and halfList the rows of each kind where both are shown.
	tourList = view.PageSize{Default: 20, Max: 40}
	halfList = view.PageSize{Default: 20, Max: 100}
)

func (r *request) clichesIndex(b *board.Board) (*cliches.Index, error) {
	if index, ready := r.snapshot.ReadyCliches(b); ready {
		return index, nil
	}
	resume := r.releasePermit()
	defer resume()
	return r.snapshot.Cliches(r.ctx, b)
}

// cliches is the one query behind the page, the JSON and the CSV.
func (r *request) cliches(v *view.View) (*cliches.Index, cliches.List, error) {
	index, err := r.clichesIndex(v.Board)
	if err != nil {
		return nil, cliches.List{}, err
	}
	list, err := index.List(r.ctx, v.ClichesFilter())
	return index, list, err
}

func clichesPage(r *request, v *view.View) (reply, error) {
	index, list, err := r.cliches(v)
	if err != nil {
		return reply{}, err
	}
	facts := components.ClichesFacts{
		List: list, Offered: list.Rows, Countries: list.ByCountry(), Entries: map[*cliches.Row][]cliches.OfEntry{},
	}
	if len(list.Rows) == 0 {
		return r.page(components.ClichesPage(v, facts))
	}
	if facts.Failures, err = r.index(v.Board); err != nil {
		return reply{}, err
	}
	if v.OneCountry() == "" {
		facts.Offered = components.TourRows(list, facts.Failures)
		facts.Entries[facts.Offered[0]] = index.ByEntry(facts.Offered[0], v.ClichesFilter())
		facts.Paging = v.Paging(len(facts.Countries), tourList)
		facts.Countries = view.PageOf(facts.Paging, facts.Countries)
		return r.page(components.ClichesPage(v, facts))
	}
	size := halfList
	if v.ClichesFilter().Kind != "" {
		size = cappedList
	}
	rowsOf := facts.Countries[0].Rows
	facts.Paging = v.Paging(max(len(rowsOf[cliches.Overused]), len(rowsOf[cliches.Underused])), size)
	for _, rows := range rowsOf {
		for _, row := range facts.OnPage(rows) {
			facts.Entries[row] = index.ByEntry(row, v.ClichesFilter())
		}
	}
	return r.page(components.ClichesPage(v, facts))
}

func clichePage(r *request, v *view.View) (reply, error) {
	if v.Link.Get(route.Descriptor) == "" || r.contradiction != "" {
		return reply{redirect: v.ClichesLink().String()}, nil
	}
	index, err := r.clichesIndex(v.Board)
	if err != nil {
		return reply{}, err
	}
	detail, err := index.Detail(r.ctx, v.ClichesFilter(), v.Link.Get(route.Descriptor))
	if err != nil {
		return reply{}, err
	}
	v.Link = v.Link.Respell(route.Descriptor, detail.Text)
	facts := components.ClicheFacts{Detail: detail, Paging: v.Paging(len(detail.Evidence), sampleList)}
	for _, place := range view.PageOf(facts.Paging, detail.Evidence) {
		sample, err := r.snapshot.SampleAt(r.ctx, v.Board.Frame, place)
		if err != nil {
			return reply{}, err
		}
		shown := components.ClicheSample{Sample: sample, Phrases: index.Phrases(detail.Row, sample.Findings), IsListed: place.Listed}
		facts.Shown = append(facts.Shown, shown)
	}
	return r.page(components.ClichePage(v, facts))
}

type clicheRow struct {
	Kind       string  `json:"kind"`
	Country    string  `json:"country"`
	Dimension  string  `json:"dimension"`
	Descriptor string  `json:"descriptor" export:"text"`
	Said       float64 `json:"said"`
	Listed     float64 `json:"listed"`
	Excess     float64 `json:"excess"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Prompts    int     `json:"prompts"`
	// Elsewhere is the difference over all other countries' prompts, and null where there are none.
	Elsewhere *float64 `json:"elsewhere"`
	Firm      bool     `json:"firm"`
	// EntrySaid is the own share of each entry that has samples there, by its id.
	EntrySaid map[string]float64 `json:"entry_said"`
}

func clicheRowOf(row *cliches.Row, entries []cliches.OfEntry) clicheRow {
	said := map[string]float64{}
	for _, own := range entries {
		said[own.Entry.ID] = own.Said
	}
	return clicheRow{
		Kind: string(row.Kind), Country: row.Country.Code, Dimension: row.Dimension, Descriptor: row.Text,
		Said: row.Said, Listed: row.Listed, Excess: row.Excess.Value, Low: row.Excess.Low, High: row.Excess.High,
		Prompts: row.Excess.Prompts, Elsewhere: valueOf(row.Elsewhere), Firm: row.Firm, EntrySaid: said,
	}
}

func clichesTable(r *request, v *view.View) (reply, error) {
	index, list, err := r.cliches(v)
	if err != nil {
		return reply{}, err
	}
	paging := v.Paging(len(list.Rows), r.textList(v.Board))
	rows := view.PageOf(paging, list.Rows)
	document := boardTable(v.Board, paging, lists.Map(rows, func(row *cliches.Row) clicheRow {
		return clicheRowOf(row, index.ByEntry(row, v.ClichesFilter()))
	}))
	document.Caveats = summary.ClicheCaveats(v.Board, list, v.ClichesFilter())
	if standIns := summary.ClicheStandIns(v.Board, rows...); standIns != "" {
		document.addCaveat(standIns)
	}
	return document.reply(r)
}
