package web

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// failureList is one page of a board's findings.
type failureList struct {
	findings.Listing
	index  *findings.Index
	order  findings.Order
	paging view.Paging
}

// failures is the one query behind the page, the JSON and the CSV.
func (r *request) failures(v *view.View) (list failureList, err error) {
	if list.index, err = r.index(v.Board); err != nil {
		return list, err
	}
	if list.order, err = findings.ParseOrder(v.Link.Get(route.Sort)); err != nil {
		return list, err
	}
	// The total is not known yet, so the page is cut from a list without end.
	list.paging = v.Paging(math.MaxInt32, r.textList(v.Board))
	start, end := list.paging.Bounds()
	list.Listing = list.index.List(v.FindingsFilter(), list.order, start, end)
	if list.Total == 0 && list.Staples.Total > 0 {
		v.HasOnlyStaples = true
		list.Listing = list.index.List(v.FindingsFilter(), list.order, start, end)
	}
	list.paging.Total = list.Total
	return list, nil
}

func failuresPage(r *request, v *view.View) (reply, error) {
	list, err := r.failures(v)
	if err != nil {
		return reply{}, err
	}
	facts := components.FailuresFacts{
		Order: list.order, Listing: list.Listing, Paging: list.paging,
		Counts: list.index.Counts(v.FindingsFilter()), ClickedFigure: v.ClickedFigure(),
	}
	if filter := v.FindingsFilter(); filter.Search != "" && !filter.Shared {
		facts.Comments = list.index.Comments(filter, r.snapshot.Hidden)
	}
	// Where a search finds only comments, the form narrows those.
	if list.paging.Total == 0 && len(facts.Comments) > 0 {
		facts.Counts = list.index.CommentCounts(v.FindingsFilter(), r.snapshot.Hidden)
	}
	if facts.ClickedFigure.Exists {
		facts.BesideNote = v.BesideNote(v.Entry)
	}
	if facts.Cliches, err = r.leadingCliches(v, list.index); err != nil {
		return reply{}, err
	}
	page, err := r.page(components.FailuresPage(v, facts))
	page.partial = facts.Cliches.Pending
	return page, err
}

type failureRow struct {
	Kind       string  `json:"kind"`
	Dimension  string  `json:"dimension"`
	Descriptor string  `json:"descriptor" export:"text"`
	Samples    int     `json:"samples"`
	Rate       float64 `json:"rate"`
	// Chances is the rate's denominator.
	Chances int `json:"chances"`
	Entries int `json:"entries"`
	// The next four are set in the distinctive order.
	LogOdds        *float64 `json:"log_odds,omitempty"`
	ShareHere      *float64 `json:"share_here,omitempty"`
	ShareElsewhere *float64 `json:"share_elsewhere,omitempty"`
	Country        string   `json:"country,omitempty"`
	// These are of the Country alone, and all other counts of the whole board.
	CountrySamples *int     `json:"country_samples,omitempty"`
	CountryChances *int     `json:"country_chances,omitempty"`
	CountryRate    *float64 `json:"country_rate,omitempty"`
	// Wordings counts those that it merges, on the whole board.
	Wordings int  `json:"wordings"`
	Staple   bool `json:"staple"`
	// Against is north, south or others, where the list is of some countries only.
	Against        string   `json:"against,omitempty"`
	AgainstSamples *int     `json:"against_samples,omitempty"`
	AgainstChances *int     `json:"against_chances,omitempty"`
	AgainstRate    *float64 `json:"against_rate,omitempty"`
	// Each entry's own figures are by its id. One that had no chance has no rate.
	EntryRate    map[string]float64 `json:"entry_rate,omitempty"`
	EntrySamples map[string]int     `json:"entry_samples,omitempty"`
	EntryChances map[string]int     `json:"entry_chances,omitempty"`
}

// maxEntryRates bounds a reply, which could otherwise hold each of 300 entries' figures in each of 100,000 rows.
const maxEntryRates = 150_000

func failuresTable(r *request, v *view.View) (reply, error) {
	list, err := r.failures(v)
	if err != nil {
		return reply{}, err
	}
	counted, ofCountries := list.Rows, slices.ContainsFunc(list.Rows, findings.Row.StandsForACountry)
	if ofCountries {
		counted = list.index.OnWholeBoard(list.Rows, v.FindingsFilter().Merged)
	}
	rows, maxWithEntries := make([]failureRow, len(counted)), maxEntryRates/max(len(list.Entries), 1)
	for i, row := range counted {
		rows[i] = failureRowOf(row, list.Against)
		if own := list.Rows[i]; own.StandsForACountry() {
			rows[i].CountrySamples, rows[i].CountryChances, rows[i].CountryRate = new(own.Samples), new(own.Chances), valueOf(own.Rate())
		}
		if len(rows) <= maxWithEntries {
			rows[i].addEntries(row, list.Entries)
		}
	}
	document := boardTable(v.Board, list.paging, rows)
	document.Caveats = summary.FindingCaveats(v.Board, list.Rows...)
	if len(rows) > maxWithEntries {
		document.addCaveat(fmt.Sprintf("Each entry's own figures are left out; ask for pages of up to %d rows to get them.", maxWithEntries))
	}
	return document.reply(r)
}

func failureRowOf(row findings.Row, against *findings.Side) failureRow {
	out := failureRow{
		Kind: row.Kind.ID, Dimension: row.Dimension, Descriptor: row.Text, Samples: row.Samples,
		Rate: row.Rate().Value, Chances: row.Chances, Entries: row.Entries, Wordings: row.Wordings, Staple: row.Staple,
	}
	if contrast := row.Contrast; contrast != nil {
		out.LogOdds, out.ShareHere, out.ShareElsewhere = &contrast.Z, valueOf(contrast.Here), valueOf(contrast.Elsewhere)
		if contrast.Country != nil {
			out.Country = contrast.Country.Code
		}
	}
	if against != nil {
		out.Against, out.AgainstRate = cmp.Or(string(against.Group), "others"), valueOf(row.Against.Rate())
		out.AgainstSamples, out.AgainstChances = new(row.Against.Samples), new(row.Against.Chances)
	}
	return out
}

func (out *failureRow) addEntries(row findings.Row, entries []*board.Entry) {
	out.EntryRate, out.EntrySamples, out.EntryChances = map[string]float64{}, map[string]int{}, map[string]int{}
	for _, entry := range entries {
		out.EntrySamples[entry.ID], out.EntryChances[entry.ID] = 0, 0
	}
	for _, own := range row.ByEntry() {
		id := own.Entry.ID
		out.EntryRate[id], out.EntrySamples[id], out.EntryChances[id] = own.Rate().Value, own.Samples, own.Chances
	}
}
