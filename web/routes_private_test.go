package web_test

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/store/storetest"
	"cultureboard/web"
	"cultureboard/web/webtest"
)

// freshField is what a form has anew each time.
var freshField = regexp.MustCompile(`name="(id|idempotency_key)" value="\w+"`)

func isAuthorsForm(route string) bool {
	return strings.HasSuffix(route, "/plan") || strings.HasSuffix(route, "/table")
}

// readersOf says who may read a route; nil is everyone.
func readersOf(route string) []string {
	isOfStudy := strings.Contains(route, "/studies/:submission")
	switch {
	case isOfStudy && isAuthorsForm(route):
		return []string{"submitter"}
	case isOfStudy && !strings.HasPrefix(route, "/api/"):
		return []string{"submitter", "token", "session"}
	case isOfStudy, strings.HasPrefix(route, "/api/v1/submissions/"):
		return []string{"submitter", "token"}
	case strings.HasPrefix(route, "/submissions/"):
		return []string{"submitter", "token", "session"}
	case strings.HasPrefix(route, "/review") && route != "/review/sign-in":
		return []string{"session"}
	}
	return nil
}

// actorsOf says who may post to a route; nil is everyone.
func actorsOf(route string) []string {
	switch {
	case strings.HasSuffix(route, "/request-review"), strings.HasSuffix(route, "/withdraw"), isAuthorsForm(route):
		return []string{"submitter"}
	case slices.Contains([]string{
		"/submit", "/api/v1/submissions", "/studies/new", "/api/v1/studies", "/review/sign-in", "/benchmarks/:benchmark/correct", "/entries/:entry/report",
	}, route):
		return nil
	case strings.HasPrefix(route, "/api/"):
		return []string{"token"}
	}
	return []string{"session"}
}

func TestEveryRouteForEachRole(t *testing.T) {
	t.Parallel()
	const model, finding, contact, reason = "Made-up Hushed", "hushed lantern", "private@example.invalid", "a private reason"
	database := storetest.SQLite(t)
	site := dinnerSite(t, database, func(c *webtest.Options) { c.BaseURL = "https://board.invalid" })
	public := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults, "contact", contact))
	rival := site.Approve(t, site.InReview(t, dinners, birch, dinnerResults))
	routes := site.Web.Handler.(*echo.Echo).Routes()

	var sub webtest.Submission
	var correctionID string
	var study webtest.Study
	address := func(route, entry string) string {
		if strings.Contains(route, "/studies/:submission") {
			path := strings.NewReplacer(":submission", study.ID, ":entry", study.Entries[0].Standing.Entry, "*", "fr-dinner").Replace(route)
			if strings.HasSuffix(route, "/finding") {
				return path + "?descriptor=zqtag"
			}
			return path + "?prompt=fr-dinner"
		}
		path := strings.NewReplacer(":benchmark", dinners, ":entry", entry, ":submission", sub.ID, ":correction", correctionID,
			":model", "made-up-alder", ":country", "FR", ":file", "ratings.csv", "*", "fr-dinner").Replace(route)
		switch last, _, _ := strings.Cut(route[strings.LastIndex(route, "/")+1:], "."); last {
		case "sample", "media", "thumbnail", "report":
			return path + "?prompt=fr-dinner"
		case "finding", "correct":
			return path + "?kind=missing&dimension=objects&descriptor=cheese+board"
		case "compare":
			if strings.Contains(route, ":submission") {
				return path + "?b=" + rival.Entry
			}
			return path + "?a=" + public.Entry + "&b=" + rival.Entry
		}
		return path + "?"
	}
	// publicAnswers reads from a server with nothing cached, so that a cached answer cannot hide a leak.
	publicAnswers := func() map[string]string {
		fresh, answers := &webtest.Site{Server: httptest.NewServer(web.New(withEmptyCaches(site.Web.Config)))}, map[string]string{}
		defer fresh.Close()
		for _, route := range routes {
			if route.Method == http.MethodGet && readersOf(route.Path) == nil {
				r := fresh.Do(t, http.MethodGet, address(route.Path, public.Entry), nil)
				webtest.Eventually(t, "the answer is ready", func() bool {
					r = fresh.Do(t, http.MethodGet, r.Path, nil)
					return r.Status != http.StatusAccepted
				})
				answers[route.Path] = freshField.ReplaceAllString(string(r.Body), "")
			}
		}
		return answers
	}
	before := publicAnswers()
	sub = site.InReview(t, dinners, model, withPictures(t, `{"prompt":"fr-dinner","media":"a.png","descriptors":{"objects":["`+finding+`"]}}`, map[string]int{"a.png": 8}), "contact", contact)
	other := site.Scored(t, dinners, cedar, dinnerResults)
	site.Post(t, address("/benchmarks/:benchmark/correct", ""), nil, "verdict", "wrong", "reason", reason, "prompt", "fr-dinner").Expect(http.StatusOK)
	correctionID = correctionsIn(t, site, benchmark.Open)[0].ID
	study = site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil), "contact", "zqcontact")
	waiting := site.ScoredStudy(t, hushedFiles(t, 4, 8), hushedPlan(t, nil))
	site.Post(t, waiting.API()+"/request-review", webtest.Bearer(waiting.Token)).Expect(http.StatusOK)
	for route, after := range publicAnswers() {
		if after != before[route] {
			t.Errorf("%s has changed, with nothing approved:\n%.300q\n%.300q", route, before[route], after)
		}
	}

	stored, _, err := site.Store.Submission(t.Context(), sub.ID)
	if err != nil {
		t.Fatal(err)
	}
	session := site.SignIn(t, "keeper", nil)
	roles := map[string]http.Header{
		"anonymous": nil, "submitter": webtest.Bearer(sub.Token), "another submitter": webtest.Bearer(other.Token), "session": session.Header, "token": webtest.Bearer(site.Token),
	}
	for _, route := range routes {
		for role, header := range roles {
			if ofStudy := strings.Contains(route.Path, "/studies/"); ofStudy && role == "submitter" {
				header = webtest.Bearer(study.Token)
			} else if ofStudy && role == "another submitter" {
				header = webtest.Bearer(waiting.Token)
			}
			if route.Method == http.MethodPost {
				// To sign out with no session is to do nothing.
				if actors := actorsOf(route.Path); actors != nil && !slices.Contains(actors, role) && route.Path != "/review/sign-out" {
					r := site.Post(t, address(route.Path, public.Entry), header, "csrf", session.CSRF, "reason", "none")
					if !slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, r.Status) {
						t.Errorf("POST %s as %s: status %d", route.Path, role, r.Status)
					}
				}
			}
			if route.Method != http.MethodGet {
				continue
			}
			readers := readersOf(route.Path)
			allowed := slices.Contains(readers, role)
			r := site.Do(t, http.MethodGet, address(route.Path, public.Entry), header)
			// This board is too small for a cliché, and an address that names none leads to their list.
			isLetIn := r.Status == http.StatusOK || r.Status == http.StatusSeeOther && strings.HasSuffix(route.Path, "/cliche")
			// Facets belong to another method, and so do a study's hints: for those, to be told so is to be let in.
			isLetIn = isLetIn || strings.Contains(r.Text(), "repair hints only for entries with descriptors")
			if r.Status >= http.StatusInternalServerError || readers != nil && allowed != isLetIn && !strings.HasSuffix(route.Path, "/facets") {
				t.Errorf("GET %s as %s: status %d: %.300s", route.Path, role, r.Status, r.Text())
			}
			if allowed && !strings.Contains(r.Header.Get("Cache-Control"), "no-store") && !strings.Contains(r.Header.Get("Cache-Control"), "private") {
				t.Errorf("GET %s may be stored by a shared cache", route.Path)
			}
			for _, secret := range []string{model, finding, reason, sub.Token, stored.EntryID, hushedTitle, hushedModel, hushedComment, "zqprompt", "zqcontact", hushedID, study.Token} {
				if !allowed && bytes.Contains(r.Body, []byte(secret)) {
					t.Errorf("GET %s shows %q to %s", route.Path, secret, role)
				}
			}
			if shown := bytes.Contains(r.Body, []byte(contact)); shown != (allowed && route.Path == "/review/submissions/:submission") {
				t.Errorf("GET %s as %s shows the contact: %t", route.Path, role, shown)
			}
			if readers == nil && strings.Contains(route.Path, ":entry") {
				site.Do(t, http.MethodGet, address(route.Path, stored.EntryID), header).Expect(http.StatusNotFound)
				site.Do(t, http.MethodGet, address(route.Path, study.Entries[0].Standing.Entry), header).Expect(http.StatusNotFound)
			}
			if readers == nil && strings.Contains(route.Path, ":benchmark") && role == "session" {
				for _, id := range []string{hushedID, benchmark.HolderOf(study.ID)} {
					site.Do(t, http.MethodGet, strings.Replace(address(route.Path, ""), dinners, id, 1), header).Expect(http.StatusNotFound)
				}
			}
		}
		if route.Method == http.MethodPost && !strings.HasPrefix(route.Path, "/api/") {
			crossSite := http.Header{"Cookie": session.Header["Cookie"], "Sec-Fetch-Site": {"cross-site"}}
			site.Post(t, address(route.Path, public.Entry), crossSite, "csrf", session.CSRF).Expect(http.StatusForbidden, "another site")
			if slices.Contains(actorsOf(route.Path), "session") {
				site.Post(t, address(route.Path, public.Entry), session.Header, "csrf", "wrong").Expect(http.StatusForbidden)
			}
		}
	}
	if state := site.State(t, sub); state.Status != "in_review" || state.Entry != "" {
		t.Errorf("after all those refusals it is %+v", state)
	}
	if state := site.StudyState(t, study); state.Status != "scored" {
		t.Errorf("after all those refusals the study is %+v", state)
	}

	site.Get(t, sub.Page()).Expect(http.StatusOK, model, finding)
	site.Get(t, comparePage(other, sub.Page())).Expect(http.StatusOK, model, finding)
	site.Approve(t, sub)
	site.Get(t, "/benchmarks/"+dinners+"/failures").Expect(http.StatusOK, finding)
	site.Get(t, "/entries/"+stored.EntryID+"/media?prompt=fr-dinner")

	written := site.Log.String()
	err = fs.WalkDir(os.DirFS(database.DataDir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = fs.ReadFile(os.DirFS(database.DataDir), name)
			written += string(content)
		}
		return err
	})
	if err != nil || !strings.Contains(written, contact) || !strings.Contains(written, "path=/review") {
		t.Fatalf("the database and the log were not read: %v", err)
	}
	for what, secret := range map[string]string{"submitter's token": sub.Token, "author's token": study.Token, "maintainer's token": site.Token, "session": session.Secret, "password": webtest.Password} {
		if strings.Contains(written, secret) {
			t.Errorf("the %s is in the database or the log", what)
		}
	}
}

func withEmptyCaches(config web.Config) web.Config {
	config.Catalog = catalog.New(config.Store)
	return config
}
