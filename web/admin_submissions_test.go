package web_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestActingAtOnceHasOneOutcome(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		tokens, published := []string{site.Token, site.AddMaintainer(t, "warden")}, 0
		for _, actions := range [][]string{{"/approve", "/approve"}, {"/approve", "/reject"}, {"/reject", "/approve"}} {
			sub := site.Scored(t, dinners, alder, dinnerResults)
			for _, click := range answersAtOnce(6, func(int) *webtest.Response {
				return site.Post(t, sub.API()+"/request-review", webtest.Bearer(sub.Token))
			}) {
				click.Expect(http.StatusOK, "in_review")
			}
			answers := answersAtOnce(2, func(i int) *webtest.Response {
				return site.Post(t, sub.API()+actions[i], webtest.Bearer(tokens[i]), "reason", "Made up")
			})
			winner := max(0, slices.IndexFunc(answers, func(r *webtest.Response) bool { return r.Status == http.StatusOK }))
			answers[winner].Expect(http.StatusOK)
			answers[1-winner].Expect(http.StatusConflict)
			want := "rejected"
			if actions[winner] == "/approve" {
				want, published = "published", published+1
			}
			if status, rows := site.State(t, sub).Status, site.Leaderboard(t, dinners, "").Rows; status != want || len(rows) != published {
				t.Errorf("%v: it is %s with %d rows, want %s with %d", actions, status, len(rows), want, published)
			}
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
	site := dinnerSite(t, storetest.SQLite(t), func(c *webtest.Options) { c.WebhookURL, c.BaseURL = hook.URL+"/secret-path", "https://board.invalid" })
	site.Scored(t, dinners, birch, dinnerResults)
	sub := site.InReview(t, dinners, alder, dinnerResults)
	site.Post(t, "/benchmarks/"+dinners+"/correct?about=reference&prompt=fr-dinner", nil, "dimension", "objects", "descriptor", "wine", "reason", "Made up").Expect(http.StatusOK)
	webtest.Eventually(t, "both calls arrive", func() bool { return strings.Count(heard.String(), "\n") >= 2 })
	for event, id := range map[string]string{"submission": sub.ID, "correction": correctionsIn(t, site, benchmark.Open)[0].ID} {
		page := "https://board.invalid/review/" + event + "s/" + id
		if want := fmt.Sprintf(`{"text":"A %s waits for review on Cultureboard: %s","event":%q,"id":%q,"url":%q}`, event, page, event, id, page); !strings.Contains(heard.String(), want) {
			t.Errorf("heard %s, want %s", heard.String(), want)
		}
	}
	if log := site.Log.String(); strings.Contains(log, "secret-path") || !strings.Contains(log, "502") {
		t.Errorf("the log should have the failure and not the address:\n%s", log)
	}
}

func TestEachFlagFiresOnItsCaseAndNoneOnAnHonestOne(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	b := exampleBenchmark(t, "descriptors")
	b.Protocol.Judge = "Made-up judge"
	site.Add(t, benchmark.Bundle{Benchmark: b})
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
	site.Approve(t, site.InReview(t, dinners, alder, results(invent("lamp", 6))))
	session := site.SignIn(t, "keeper", nil)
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
		sub := site.Scored(t, dinners, birch, results(say), "judge", judge)
		var flags []string
		for _, flag := range site.Do(t, http.MethodGet, "/review/submissions/"+sub.ID, session.Header).Expect(http.StatusOK).Page().Find("[data-flag]").EachIter() {
			flags = append(flags, flag.AttrOr("data-flag", ""))
		}
		if got := strings.Join(flags, " "); got != want {
			t.Errorf("the flags are %q, want %q", got, want)
		}
	}
}
