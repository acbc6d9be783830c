package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestNamesakesAreToldApart(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		d := signedInAt(t, dinnerSite(t, database))
		poor := strings.NewReplacer("bread", "lamp", "rug", "tent", "rice", "mask").Replace(string(dinnerResults))
		for _, results := range []string{string(dinnerResults), poor} {
			sub := d.InReview(t, dinners, alder, []byte(results))
			queued := d.read("/review").Texts(`h2 + .queue li:has(a[href="/review/submissions/` + sub.ID + `"])`)
			entry := d.Approve(t, sub).Entry
			figure := d.Get(t, "/benchmarks/"+dinners).Texts(`table.standings tr:has(a[href^="/entries/` + entry + `"]) td.main .figure`)[0]
			figure = figure[:strings.Index(figure, "%")+1]
			row := `tr:has(a[href="/entries/` + entry + `"]):has(a[href="/review/entries/` + entry + `"])`
			for page, lines := range map[string][]string{
				"queue":   queued,
				"log":     d.read("/review/log").Texts(`.log li:contains("approved"):has(a[href="/review/submissions/` + sub.ID + `"])`),
				"entries": d.read(dinnersDesk).Texts(row),
			} {
				if len(lines) != 1 || figure == "" || !strings.Contains(lines[0], alder) || !strings.Contains(lines[0], figure) {
					t.Errorf("the %s has %q, want one line with %s and %q", page, lines, alder, figure)
				}
			}
		}
		if figures := d.read(dinnersDesk).Texts(".desk-entries td.number"); figures[0] == figures[1] {
			t.Errorf("both have %s", figures[0])
		}
	})
}

func TestTheLogLeadsToEveryKindOfSubject(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	entry, proposed := d.published(alder), d.proposed("wine", "")
	d.send(entry+"/sample?prompt=fr-dinner", "part", "content", "hidden", "true").Expect(http.StatusSeeOther)
	for subject, action := range map[string]string{dinners: "cancelled a version", "aaaaaaaaaaaa": "rejected"} {
		if err := d.Store.Audit(t.Context(), "keeper", action, subject, "2"); err != nil {
			t.Fatal(err)
		}
	}
	if err := d.Store.Audit(t.Context(), "keeper", "showed again a comment", "bbbbbbbbbbbb", "prompt gone, sample 0"); err != nil {
		t.Fatal(err)
	}
	purge := "/review/purge/" + d.Approve(t, d.InReview(t, dinners, birch, dinnerResults)).Entry
	d.send(purge, "reason", "Made up", "confirmed", "true").Expect(http.StatusSeeOther)
	log := d.read("/review/log")
	links := map[string]string{entry: alder, proposed: "“wine”", dinnersDesk: "Made-up example", purge: "What was purged"}
	for link, name := range links {
		if names := log.Texts(`.log a[href="` + link + `"]`); len(names) != 1 || !strings.HasPrefix(names[0], name) {
			t.Errorf("the links to %s are %q, want %s", link, names, name)
		}
		d.read(link)
	}
	hidden := log.Page().Find(`.log li:contains("hid a sample") p a`).AttrOr("href", "/no-link")
	d.read(hidden).Expect(http.StatusOK, "Make it public again")
	d.read(purge).Expect(http.StatusOK, "removed from Made-up example")
	if bare := log.Texts(".log code"); !slices.Contains(bare, "aaaaaaaaaaaa") {
		t.Errorf("what is gone is not among %q", bare)
	}
}

func TestASubmissionThatFailedIsNotToldAsTheSitesFailure(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	sub := site.Scored(t, dinners, alder, dinnerResults)
	if err := site.Store.Audit(t.Context(), benchmark.ActorSite, "failed", sub.ID, "Made up."); err != nil {
		t.Fatal(err)
	}
	site.Get(t, sub.Page()).Expect(http.StatusOK, "The site could not score it. Made up.")
	site.Do(t, http.MethodGet, "/review/log", site.SignIn(t, "keeper", nil).Header).Expect(http.StatusOK, "The site: could not score it")
}
