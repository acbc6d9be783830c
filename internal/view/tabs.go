package view

import (
	"slices"

	"cultureboard/internal/route"
)

// Tab is a link in the head of a board's pages.
type Tab struct {
	Title     string
	Link      route.Link
	IsCurrent bool
}

// Tabs gives a tab for each section, which leads to its first page, and one for each page of the section that is shown.
// A section of one page needs no second row, unless the page goes by another name.
func (v *View) Tabs() (sections, pages []Tab) {
	tabbed := slices.DeleteFunc(slices.Clone(v.Pages), func(page *Page) bool { return !v.hasTab(page) })
	var current string
	if at := slices.IndexFunc(tabbed, v.isAt); at >= 0 {
		current = tabbed[at].Section
	}
	for _, page := range tabbed {
		if !slices.ContainsFunc(sections, func(tab Tab) bool { return tab.Title == page.Section }) {
			sections = append(sections, Tab{page.Section, v.PageLink(page.Path), page.Section == current})
		}
		if page.Section == current {
			pages = append(pages, Tab{v.tabTitle(page), v.PageLink(page.Path), v.isAt(page)})
		}
	}
	if len(pages) == 1 && pages[0].Title == current {
		return sections, nil
	}
	return sections, pages
}

// hasTab leaves out the pages that have nothing to show on this board, unless one is the current page.
func (v *View) hasTab(page *Page) bool {
	isUseful := page.Tab != nil && page.Tab(v.Board) && (page.Private || v.IsWhole())
	return isUseful || v.isSubmission(page) || v.comparesInPrivate(page) || page.Title != "" && v.isAt(page)
}

// isSubmission holds for the leaderboard's place among a submission's pages, which the submission itself takes.
func (v *View) isSubmission(page *Page) bool { return page.Path == route.Leaderboard && !v.IsWhole() }

func (v *View) tabTitle(page *Page) string {
	if v.isSubmission(page) {
		return "Submission"
	}
	return page.Title
}

// isAt also holds on a page below the tab's own, such as one prompt's.
func (v *View) isAt(page *Page) bool {
	return v.Page != nil && (page.Path == v.Page.Path || v.Page.Under != "" && page.Path == v.Page.Under)
}
