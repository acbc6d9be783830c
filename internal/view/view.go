// Package view is a board as one address asks for it: the filters checked against the board, the page of a long list,
// and the links that lead on from there. Pages and the API both start from a View.
package view

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/catalog"
	"cultureboard/internal/preview"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// View is a board as one address asks for it.
type View struct {
	Board *board.Board
	board.Query
	// Entry is the entry that the page is about or is narrowed to, or nil.
	Entry *board.Entry
	// Prompt is the prompt that it is about or is narrowed to, or nil.
	Prompt  *benchmark.Prompt
	Link    route.Link
	History benchmark.History
	// EntryHistory is the revisions that list the Entry. It is set only on a published entry's own pages.
	EntryHistory benchmark.History
	// Departures is the Board's entries that today's board no longer has.
	Departures []catalog.Departure
	// Removals is the entries that were purged from the Board's revision.
	Removals []benchmark.Purge
	// HasHidden is set where any of the Board's samples is hidden.
	HasHidden bool
	// Pages is all of a board's pages. Page is the one asked for, and is nil on others, such as an entry's.
	Pages []*Page
	Page  *Page
	// Private is the path below which a private board's pages stand, and "" on the public site.
	Private string
	// Study is the path of the study whose board this is, where it is one's. Unlike a submission, a study has every
	// page.
	Study string
	// Origin is the site's scheme and host.
	Origin string
	// PreviewHosts is where the site fetches linked pictures from.
	PreviewHosts preview.Hosts
	// Notice says where the page could not show quite what was asked for.
	Notice string

	// HasOnlyStaples is set on a list of failures that would be empty without them.
	HasOnlyStaples bool
	isOfAPI        bool
}

// Page is what tabs, links and forms need to know of one of a board's pages.
type Page struct {
	Path  route.BoardPage
	Title string
	// Section is the name of the tab under which its own stands.
	Section string
	// Tab says on which boards a tab leads to it. Without it, the page has a tab only while it is the one shown.
	Tab func(*board.Board) bool
	// Under is the page whose tab is marked while this one is shown, where it has none of its own.
	Under route.BoardPage
	// Controls is the parameters that its form offers, in order. A link to the page carries the figure and the filters among them.
	Controls []route.Param
	// Reads is the parameters that it heeds besides its Controls, its order and its paging. Its citation keeps no others.
	Reads []route.Param
	// DefaultSort lists the values of route.Sort that name the order which it has anyway.
	DefaultSort []string
	// EntriesPerPage is set on a page with a row or a column for each entry. A longer board is paged and can be searched.
	// Its downloads and its citation are still of all entries.
	EntriesPerPage int
	// Subject is what a citation's title calls it. Without it, the Title stands in.
	Subject string
	// OfToday marks a page that shows today's state whatever revision its address names. It says so, and cannot be cited.
	OfToday bool
	// Resets, which may be nil, lists the Controls that a link to it leaves behind all the same.
	Resets func(*board.Board) []route.Param
	// ComparesCountries marks a page that sets countries against each other. A link to it leaves a single country behind.
	ComparesCountries bool
	// Private marks a page that a submission has too, about itself alone.
	Private bool
}

// OfTodayCaveat is what a Page that is OfToday says where its address names a revision.
const OfTodayCaveat = "This shows the benchmark as it is today, whatever revision the address names."

// Excerpt is one benchmark's part of a page that spans them, such as the home page or a country's.
type Excerpt struct {
	View  *View
	Table *board.Table
	Rows  []*board.Row
	// Everywhere is the same figure over all countries, on a country's page.
	Everywhere *board.Table
}

// ExcerptOf shows all rows of a table of a board. Its links lead to today's pages.
func ExcerptOf(t *board.Table, pages []*Page) Excerpt {
	v := &View{Board: t.Board, Query: t.Query, Link: route.Link{}.WithFilter(t.Filter), Pages: pages}
	return Excerpt{View: v, Table: t, Rows: t.Rows()}
}

// IsPublic is false on the pages of a submission and of a study.
func (v *View) IsPublic() bool { return v.Private == "" }

// IsStudy holds on a study's private pages.
func (v *View) IsStudy() bool { return v.Study != "" }

// IsWhole reports whether the board has all of its entries and pages, as a submission's has not.
func (v *View) IsWhole() bool { return v.IsPublic() || v.IsStudy() }

// IsLatest reports whether the view shows the board as it stands today.
func (v *View) IsLatest() bool { return v.Board.Revision.ID == v.History.Head().ID }

// IsOfToday reports whether the view's figures move when the board changes. Those of a version do; a revision's never.
func (v *View) IsOfToday() bool { return v.Link.Get(route.At) == "" || v.Page != nil && v.Page.OfToday }

// OfEntry is the view narrowed to one entry.
func (v *View) OfEntry(entry *board.Entry) *View {
	narrowed := *v
	narrowed.Entry = entry
	return &narrowed
}

// Entries is the entries with samples that the view is about.
func (v *View) Entries() []*board.Entry {
	return slices.DeleteFunc(slices.Clone(v.Board.Scored), func(entry *board.Entry) bool { return v.Entry != nil && entry != v.Entry })
}

// FindingsFilter is the view's filters, for the index of findings.
func (v *View) FindingsFilter() findings.Filter {
	f := findings.Filter{Filter: v.Filter, Prompt: v.Link.Get(route.Prompt), Kind: v.Link.Get(route.Kind), Search: v.Link.Get(route.Search)}
	f.Shared = v.Link.Get(route.Shared) != ""
	// A correction is about one wording.
	if findings.CanMerge(v.Board) && v.Link.Path != v.BoardPath(route.Correct) {
		wordings, staples := v.wordingsAndStaples()
		f.Merged, f.HideStaples = wordings == route.MergedWordings, staples == route.HideStaples
	}
	if v.Board.FindingsHaveDimensions() {
		f.Dimension = v.Link.Get(route.Dimension)
	}
	if v.Entry != nil {
		f.Entry = v.Entry.ID
	}
	return f
}

// Narrow applies the entry filter and the order to a table. They change no figure and no rank.
func (v *View) Narrow(t *board.Table) error {
	if v.Entry != nil {
		t.Only(v.Entry.ID)
	}
	if !v.isOfAPI && v.sortsByAbsentDimension(t) {
		v.Link = v.Link.Respell(route.Sort, "")
	}
	if by := v.Link.Get(route.Sort); by != "" {
		return t.Sort(by)
	}
	return nil
}

// sortsByAbsentDimension holds where a form has sent its order along to a metric that lacks that column.
func (v *View) sortsByAbsentDimension(t *board.Table) bool {
	key := strings.TrimPrefix(v.Link.Get(route.Sort), "-")
	return slices.Contains(v.Board.Benchmark.DimensionIDs(), key) && !t.SortsBy(key)
}

// ClickedFigure is the figure from which a reader came, where the address names one.
func (v *View) ClickedFigure() board.Estimate {
	if v.Entry == nil || v.Link.Get(route.Metric) == "" || v.Prompt != nil {
		return board.Estimate{}
	}
	return v.Board.Column([]*board.Entry{v.Entry}, v.Figure, v.Filter, board.WideIntervals)[0].All
}

// BesideNote gives, for some entries, the figure without which the view's own would mislead. Mostly there is none.
func (v *View) BesideNote(entries ...*board.Entry) string {
	beside := v.Board.BesideOf(v.Figure)
	if beside == nil || len(entries) == 0 {
		return ""
	}
	figures := make([]string, len(entries))
	for i, result := range v.Board.Column(entries, beside, v.Filter, board.NoIntervals) {
		if v.Prompt != nil {
			at, _ := v.Board.Benchmark.PromptIndex(v.Prompt.ID)
			result.All = v.Board.PromptValue(entries[i], beside, at)
		}
		figures[i] = entries[i].Name() + " " + summary.Value(beside.Metric.Unit, result.All)
	}
	return "A model that shows nothing does best on this, so read it beside " +
		text.Lower(beside.Metric.Title) + ": " + text.Join(figures) + "."
}
