package view

import (
	"cmp"
	"slices"
	"strconv"

	"cultureboard/internal/route"
)

// The suffixes of a table's formats in the API.
const (
	JSON     = ""
	CSV      = ".csv"
	LaTeX    = ".tex"
	Markdown = ".md"
)

// PrivateJSON is the suffix of JSON below a submission's page, where the bare path is the page itself.
const PrivateJSON = ".json"

var (
	// longLists is the pages whose JSON comes a few rows at a time unless it is asked for more.
	longLists = []route.BoardPage{route.Failures, route.Prompts, route.Cliches, route.Comments}
	// sheets is the pages whose tables are also set for a paper.
	sheets = []route.BoardPage{route.Leaderboard, route.Gap, route.Failures, route.Cliches}
)

// HasSheet reports whether the page's table also comes as LaTeX and Markdown.
func (p *Page) HasSheet() bool { return slices.Contains(sheets, p.Path) }

// IsFromSamples reports whether the page shows the samples that its filters keep, or figures of them.
func (p *Page) IsFromSamples() bool { return p.reads(route.Country) }

// TableLink leads to the API's form of a page's table, from its first row whichever page is shown. As JSON and as CSV
// it has all rows.
func (v *View) TableLink(page route.BoardPage, suffix string) string {
	to := v.Link.Without(route.Page, route.Limit)
	if v.Page.pagesEntries() {
		to = to.Without(route.Search)
	}
	if suffix == JSON && slices.Contains(longLists, page) {
		to = Whole(to)
	}
	if page == route.Failures || page == route.Finding {
		to = v.SpellingOutWordings(to)
	}
	to.Path = route.TablePath(v.Board.Benchmark.ID, page) + suffix
	if v.IsOfSubmission() {
		to.Path = v.BoardPath(page) + cmp.Or(suffix, PrivateJSON)
	}
	return to.String()
}

// OnPage is the view that a link to another of the board's pages leads to, for offering that page's downloads.
func (v *View) OnPage(path route.BoardPage) *View {
	there := *v
	there.Page, there.Link = v.page(path), v.PageLink(path)
	return &there
}

// Whole makes a link ask for a list on one page.
func Whole(to route.Link) route.Link { return to.With(route.Limit, strconv.Itoa(MaxLimit)) }

// FileLink leads to something of the whole board in the API.
func (v *View) FileLink(name string) string { return v.fileLink(name).String() }

func (v *View) fileLink(name string, keep ...route.Param) route.Link {
	if v.IsOfSubmission() {
		return v.Link.To(v.Private+name, keep...)
	}
	return v.Link.To(route.API+v.BoardPath(route.Leaderboard)+name, keep...)
}

// OffersSamples reports whether the view's samples and findings can be downloaded.
func (v *View) OffersSamples() bool {
	return v.IsPublic() && !v.Board.Benchmark.Restricted && len(v.Entries()) > 0
}

// SamplesFileLink leads to the file with a row for each of the view's samples.
func (v *View) SamplesFileLink() route.Link {
	to := v.fileLink(route.SamplesFile, route.FilterParams()...)
	if v.Entry != nil {
		to = to.With(route.Entry, v.Entry.ID)
	}
	if v.Prompt != nil {
		to = to.With(route.Prompt, v.Prompt.ID)
	}
	return to
}

// AllFindingsFileLink leads to the file with a row for each of the view's samples and each finding of it.
func (v *View) AllFindingsFileLink() route.Link {
	to := v.SamplesFileLink()
	to.Path = v.fileLink(route.FindingsFile).Path
	return to
}

// FindingsFileLink is AllFindingsFileLink for only the findings that the view lists, and merged as it has them.
func (v *View) FindingsFileLink() route.Link {
	to := v.SpellingOutWordings(v.AllFindingsFileLink())
	keep := []route.Param{route.Kind, route.Against, route.Search, route.Shared}
	if v.Link.Get(route.Descriptor) != "" {
		keep = []route.Param{route.Kind, route.Against, route.Descriptor}
		to = to.Without(route.Staples)
	}
	for _, param := range keep {
		to = to.With(param, v.Link.Get(param))
	}
	return to.With(route.Dimension, v.FindingsFilter().Dimension)
}
