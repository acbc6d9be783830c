package web_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
	"cultureboard/web/webtest"
)

func answersAtOnce(n int, send func(i int) *webtest.Response) []*webtest.Response {
	answers := make([]*webtest.Response, n)
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { answers[i] = send(i) })
	}
	sending.Wait()
	return answers
}

func countSubmissions(t *testing.T, desk *webtest.FullSite) int {
	t.Helper()
	events, _, err := desk.Store.AuditLog(t.Context(), 0, 1000)
	if err != nil {
		t.Fatal(err)
	}
	return len(slices.DeleteFunc(events, func(event benchmark.AuditEvent) bool { return event.Action != "submitted" }))
}

func TestActingAtOnceHasOneOutcome(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := dinnerDesk(t, database)
		tokens, published := []string{desk.Token, desk.AddMaintainer(t, "warden")}, 0
		for _, acts := range [][]string{{"/approve", "/approve"}, {"/approve", "/reject"}, {"/reject", "/approve"}} {
			sub := desk.Scored(t, dinners, alder, dinnerResults)
			for _, click := range answersAtOnce(6, func(int) *webtest.Response {
				return desk.Post(t, sub.API()+"/request-review", webtest.Bearer(sub.Token))
			}) {
				click.Expect(http.StatusOK, "in_review")
			}
			answers := answersAtOnce(2, func(i int) *webtest.Response {
				return desk.Post(t, sub.API()+acts[i], webtest.Bearer(tokens[i]), "reason", "Made up")
			})
			winner := max(0, slices.IndexFunc(answers, func(r *webtest.Response) bool { return r.Status == http.StatusOK }))
			answers[winner].Expect(http.StatusOK)
			answers[1-winner].Expect(http.StatusConflict)
			want := "rejected"
			if acts[winner] == "/approve" {
				want, published = "published", published+1
			}
			if status, rows := desk.State(t, sub).Status, desk.Leaderboard(t, dinners, "").Rows; status != want || len(rows) != published {
				t.Errorf("%v: it is %s with %d rows, want %s with %d", acts, status, len(rows), want, published)
			}
		}
	})
}

func TestOnlyItsKeyMakesARequestARetry(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := dinnerDesk(t, database)
		send := func(key string) *webtest.Response {
			return desk.Upload(t, http.Header{"Idempotency-Key": {key}}, dinnerResults, "benchmark", dinners, "model", alder)
		}
		answers := append(answersAtOnce(4, func(int) *webtest.Response { return send("one key") }), send("one key"))
		first := webtest.Decode[webtest.Submission](answers[0])
		for _, answer := range answers {
			answer.Expect(http.StatusAccepted, first.ID, first.Token)
		}
		desk.State(t, first)
		if n := countSubmissions(t, desk); n != 1 {
			t.Errorf("one key made %d submissions", n)
		}
		send("").Expect(http.StatusAccepted)
		send("").Expect(http.StatusAccepted)
		if n := countSubmissions(t, desk); n != 3 {
			t.Errorf("two more without a key make %d", n)
		}
	})
}

func TestARefusedOrDroppedUploadLeavesNothing(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := dinnerDesk(t, database, func(c *webtest.Options) { c.SpoolDir = database.DataDir + "/uploads" })
		contentType, body := webtest.UploadForm(dinnerResults, "benchmark", dinners, "model", alder)
		// The second cut leaves a whole, valid file, and only the form unfinished.
		for i, missing := range []int{300, 20} {
			connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", desk.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			_, _ = fmt.Fprintf(connection, "POST /api/v1/submissions HTTP/1.1\r\nHost: site\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s", contentType, body.Len(), body.Bytes()[:body.Len()-missing])
			_ = connection.Close()
			webtest.Eventually(t, "the request ends", func() bool { return strings.Count(desk.Log.String(), "path=/api/v1/submissions") > i })
		}
		desk.Upload(t, nil, []byte(`{"prompt":"fr-diner","descriptors":{}}`), "benchmark", dinners).Expect(http.StatusUnprocessableEntity, `"model"`, "fr-dinner")
		desk.Upload(t, nil, dinnerResults, "benchmark", "example-descriptor", "model", "a\x00\xff").Expect(http.StatusUnprocessableEntity, dinners)

		embedded := exampleBenchmark(t, "descriptors")
		embedded.ID, embedded.Protocol = "embedded", benchmark.Protocol{Matcher: "embedding", Threshold: 0.5, EmbeddingModel: "made-up"}
		desk.Add(t, benchmark.Bundle{Benchmark: embedded})
		desk.Upload(t, nil, dinnerResults, "benchmark", "embedded", "model", alder).Expect(http.StatusUnprocessableEntity, "no embeddings endpoint", "--embeddings-url")

		for _, pattern := range []string{"uploads/*", "files/*/*"} {
			if left, _ := fs.Glob(os.DirFS(database.DataDir), pattern); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		}
		if n := countSubmissions(t, desk); n != 0 || strings.Contains(desk.Log.String(), "level=ERROR") {
			t.Errorf("%d submissions were made, or an error was logged", n)
		}
	})
}

func TestTheWaysASubmissionEnds(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := dinnerDesk(t, database)
		keeper := webtest.Bearer(desk.Token)
		expect := func(sub webtest.Submission, status string, rows int, says ...string) {
			t.Helper()
			if is, has := desk.State(t, sub).Status, len(desk.Leaderboard(t, dinners, "").Rows); is != status || has != rows {
				t.Errorf("it is %s with %d rows, want %s with %d", is, has, status, rows)
			}
			desk.Get(t, sub.Page()).Expect(http.StatusOK, says...)
		}
		withdrawn := desk.Scored(t, dinners, alder, dinnerResults)
		desk.Post(t, withdrawn.API()+"/approve", keeper).Expect(http.StatusConflict, "in review")
		for _, click := range answersAtOnce(6, func(int) *webtest.Response {
			return desk.Post(t, withdrawn.API()+"/withdraw", webtest.Bearer(withdrawn.Token))
		}) {
			click.Expect(http.StatusOK)
		}
		desk.Post(t, withdrawn.API()+"/request-review", webtest.Bearer(withdrawn.Token)).Expect(http.StatusConflict)
		expect(withdrawn, "withdrawn", 0, "will be deleted on")

		rejected := desk.InReview(t, dinners, alder, dinnerResults)
		desk.Post(t, rejected.API()+"/reject", keeper).Expect(http.StatusUnprocessableEntity, "reason")
		desk.Send(t, rejected.API()+"/reject", keeper, webtest.JSON, strings.NewReader(`{"reason": "Too few prompts"}`)).Expect(http.StatusOK)
		expect(rejected, "rejected", 0, "Too few prompts")

		first := desk.Approve(t, desk.InReview(t, dinners, alder, dinnerResults))
		variant := desk.Approve(t, desk.InReview(t, dinners, alder, dinnerResults, "variant", "detailed"))
		desk.Approve(t, desk.InReview(t, dinners, alder, dinnerResults))
		expect(first, "published", 3)
		last := desk.Approve(t, desk.InReview(t, dinners, "made_up alder", dinnerResults), "supersede", "true")
		expect(first, "superseded", 2, "took its place")
		expect(variant, "published", 2)
		desk.Post(t, last.API()+"/withdraw", webtest.Bearer(last.Token)).Expect(http.StatusConflict)

		cited, retract := desk.Leaderboard(t, dinners, "").Revision, "/api/v1/entries/"+last.Entry+"/retract"
		desk.Post(t, retract, keeper, "reason", "The judge saw the lists").Expect(http.StatusNoContent)
		desk.Post(t, retract, keeper, "reason", "Again").Expect(http.StatusConflict)
		expect(last, "withdrawn", 1, "The judge saw the lists")
		desk.Get(t, "/changes").Expect(http.StatusOK, "The judge saw the lists")

		if err := desk.Web.Submissions.DeleteExpired(t.Context(), time.Now().Add(2*submission.Retention)); err != nil {
			t.Fatal(err)
		}
		expect(last, "withdrawn", 1)
		if rows := desk.Leaderboard(t, dinners, fmt.Sprint("at=", cited)).Rows; len(rows) != 2 {
			t.Errorf("the cited revision has %d rows", len(rows))
		}
		desk.Do(t, http.MethodGet, "/review/log", desk.SignIn(t, "keeper", nil).Header).Expect(http.StatusOK, "Keeper: rejected", "Keeper: approved", "Keeper: retracted")
	})
}

func TestExpiryDeletesOnlyWhatNothingElseUses(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := dinnerDesk(t, database)
		const results = `{"prompt":"fr-dinner","media":"a.png","descriptors":{}}` + "\n" + `{"prompt":"ir-dinner","media":"b.png","descriptors":{}}`
		const shared, own, theirs = 10, 20, 30
		upload := withPictures(t, results, map[string]int{"a.png": shared, "b.png": own})
		forgotten := desk.Scored(t, dinners, alder, upload)
		waiting := desk.InReview(t, dinners, birch, withPictures(t, results, map[string]int{"a.png": shared, "b.png": theirs}))
		isStored := func(content []byte) bool {
			file, err := desk.Publisher.Blobs.Open(t.Context(), fmt.Sprintf("%x", sha256.Sum256(content)))
			return err == nil && file.Close() == nil
		}
		for _, day := range []time.Duration{29, 31} {
			if err := desk.Web.Submissions.DeleteExpired(t.Context(), time.Now().Add(day*24*time.Hour)); err != nil {
				t.Fatal(err)
			}
			kept := day < 30
			if found := desk.Do(t, http.MethodGet, forgotten.Page(), nil).Status == http.StatusOK; found != kept || isStored(greyPicture(t, own)) != kept || isStored(upload) != kept {
				t.Errorf("on day %d, the submission and its own files should be kept: %t", day, kept)
			}
		}
		entry := desk.Approve(t, waiting).Entry
		for _, file := range []string{"/media?prompt=fr-dinner", "/thumbnail?prompt=fr-dinner", "/media?prompt=ir-dinner"} {
			desk.Get(t, "/entries/"+entry+file)
		}
	})
}

func TestTheWebhookIsToldWhatWaitsAndTriedAgain(t *testing.T) {
	t.Parallel()
	var heard webtest.Log
	var outage sync.Once
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		into := io.Writer(&heard)
		outage.Do(func() { into = io.Discard; w.WriteHeader(http.StatusBadGateway) })
		var body json.RawMessage
		_ = json.NewDecoder(r.Body).Decode(&body)
		_, _ = fmt.Fprintf(into, "%s\n", body)
	}))
	t.Cleanup(hook.Close)
	desk := dinnerDesk(t, storetest.SQLite(t), func(c *webtest.Options) { c.WebhookURL, c.BaseURL = hook.URL+"/secret-path", "https://board.invalid" })
	desk.Scored(t, dinners, birch, dinnerResults)
	sub := desk.InReview(t, dinners, alder, dinnerResults)
	desk.Post(t, "/benchmarks/"+dinners+"/correct?about=reference&prompt=fr-dinner", nil, "dimension", "objects", "descriptor", "wine", "reason", "Made up").Expect(http.StatusOK)
	webtest.Eventually(t, "both calls arrive", func() bool { return strings.Count(heard.String(), "\n") >= 2 })
	for event, id := range map[string]string{"submission": sub.ID, "correction": correctionsIn(t, desk, benchmark.Open)[0].ID} {
		page := "https://board.invalid/review/" + event + "s/" + id
		if want := fmt.Sprintf(`{"text":"A %s waits for review on Cultureboard: %s","event":%q,"id":%q,"url":%q}`, event, page, event, id, page); !strings.Contains(heard.String(), want) {
			t.Errorf("heard %s, want %s", heard.String(), want)
		}
	}
	if log := desk.Log.String(); strings.Contains(log, "secret-path") || !strings.Contains(log, "502") {
		t.Errorf("the log should have the failure and not the address:\n%s", log)
	}
}

func TestEachFlagFiresOnItsCaseAndNoneOnAnHonestOne(t *testing.T) {
	t.Parallel()
	desk := webtest.StartFull(t, storetest.SQLite(t))
	b := exampleBenchmark(t, "descriptors")
	b.Protocol.Judge = "Made-up judge"
	desk.Add(t, benchmark.Bundle{Benchmark: b})
	results := func(say func(benchmark.Prompt) map[string][]string) []byte {
		var file strings.Builder
		for _, prompt := range b.Prompts {
			if said := say(prompt); said != nil {
				descriptors, _ := json.Marshal(said)
				fmt.Fprintf(&file, `{"prompt":%q,"descriptors":%s}`+"\n", prompt.ID, descriptors)
			}
		}
		return []byte(file.String())
	}
	invent := func(word string, n int) func(benchmark.Prompt) map[string][]string {
		return func(p benchmark.Prompt) map[string][]string {
			said := []string{p.References["setting"][0]}
			for i := range n - 1 {
				said = append(said, fmt.Sprint(word, " ", p.ID, i))
			}
			return map[string][]string{"setting": said}
		}
	}
	desk.Approve(t, desk.InReview(t, dinners, alder, results(invent("lamp", 6))))
	session := desk.SignIn(t, "keeper", nil)
	for want, say := range map[string]func(benchmark.Prompt) map[string][]string{
		"": invent("vase", 6), "judge": invent("vase", 6), "shared": invent("lamp", 6), "many": invent("vase", 12),
		"few":            func(p benchmark.Prompt) map[string][]string { return map[string][]string{"setting": {"vase " + p.ID}} },
		"copied perfect": func(p benchmark.Prompt) map[string][]string { return p.References },
		"repeated":       func(benchmark.Prompt) map[string][]string { return invent("vase", 6)(b.Prompts[0]) },
		"absent": func(p benchmark.Prompt) map[string][]string {
			if p.Country == "NG" {
				return nil
			}
			return invent("vase", 6)(p)
		},
	} {
		judge := "made-up JUDGE"
		if want == "judge" {
			judge = "Another made-up judge"
		}
		sub := desk.Scored(t, dinners, birch, results(say), "judge", judge)
		var flags []string
		for _, flag := range desk.Do(t, http.MethodGet, "/review/submissions/"+sub.ID, session.Header).Expect(http.StatusOK).Page().Find("[data-flag]").EachIter() {
			flags = append(flags, flag.AttrOr("data-flag", ""))
		}
		if got := strings.Join(flags, " "); got != want {
			t.Errorf("the flags are %q, want %q", got, want)
		}
	}
}

func TestWhatOperatorsAndCrawlersRead(t *testing.T) {
	t.Parallel()
	desk := dinnerDesk(t, storetest.SQLite(t), func(c *webtest.Options) { c.BaseURL = "https://board.invalid" })
	entry := desk.Approve(t, desk.InReview(t, dinners, alder, dinnerResults)).Entry
	desk.InReview(t, dinners, birch, dinnerResults)
	desk.Get(t, "/readyz")
	desk.Get(t, "/robots.txt").Expect(http.StatusOK, "Disallow: /submissions/", "Disallow: /review", "https://board.invalid/sitemap.xml")
	for _, rest := range strings.Split(desk.Get(t, "/sitemap.xml").Expect(http.StatusOK, entry).Text(), "<loc>https://board.invalid")[1:] {
		path, _, _ := strings.Cut(rest, "<")
		if r := desk.Do(t, http.MethodGet, path, nil); r.Status > http.StatusAccepted {
			t.Errorf("the sitemap lists %s, which answers %d", path, r.Status)
		}
	}
	desk.Do(t, http.MethodGet, "/metrics", nil).Expect(http.StatusNotFound)
	metrics := &webtest.Site{Server: httptest.NewServer(desk.Web.Metrics.Handler())}
	defer metrics.Close()
	metrics.Get(t, "/").Expect(http.StatusOK, "cultureboard_submissions_in_review 1", `route="/api/v1/submissions/:submission"`, `outcome="done",task="score"`)
}

func TestARestrictedBenchmarksTemplateHoldsOnlyIDs(t *testing.T) {
	t.Parallel()
	desk, b := webtest.StartFull(t, storetest.SQLite(t)), exampleBenchmark(t, "questions")
	b.Restricted = true
	desk.Add(t, benchmark.Bundle{Benchmark: b})
	for _, format := range []string{"csv", "jsonl"} {
		text := desk.Get(t, "/api/v1/benchmarks/"+b.ID+"/template."+format).Expect(http.StatusOK, "fr-greeting", "gesture").Text()
		if strings.Contains(text, b.Prompts[0].Text) || strings.Contains(text, b.Prompts[0].Questions[0].Text) {
			t.Errorf("the template passes the benchmark on: %s", text)
		}
	}
}
