package web_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/correction"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// atDesk is a site with a maintainer signed in.
type atDesk struct {
	*webtest.FullSite
	t       *testing.T
	session webtest.Session
}

const dinnersDesk = "/review/benchmarks/" + dinners

func signedInAt(t *testing.T, site *webtest.FullSite) atDesk {
	return atDesk{site, t, site.SignIn(t, "keeper", nil)}
}

func (d atDesk) read(path string) *webtest.Response {
	d.t.Helper()
	return d.Do(d.t, http.MethodGet, path, d.session.Header).Expect(http.StatusOK)
}

func (d atDesk) send(path string, fields ...string) *webtest.Response {
	d.t.Helper()
	return d.Action(d.t, d.session, path, fields...)
}

// waiting is the review page of a new submission.
func (d atDesk) waiting(model string) string {
	d.t.Helper()
	return "/review/submissions/" + d.InReview(d.t, dinners, model, dinnerResults).ID
}

// published is the maintainers' page of a new entry.
func (d atDesk) published(model string) string {
	d.t.Helper()
	return "/review/entries/" + d.Approve(d.t, d.InReview(d.t, dinners, model, dinnerResults)).Entry
}

// proposed is the page of a new correction, which adds a descriptor.
func (d atDesk) proposed(descriptor, credit string) string {
	d.t.Helper()
	d.Post(d.t, "/benchmarks/"+dinners+"/correct?about=reference&prompt=fr-dinner", nil,
		"dimension", "objects", "descriptor", descriptor, "reason", "Made up", "credit", credit).Expect(http.StatusOK)
	open := correctionsIn(d.t, d.FullSite, benchmark.Open)
	return "/review/corrections/" + open[len(open)-1].ID
}

func (d atDesk) timesLogged(action string) (times int) {
	d.t.Helper()
	events, _, err := d.Store.AuditLog(d.t.Context(), 0, 1000)
	if err != nil {
		d.t.Fatal(err)
	}
	for _, event := range events {
		if strings.HasPrefix(event.Action, action) {
			times++
		}
	}
	return times
}

// clickOften sends a form three times at once and then again. Each must lead to the same page, and one be logged.
func (d atDesk) clickOften(logged, path string, fields ...string) {
	d.t.Helper()
	before := d.timesLogged(logged)
	fields = append(fields, "csrf", d.session.CSRF)
	click := func(int) *webtest.Response { return d.Post(d.t, path, d.session.Header, fields...) }
	answers := append(answersAtOnce(3, click), click(0))
	for _, answer := range answers {
		if next := answer.Expect(http.StatusSeeOther).Header.Get("Location"); next != answers[0].Header.Get("Location") {
			d.t.Errorf("%s leads to %s and to %s", path, next, answers[0].Header.Get("Location"))
		}
	}
	if times := d.timesLogged(logged) - before; times != 1 {
		d.t.Errorf("%s was logged %d times", path, times)
	}
}

func TestADoubleClickIsNoErrorAndAConflictIs(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		var down atomic.Bool
		site := webtest.StartFull(t, database, func(o *webtest.Options) { o.Tools.Embedder = failingWhile{&down} })
		b := exampleBenchmark(t, "descriptors")
		b.Protocol = benchmark.Protocol{Matcher: "embedding", EmbeddingModel: "made-up"}
		site.Add(t, benchmark.Bundle{Benchmark: b})
		d := signedInAt(t, site)
		conflict := func(path string, fields ...string) {
			t.Helper()
			if page := d.send(path, fields...).Expect(http.StatusConflict).Page(); page.Find(".desk ~ #refusal").Length() != 1 {
				t.Errorf("%s does not say why on the page that it came from", path)
			}
		}

		first, twin, last, rejected := d.waiting(alder), d.waiting(alder), d.waiting(alder), d.waiting(birch)
		d.clickOften("approved", first+"/approve")
		conflict(first+"/reject", "reason", "Made up")
		d.clickOften("approved", twin+"/approve")
		conflict(twin+"/approve", "supersede", "true")
		d.clickOften("approved", last+"/approve", "supersede", "true")
		d.clickOften("rejected", rejected+"/reject", "reason", " Made  up")
		conflict(rejected+"/reject", "reason", "A reason that would be lost")
		conflict(rejected + "/approve")
		site.Post(t, "/api/v1"+strings.TrimPrefix(last, "/review")+"/approve", webtest.Bearer(site.Token)).Expect(http.StatusConflict)

		entry := d.published(cedar)
		d.clickOften("hid", entry+"/sample?prompt=fr-dinner", "part", benchmark.ContentPart, "hidden", "true")
		d.clickOften("retracted", entry+"/retract", "reason", "Made up")
		conflict(entry+"/retract", "reason", "A reason that would be lost")

		accepted, declined := d.proposed("wine", "Made-up Reader"), d.proposed("soup", "")
		d.clickOften("accepted", accepted+"/accept")
		conflict(accepted+"/accept", "leave_credit_off", "true")
		d.clickOften("left the credit off", accepted+"/leave-credit-off")
		d.clickOften("declined", declined+"/decline")
		conflict(declined + "/accept")

		seen := correction.Digest(correctionsIn(t, site, benchmark.Accepted))
		down.Store(true)
		d.clickOften("released", dinnersDesk+"/release", "label", "2", "seen", seen)
		conflict(dinnersDesk+"/release", "label", "3", "seen", seen)
		d.clickOften("cancelled", dinnersDesk+"/cancel", "label", "2")
		down.Store(false)
		d.send(dinnersDesk+"/release", "label", "2", "seen", seen).Expect(http.StatusSeeOther)
		awaitVersion(t, site, dinners, "2")
		d.send(dinnersDesk+"/release", "label", "2", "seen", seen).Expect(http.StatusSeeOther)
		conflict(dinnersDesk+"/cancel", "label", "2")

		d.send("/review/sign-out").Expect(http.StatusSeeOther)
		d.send("/review/sign-out").Expect(http.StatusSeeOther)
	})
}

// expectFault wants a form back with a field as it was typed, and what is wrong with it in its label.
func expectFault(t *testing.T, answer *webtest.Response, field, typed, complaint string) {
	t.Helper()
	wrong := answer.Page().Find(`form [name="` + field + `"][aria-invalid="true"]`)
	if value := wrong.AttrOr("value", wrong.Text()); wrong.Length() != 1 || value != typed {
		t.Errorf("%s: %d fields %s are marked, holding %.40q", answer.Path, wrong.Length(), field, value)
	}
	if beside := wrong.Parent().Find(".fault").Text(); !strings.Contains(beside, complaint) {
		t.Errorf("%s: beside %s stands %q, want %q", answer.Path, field, beside, complaint)
	}
	if answer.Page().Find("#refusal").Length() != 1 || answer.Page().Find("#refusal code, #injected").Length() > 0 {
		t.Errorf("%s: the page opens with %q", answer.Path, answer.Texts("#refusal"))
	}
}

func TestAWrongFieldReturnsItsForm(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	entry, waiting := d.published(alder), d.waiting(birch)
	d.send(d.proposed("wine", "") + "/accept").Expect(http.StatusSeeOther)
	long := `"></textarea><b id="injected">` + strings.Repeat("a", 2000)
	correct := "/benchmarks/" + dinners + "/correct?about=reference&prompt=fr-dinner&dimension=objects&descriptor=bread"
	for _, c := range []struct {
		path, field, typed string
		status             int
		complaint          string
	}{
		{waiting + "/reject", "reason", " ", http.StatusUnprocessableEntity, "“Reason” is required."},
		{waiting + "/reject", "reason", long, http.StatusUnprocessableEntity, "“Reason” is 2,030 characters long"},
		{entry + "/retract", "reason", long, http.StatusUnprocessableEntity, "the limit is 2,000"},
		{dinnersDesk + "/release", "label", "", http.StatusUnprocessableEntity, "“The new version’s label” is required."},
		{dinnersDesk + "/release", "label", "1", http.StatusConflict, "“The new version’s label” is taken"},
		{correct, "same_as", "Bread", http.StatusUnprocessableEntity, "“The same as what?” must be another wording"},
		{correct, "credit", long, http.StatusUnprocessableEntity, "“A name to thank” is 2,030 characters long"},
	} {
		expectFault(t, d.send(c.path, "verdict", "same", c.field, c.typed).Expect(c.status), c.field, c.typed, c.complaint)
	}
	unchosen := d.send(correct, "reason", "Made up").Expect(http.StatusUnprocessableEntity, "“What do you say?” is required.")
	if unchosen.Page().Find("fieldset "+href(t, unchosen, "#refusal a")).Length() != 1 {
		t.Error("the complaint does not lead to its choices")
	}
}

func TestAFormFromAnEarlierSessionComesBackAsTyped(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	d.published(alder)
	waiting := d.waiting(alder)
	for path, kept := range map[string]string{"/reject": `textarea:contains("Made up")`, "/approve": `[name="supersede"][checked]`} {
		back := d.Post(t, waiting+path, d.session.Header, "csrf", "earlier", "reason", "Made up", "supersede", "true")
		page := back.Expect(http.StatusForbidden, "Nothing was done").Page()
		if page.Find(kept).Length() != 1 || page.Find(`[name="csrf"]`).AttrOr("value", "") != d.session.CSRF {
			t.Errorf("%s comes back without %s, or cannot be sent again", path, kept)
		}
	}
	if waiting := d.read(waiting).Texts(".stages [aria-current]"); waiting[0] != "In review" {
		t.Errorf("it is %s", waiting)
	}
}

func TestTheDeskIsAccessible(t *testing.T) {
	t.Parallel()
	v := visitor{t, webtest.OpenBrowser(t)}
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	entry, waiting := d.published(alder), d.waiting(alder)
	d.send(d.proposed("wine", "Made-up Reader") + "/accept").Expect(http.StatusSeeOther)
	v.browser.Load(t, d.URL+waiting)
	v.signIn()
	v.fill("reason", " ")
	v.press("Reject")
	v.sees("“Reason” is required")
	named := d.proposed("soup", "Made-up Reader")
	for _, page := range []string{"/review", "/review/log", "/review/password", waiting, dinnersDesk, entry, named} {
		v.browser.Load(t, d.URL+page)
		v.audit()
	}
}

func TestTheQueueSaysWhetherFailedWorkIsStillTried(t *testing.T) {
	t.Parallel()
	database := storetest.SQLite(t)
	d := signedInAt(t, dinnerSite(t, database))
	if err := d.Store.Transaction(t.Context(), func(tx *store.Store) error {
		return errors.Join(
			tx.Enqueue(t.Context(), store.Task{Name: "unheard-of", Subject: "1"}), tx.Enqueue(t.Context(), store.Task{Name: "unheard-of", Subject: "2"}))
	}); err != nil {
		t.Fatal(err)
	}
	says := func(words string) func() bool {
		return func() bool { return strings.Contains(d.read("/review").Text(), words) }
	}
	webtest.Eventually(t, "the failure is shown", says("is being tried again: unheard-of 1 and unheard-of 2. The cause: this release knows no task"))
	webtest.Eventually(t, "it is shown as given up", func() bool {
		storetest.Exec(t, database, "UPDATE river_job SET max_attempts = attempt + 1 WHERE state <> 'running' AND finalized_at IS NULL")
		return says("is no longer tried: unheard-of 1 and unheard-of 2")()
	})
}

func TestTheQueueShowsAnOutageOnceAndOnlyWhileItLasts(t *testing.T) {
	t.Parallel()
	database := storetest.SQLite(t)
	d := signedInAt(t, dinnerSite(t, database))
	// No worker takes a pending job, so these keep their notes.
	const insert = `INSERT INTO river_job (kind, state, max_attempts, args, metadata) VALUES ('task', 'pending', 5, jsonb(?), jsonb(?))`
	names := []string{store.ImportTask, publish.PurgeTask, publish.PurgeTask, store.ScoreTask}
	for subject, age := range []time.Duration{time.Hour, 90 * time.Second, time.Second, time.Second} {
		task, taskErr := json.Marshal(store.Task{Name: names[subject], Subject: strconv.Itoa(subject)})
		notes, notesErr := json.Marshal(map[string]store.JobNotes{
			"notes": {Outage: "no answer for file " + strconv.Itoa(subject), OutageAt: time.Now().Add(-age)},
		})
		if err := errors.Join(taskErr, notesErr); err != nil {
			t.Fatal(err)
		}
		storetest.Exec(t, database, insert, string(task), string(notes))
	}
	page := d.read("/review").Text()
	const notice = "tried again: deleting the files of a purge and scoring submission 3. The cause: no answer for file 1"
	if !strings.Contains(page, notice) || strings.Count(page, "no answer") != 1 {
		t.Errorf("the desk says: %s", page)
	}
}

func TestTheQueuesHeadingCountsOnlyWhatWaits(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	expect := func(want string) {
		t.Helper()
		if got := d.read("/review").Texts("h1")[0]; got != want {
			t.Errorf("the heading is %q, not %q", got, want)
		}
	}
	expect("Nothing is waiting")
	waiting := d.waiting(alder)
	expect("Waiting: 1 submission")
	d.proposed("wine", "")
	expect("Waiting: 1 submission and 1 correction")
	d.send(waiting + "/approve").Expect(http.StatusSeeOther)
	expect("Waiting: 1 correction")
}

func TestTheQueueNamesACorrectionsBenchmark(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	d.published(alder)
	link := d.proposed("wine", "")
	if lines := d.read("/review").Texts(`li:has(a[href="` + link + `"]) small`); len(lines) != 1 || !strings.HasPrefix(lines[0], "Made-up example") {
		t.Errorf("the queue has %q", lines)
	}
}
