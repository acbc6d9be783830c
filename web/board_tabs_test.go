package web_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"cultureboard/internal/board"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// This follows the tabs and the forms, so it also covers a page or a filter that is declared later.
func TestATabCarriesTheFiltersThatItsPageOffersAndNoOthers(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	const leaderboard = "/benchmarks/demo-activities"
	followed := 0
	for _, field := range board.Filters {
		control := `form.filters select[name="` + field.Name + `"]`
		value, offered := site.Get(t, leaderboard).Page().Find(control + " option").Eq(1).Attr("value")
		if !offered {
			continue // this board's prompts have no value for it, or it is a list of boxes
		}
		for _, tab := range tabsBelow(t, site, leaderboard+"?"+field.Name+"="+url.QueryEscape(value)) {
			address := tab.AttrOr("href", "")
			page := site.Get(t, address).Page()
			followed++
			if current := page.Find(`nav.tabs a[aria-current="page"]`).Text(); current != tab.Text() {
				t.Errorf("%s marks the tab %q, want %q", address, current, tab.Text())
			}
			// The Countries page starts by showing both groups.
			wanted := page.Find(control).Length() > 0 && (tab.Text() != "Countries" || field.Name != "group")
			if carried := strings.Contains(address, field.Name+"="); carried != wanted {
				t.Errorf("%s: carries %s is %t, want %t", address, field.Name, carried, wanted)
			} else if carried && chosenIn(page, control) != value {
				t.Errorf("%s: the form has %s %q, want %q", address, field.Name, chosenIn(page, control), value)
			}
		}
	}
	if followed == 0 {
		t.Error("no tab was followed")
	}
}

// tabsBelow gives the tab of each page that a reader reaches from an address, opening each section in turn.
func tabsBelow(t *testing.T, site *webtest.Site, address string) (tabs []*goquery.Selection) {
	t.Helper()
	for _, section := range site.Get(t, address).Page().Find("nav.tabs:not(.pages) a").EachIter() {
		pages := site.Get(t, section.AttrOr("href", "")).Page().Find("nav.tabs.pages a")
		if pages.Length() == 0 {
			pages = section
		}
		for _, tab := range pages.EachIter() {
			tabs = append(tabs, tab)
		}
	}
	return tabs
}

func TestTabsComeInSectionsWithOnlyTheOpenOnesPages(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	const board = "/benchmarks/demo-activities"
	for path, want := range map[string]struct{ section, page, pages string }{
		board:               {"Results", "Leaderboard", "Leaderboard Countries Metrics Compare"},
		board + "/gap":      {"Gap", "Gap", "Gap Robustness"},
		board + "/failures": {"What goes wrong", "Failures", "Gallery Clichés Failures Prompts"},
		board + "/versions": {"Method", "Versions", "Method Validity Versions"},
	} {
		page := site.Get(t, path)
		expectTexts(t, page, ".tabs:not(.pages) a", "Results", "Gap", "What goes wrong", "Method")
		expectTexts(t, page, ".tabs.pages a", strings.Fields(want.pages)...)
		expectTexts(t, page, `.tabs [aria-current="true"]`, want.section)
		expectTexts(t, page, `.tabs [aria-current="page"]`, want.page)
	}
}

func TestASubmissionsTabsKeepItsTokenAndLeaveOutThePublicPages(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	sub := site.Scored(t, dinners, alder, dinnerResults)
	page := site.Get(t, sub.Page())
	expectTexts(t, page, ".tabs:not(.pages) a", "Results", "Gap", "What goes wrong")
	expectTexts(t, page, ".tabs.pages a", "Submission", "Countries", "Metrics", "Compare")
	for _, tab := range tabsBelow(t, site.Site, sub.Page()) {
		expectTexts(t, site.Get(t, tab.AttrOr("href", "")), `.tabs [aria-current="page"]`, tab.Text())
	}
}

func chosenIn(page *goquery.Document, control string) string {
	return page.Find(control+" option[selected]").AttrOr("value", "")
}
