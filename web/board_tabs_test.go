package web_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"cultureboard/internal/board"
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
		from := site.Get(t, leaderboard+"?"+field.Name+"="+url.QueryEscape(value)).Page()
		for _, tab := range from.Find("nav.tabs a").EachIter() {
			address := tab.AttrOr("href", "")
			page := site.Get(t, address).Page()
			followed++
			if current := page.Find(`nav.tabs a[aria-current]`).Text(); current != tab.Text() {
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

func chosenIn(page *goquery.Document, control string) string {
	return page.Find(control+" option[selected]").AttrOr("value", "")
}
