package web_test

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/examples"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
	"cultureboard/web/webtest"
)

func leaderOf(t *testing.T, s webtest.Study) (model string, value float64) {
	t.Helper()
	if len(s.Entries) != 2 || s.Entries[0].Standing.Value == nil {
		t.Fatalf("want two entries with figures: %+v", s)
	}
	return s.Entries[0].Standing.Model, *s.Entries[0].Standing.Value
}

func TestAStudyIsReplacedRejectedMendedAndApproved(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := webtest.StartFull(t, database)
		s := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil), "contact", contact)
		own, session := webtest.Bearer(s.Token), site.SignIn(t, "keeper", nil)
		if model, value := leaderOf(t, s); model != hushedModel || value != 0.5 {
			t.Errorf("%s leads with %v", model, value)
		}

		site.SendFiles(t, s.API()+"/table", own, hushedFiles(t, 9, 8), "plan", hushedPlan(t, nil)).Expect(http.StatusUnprocessableEntity, "score")
		site.SendFiles(t, s.API()+"/table", own, hushedFiles(t, 5, 9)).Expect(http.StatusOK, `"status":"draft"`, hushedTitle)
		site.Get(t, s.Page("")).Expect(http.StatusOK, "still the board that was last built", hushedModel)
		site.Post(t, s.API()+"/request-review", own).Expect(http.StatusConflict, "draft")
		guessed := site.Do(t, http.MethodGet, s.API()+"/plan", own).Expect(http.StatusOK, "zqcaveat")
		site.Send(t, s.API()+"/plan", own, webtest.JSON, strings.NewReader(`{"dimension": []}`)).Expect(http.StatusBadRequest, "unknown field")
		site.Send(t, s.API()+"/plan", own, webtest.JSON, strings.NewReader(guessed.Text())).Expect(http.StatusOK)
		if _, value := leaderOf(t, site.StudyState(t, s)); value != 1 {
			t.Errorf("after the new table the leader has %v", value)
		}
		// The zip, its picture and that one's thumbnail.
		webtest.Eventually(t, "the first table and its picture are deleted", func() bool { return countBlobs(storedFiles(t, database)) == 3 })

		site.Post(t, s.API()+"/request-review", own).Expect(http.StatusOK)
		site.SendFiles(t, s.API()+"/table", own, hushedFiles(t, 2, 8)).Expect(http.StatusConflict, "in review")
		site.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusOK, "Waiting: 1 submission", hushedTitle, "A study")
		review := "/review/submissions/" + s.ID
		site.Do(t, http.MethodGet, review, session.Header).Expect(http.StatusOK, "Near-perfect scores", contact, "Not stated", "zqcaveat")
		firstSeen := formOf(site.Do(t, http.MethodGet, review, session.Header), `form[action$="approve"]`).Get("build")
		site.Action(t, session, review+"/reject", "reason", "Name the licence").Expect(http.StatusSeeOther)
		site.Get(t, s.Page("")).Expect(http.StatusOK, "was not accepted", "Name the licence", "Change its columns")

		licensed := hushedPlan(t, func(p *study.Plan) { p.Licence = "CC0" })
		site.Send(t, s.API()+"/plan", own, webtest.JSON, strings.NewReader(licensed)).Expect(http.StatusOK)
		s = site.StudyState(t, s)
		private := site.Get(t, s.Page("/board")).Texts("main table")
		site.Post(t, s.API()+"/request-review", own).Expect(http.StatusOK)
		site.Action(t, session, review+"/approve", "build", firstSeen).Expect(http.StatusConflict, "changed since you looked", "CC0")
		for _, answer := range answersAtOnce(3, func(int) *webtest.Response { return site.Action(t, session, review+"/approve") }) {
			answer.Expect(http.StatusSeeOther)
		}

		public := site.Get(t, "/benchmarks/"+hushedID).Expect(http.StatusOK, "Contributed", "zqcaveat")
		if got := public.Texts("main table"); len(got) == 0 || strings.ReplaceAll(got[0], " Details", "") != private[0] {
			t.Errorf("the public table is %q, and the private one was %q", got, private)
		}
		site.Get(t, "/api/v1/benchmarks/"+hushedID).Expect(http.StatusOK, `"contributed":true`, `"licence":"CC0"`)
		site.Get(t, "/api/v1/entries/"+s.Entries[0].Standing.Entry).Expect(http.StatusOK, `"benchmark":"`+hushedID+`"`)
		site.Get(t, "/entries/"+s.Entries[0].Standing.Entry+"/media?prompt=fr-dinner")
		site.Get(t, "/changes").Expect(http.StatusOK, "contributed as a study", hushedModel)
		site.Get(t, s.Page("")).Expect(http.StatusOK, "Your benchmark is public")
		if to := site.Do(t, http.MethodGet, s.Page("/board/gap")+"&country=FR", nil).Header.Get("Location"); to != "/benchmarks/"+hushedID+"/gap?country=FR" {
			t.Errorf("its private page now leads to %q", to)
		}
		site.Do(t, http.MethodGet, "/review/log", session.Header).Expect(http.StatusOK, "uploaded a study", "replaced the table", "approved", hushedTitle)
		site.Approve(t, site.InReview(t, hushedID, alder, []byte(`{"prompt":"fr-dinner","ratings":[{"scores":{"score":2}}]}`)))
		if used, err := site.Store.Unpublished(t.Context(), ""); err != nil || used.Site != 0 {
			t.Errorf("%d bytes still count as unpublished: %v", used.Site, err)
		}
	})
}

func TestEveryLinkOfAStudysBoardWorksAndKeepsItPrivate(t *testing.T) {
	t.Parallel()
	// A public benchmark with a country of the study's, so that the links to countries' pages lead somewhere.
	site := dinnerSite(t, storetest.SQLite(t))
	pagesOf := map[string]list{
		"ratings": {"comments"}, "questions": {"failures", "finding"}, "descriptors": {"failures", "finding"}, "facets": {"facets"},
	}
	for method, special := range pagesOf {
		s := webtest.Decode[webtest.Study](site.SendFiles(t, "/api/v1/studies", nil, exampleFiles(method)).Expect(http.StatusAccepted))
		form := formOf(site.Get(t, s.Page("/plan")), "main form")
		form.Set("id", "made-up-"+method)
		form.Set("title", "Made up")
		postForm(t, site, s.Page("/plan"), form).Expect(http.StatusSeeOther)
		site.StudyState(t, s)

		reached := map[string]bool{}
		isOwn := func(r *webtest.Response) bool { return strings.HasPrefix(r.Path, "/studies/"+s.ID) }
		for _, r := range site.Follow(t, s.Page(""), isOwn) {
			path, _, _ := strings.Cut(r.Path, "?")
			reached[path[strings.LastIndex(path, "/")+1:]] = true
			if r.Status >= http.StatusBadRequest || !isOwn(r) && strings.Contains(r.Path, s.Token) {
				t.Errorf("%s: %s has status %d, or gives the token away", method, r.Path, r.Status)
			}
			for _, fault := range (webtest.Visit{Response: r}).Faults() {
				t.Errorf("%s: %s: %s", method, r.Path, fault)
			}
		}
		for _, page := range append(special, "board", "countries", "gap", "metrics", "prompts", "compare", "method", "validity", "sample") {
			if !reached[page] {
				t.Errorf("%s: no link leads to %s", method, page)
			}
		}
		site.Get(t, s.Page("/board/robustness"))
	}
}

func TestAStudyTakesNoOtherBenchmarksID(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		for _, id := range (list{dinners, "dishes-text", "demo-activities"}) {
			plan := hushedPlan(t, func(p *study.Plan) { p.ID = id })
			site.SendFiles(t, "/api/v1/studies", nil, hushedFiles(t, 3, 8), "plan", plan).Expect(http.StatusUnprocessableEntity, "is another benchmark's")
		}
		if tables := holding("study:", dumpOf(t, site.Store)); len(tables) > 0 || countBlobs(storedFiles(t, database)) > 0 {
			t.Errorf("a refused study left files, or rows in %q", tables)
		}

		// A private study holds no id, so both are taken, and only the first is approved.
		first, second := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil)), site.ScoredStudy(t, hushedFiles(t, 5, 8), hushedPlan(t, nil))
		site.PublishStudy(t, first)
		site.Post(t, second.API()+"/request-review", webtest.Bearer(second.Token)).Expect(http.StatusOK)
		site.Post(t, second.API()+"/approve", webtest.Bearer(site.Token)).Expect(http.StatusConflict, "has taken the id")
		site.Do(t, http.MethodGet, "/review/submissions/"+second.ID, site.SignIn(t, "keeper", nil).Header).Expect(http.StatusOK, "has taken the id")
		state := site.StudyState(t, second)
		if _, value := leaderOf(t, state); state.Status != "in_review" || value != 1 || *site.Leaderboard(t, hushedID, "").Rows[0].Value != 0.5 {
			t.Errorf("the two have been mixed up: %+v", state)
		}
	})
}

func TestAStudyHasASubmissionsLimitsAndExpiry(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database, func(o *webtest.Options) {
			o.SubmissionsPerHour, o.UploadBytes, o.Quota = 3, 100<<10, submission.Quota{PerAddress: 90 << 10, Site: 1 << 30}
		})
		send := func(header http.Header, files webtest.Files) *webtest.Response {
			return site.SendFiles(t, "/api/v1/studies", header, files)
		}
		half := []byte("country,prompt\n" + strings.Repeat("France,a prompt\n", 55<<10/16))
		send(nil, webtest.Files{"references": half}).Expect(http.StatusUnprocessableEntity, "table")
		send(nil, webtest.Files{"refrences": half}).Expect(http.StatusBadRequest, "Unknown field", "references")
		send(nil, webtest.Files{"table": half, "references": half}).Expect(http.StatusRequestEntityTooLarge)

		key, ids := http.Header{"Idempotency-Key": {"a made-up key"}}, map[string]bool{}
		var draft webtest.Study
		for _, answer := range answersAtOnce(2, func(int) *webtest.Response { return send(key, hushedFiles(t, 2, 8)) }) {
			draft = webtest.Decode[webtest.Study](answer.Expect(http.StatusAccepted))
			ids[draft.ID+draft.Token] = true
		}
		if len(ids) != 1 {
			t.Errorf("one request made the studies %v", ids)
		}
		site.SendFiles(t, draft.API()+"/table", webtest.Bearer(draft.Token), webtest.Files{"table": half}).Expect(http.StatusOK)
		send(nil, webtest.Files{"table": half}).Expect(http.StatusTooManyRequests, "quota")
		scored := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil))
		site.Upload(t, nil, dinnerResults, "benchmark", dinners, "model", alder).Expect(http.StatusTooManyRequests)
		site.Send(t, scored.API()+"/plan", webtest.Bearer(scored.Token), webtest.JSON, strings.NewReader(hushedPlan(t, nil))).Expect(http.StatusTooManyRequests)

		if err := site.Web.Submissions.DeleteExpired(t.Context(), time.Now().Add(submission.Retention+time.Hour)); err != nil {
			t.Fatal(err)
		}
		site.Do(t, http.MethodGet, scored.Page("/board"), nil).Expect(http.StatusNotFound)
		tables := dumpOf(t, site.Store)
		if left := append(holding("study:", tables), holding("Zq", tables)...); len(left) > 0 || countBlobs(storedFiles(t, database)) > 0 {
			t.Errorf("expired studies left files, or rows in %q", left)
		}
	})
}

func TestAPurgedStudyLeavesNoWordsAndNoFiles(t *testing.T) {
	t.Parallel()
	for _, state := range (list{"draft", "scored", "published"}) {
		t.Run(state, func(t *testing.T) {
			t.Parallel()
			storetest.Both(t, func(t *testing.T, database store.Config) {
				site := webtest.StartFull(t, database)
				site.Add(t, trees(t, alder))
				s, session := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil), "contact", "zqcontact"), site.SignIn(t, "keeper", nil)
				others := func() (pages list) {
					for _, path := range (list{"/benchmarks/trees", "/entries/{trees}", "/api/v1/benchmarks/trees/leaderboard"}) {
						pages = append(pages, site.Get(t, path).Text())
					}
					return pages
				}
				before := others()
				switch state {
				case "draft":
					site.SendFiles(t, s.API()+"/table", webtest.Bearer(s.Token), hushedFiles(t, 4, 9)).Expect(http.StatusOK)
					site.Post(t, "/api/v1/entries/"+s.Entries[0].Standing.Entry+"/purge", webtest.Bearer(site.Token), "reason", purgeReason).
						Expect(http.StatusConflict, "purge the study")
				case "published":
					site.PublishStudy(t, s)
					site.InReview(t, hushedID, "Made-up Zqlater", []byte(`{"prompt":"fr-dinner","ratings":[{"scores":{"score":2}}]}`))
					site.Get(t, "/").Expect(http.StatusOK, hushedTitle)
				}
				form := "/review/purge/" + s.ID
				site.Do(t, http.MethodGet, form, session.Header).Expect(http.StatusOK, hushedTitle)
				site.Action(t, session, form, "reason", purgeReason, "confirmed", "true").Expect(http.StatusSeeOther)
				awaitPurge(t, site, session, s.ID)

				tables, files := dumpOf(t, site.Store), storedFiles(t, database)
				for _, word := range (list{"Zq", "zqc", "zqp", "zqr", "zqt"}) {
					if places := append(holding(word, tables), holding(word, files)...); len(places) > 0 {
						t.Errorf("%q is still in %q", word, places)
					}
				}
				if left := countBlobs(files); left > 0 || strings.Contains(tables["samples"], "dinner") {
					t.Errorf("%d files are left, and the samples %s", left, tables["samples"])
				}
				if after := others(); !slices.Equal(after, before) {
					t.Errorf("another benchmark's pages have changed: %.300q", after)
				}
				site.Do(t, http.MethodGet, "/review/log", session.Header).Expect(http.StatusOK, "purged a study")
				if home := site.Get(t, "/").Text(); strings.Contains(home, "Zq") {
					t.Errorf("the home page says %s", home)
				}
				status := http.StatusNotFound
				if state == "published" {
					status = http.StatusGone
					site.Do(t, http.MethodGet, "/benchmarks/"+hushedID+"/gap", nil).Expect(status, "removed this benchmark", purgeReason)
					site.SendFiles(t, "/api/v1/studies", nil, hushedFiles(t, 3, 8), "plan", hushedPlan(t, nil)).Expect(http.StatusUnprocessableEntity)
					sameID := webtest.Files{"file": bytes.Replace(examples.For("descriptors").Benchmark, []byte(dinners), []byte(hushedID), 1)}
					site.SendFiles(t, "/review/add-benchmark", session.Header, sameID, "csrf", session.CSRF).Expect(http.StatusConflict, "purge")
				}
				site.Do(t, http.MethodGet, s.Page(""), nil).Expect(status)
			})
		})
	}
}

func TestPurgingOneEntryOfAStudyDeletesTheTableThatHeldIt(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := webtest.StartFull(t, database)
		s := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil))
		site.PublishStudy(t, s)
		entry := s.Entries[0].Standing.Entry
		site.Post(t, "/api/v1/entries/"+entry+"/purge", webtest.Bearer(site.Token), "reason", purgeReason).Expect(http.StatusNoContent)
		awaitPurge(t, site, site.SignIn(t, "keeper", nil), entry)
		tables, files := dumpOf(t, site.Store), storedFiles(t, database)
		// The other entry keeps the picture and its thumbnail.
		if places := append(holding("Zqmodel", tables), holding("Zqmodel", files)...); len(places) > 0 || countBlobs(files) != 2 {
			t.Errorf("its name is in %q, and there are %d files", places, countBlobs(files))
		}
		if models := site.Leaderboard(t, hushedID, "").Models(); !slices.Equal(models, list{"Made-up Zqother"}) {
			t.Errorf("the board has %q", models)
		}
		site.Get(t, s.Page("")).Expect(http.StatusOK, "Your benchmark is public")
	})
}

func TestAStudyScoredByAnOlderFormulaIsScoredAgainWhenItIsApproved(t *testing.T) {
	t.Parallel()
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database)
	s := webtest.Decode[webtest.Study](site.SendFiles(t, "/api/v1/studies", nil, exampleFiles("descriptors")))
	form := formOf(site.Get(t, s.Page("/plan")), "main form")
	form.Set("id", hushedID)
	form.Set("title", hushedTitle)
	postForm(t, site, s.Page("/plan"), form).Expect(http.StatusSeeOther)
	site.StudyState(t, s)
	storetest.ShiftFormulas(t, database, -1)
	site.PublishStudy(t, s)
	if on := defaultBoard(t, site, hushedID); on.Revision.Formula != on.Formula || len(on.Scored) < 2 {
		t.Errorf("its %d entries are scored by formula %d, and today's is %d", len(on.Scored), on.Revision.Formula, on.Formula)
	}
}

func TestAStudysTextStaysText(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	rows := []list{{"model", "country", "prompt", "category", markup, "comment", "tags", hostileNames[1]}}
	for i, name := range hostileNames {
		for _, country := range (list{"France", markup + "?"}) {
			rows = append(rows, list{name, country, markup, markup, list{"2", "4"}[i%2], markup, markup, markup})
		}
	}
	plan := hushedPlan(t, func(p *study.Plan) {
		p.Title, p.Summary, p.Licence, p.Judge, p.Citation, p.Caveats = markup, markup, markup, markup, markup, list{markup}
		p.Dimensions[0].Header, p.Countries = markup, map[string]string{markup + "?": "Nigeria"}
	})
	s := site.ScoredStudy(t, webtest.Files{"table": csvOf(t, rows...)}, plan, "contact", markup)
	pages := site.Follow(t, s.Page(""), func(r *webtest.Response) bool { return strings.HasPrefix(r.Path, "/studies/"+s.ID) })
	site.Post(t, s.API()+"/request-review", webtest.Bearer(s.Token)).Expect(http.StatusOK)
	session := site.SignIn(t, "keeper", nil)
	for _, path := range (list{"", "/log", "/submissions/" + s.ID, "/purge/" + s.ID}) {
		pages = append(pages, site.Do(t, http.MethodGet, "/review"+path, session.Header).Expect(http.StatusOK, "injected"))
	}
	for _, page := range pages {
		if page.Status >= http.StatusBadRequest || page.Type() == webtest.HTML && page.Page().Find("#injected, [onclick]").Length() > 0 {
			t.Errorf("%s has status %d, or has taken the study's text for markup", page.Path, page.Status)
		}
	}
	if len(pages) < 30 {
		t.Errorf("only %d pages were read", len(pages))
	}
	script := hushedPlan(t, func(p *study.Plan) { p.URL = "javascript:alert(1)" })
	site.SendFiles(t, "/api/v1/studies", nil, hushedFiles(t, 3, 8), "plan", script).Expect(http.StatusUnprocessableEntity, "url")
}

func postForm(t *testing.T, site *webtest.FullSite, path string, form url.Values) *webtest.Response {
	t.Helper()
	return site.Send(t, path, nil, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func TestAContributedBoardSaysWhoJudgedIt(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	for method, judgedBy := range map[string]string{"ratings": "model", "questions": "people"} {
		s := webtest.Decode[webtest.Study](site.SendFiles(t, "/api/v1/studies", nil, exampleFiles(method)))
		form := formOf(site.Get(t, s.Page("/plan")), "main form")
		for name, value := range map[string]string{"id": method, "title": "Made up", "judge": "Made-up Judge", "judged_by": judgedBy} {
			form.Set(name, value)
		}
		postForm(t, site, s.Page("/plan"), form).Expect(http.StatusSeeOther)
		site.PublishStudy(t, site.StudyState(t, s))
	}
	site.Check(t,
		scenario{Path: "/benchmarks/ratings", Says: list{"What the judge model gave"}, Omits: list{"people"}},
		scenario{Path: "/benchmarks/ratings/method", Says: list{"A judge model rates"}, Omits: list{"People rate"}},
		scenario{Path: "/submit?benchmark=ratings", Says: list{"Have the judge model rate", "--judge 'Made-up Judge'"}, Omits: list{"human raters"}},
		scenario{Path: "/submit?benchmark=questions", Says: list{"Have people judge", "but not ranked"}, Omits: list{"--judge-model"}},
		scenario{Path: "/", Says: list{"Contributed"}},
		scenario{Path: "/countries/FR", Says: list{"Contributed"}},
		scenario{Path: "/models/made-up-alder", Says: list{"Contributed"}},
	)
}

func TestAStudyCanBeReadWhileItsBoardIsReplaced(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	s := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil))
	var readers sync.WaitGroup
	reading, stop := context.WithCancel(t.Context())
	for range 4 {
		readers.Go(func() {
			sub, _, err := site.Store.Submission(t.Context(), s.ID)
			for err == nil && reading.Err() == nil {
				// With nothing cached, each read takes several queries, between which the entries can go.
				_, err = catalog.New(site.Store).StudyBoard(t.Context(), sub)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	defer readers.Wait()
	defer stop()
	for range 8 {
		site.Send(t, s.API()+"/plan", webtest.Bearer(s.Token), webtest.JSON, strings.NewReader(hushedPlan(t, nil))).Expect(http.StatusOK)
		site.StudyState(t, s)
	}
}
