package web_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/embedding"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
	"cultureboard/web/webtest"
)

func TestTheWaysASubmissionEnds(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		keeper := webtest.Bearer(site.Token)
		expect := func(sub webtest.Submission, status string, rows int, says ...string) {
			t.Helper()
			if is, has := site.State(t, sub).Status, len(site.Leaderboard(t, dinners, "").Rows); is != status || has != rows {
				t.Errorf("it is %s with %d rows, want %s with %d", is, has, status, rows)
			}
			site.Get(t, sub.Page()).Expect(http.StatusOK, says...)
		}
		withdrawn := site.Scored(t, dinners, alder, dinnerResults)
		site.Post(t, withdrawn.API()+"/approve", keeper).Expect(http.StatusConflict, "in review")
		for _, click := range answersAtOnce(6, func(int) *webtest.Response {
			return site.Post(t, withdrawn.API()+"/withdraw", webtest.Bearer(withdrawn.Token))
		}) {
			click.Expect(http.StatusOK)
		}
		site.Post(t, withdrawn.API()+"/request-review", webtest.Bearer(withdrawn.Token)).Expect(http.StatusConflict)
		expect(withdrawn, "withdrawn", 0, "will be deleted on")

		rejected := site.InReview(t, dinners, alder, dinnerResults)
		site.Post(t, rejected.API()+"/reject", keeper).Expect(http.StatusUnprocessableEntity, "reason")
		site.Send(t, rejected.API()+"/reject", keeper, webtest.JSON, strings.NewReader(`{"reason": "Too few prompts"}`)).Expect(http.StatusOK)
		expect(rejected, "rejected", 0, "Too few prompts", "will be deleted on")

		first := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults))
		variant := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults, "variant", "detailed"))
		site.Approve(t, site.InReview(t, dinners, alder, dinnerResults))
		expect(first, "published", 3)
		last := site.Approve(t, site.InReview(t, dinners, "made_up alder", dinnerResults), "supersede", "true")
		expect(first, "superseded", 2, "took its place")
		expect(variant, "published", 2)
		site.Post(t, last.API()+"/withdraw", webtest.Bearer(last.Token)).Expect(http.StatusConflict)

		cited, retract := site.Leaderboard(t, dinners, "").Revision, "/api/v1/entries/"+last.Entry+"/retract"
		site.Post(t, retract, keeper, "reason", "The judge saw the lists").Expect(http.StatusNoContent)
		site.Post(t, retract, keeper, "reason", "Again").Expect(http.StatusConflict)
		expect(last, "withdrawn", 1, "The judge saw the lists")
		site.Get(t, "/changes").Expect(http.StatusOK, "The judge saw the lists")

		if err := site.Web.Submissions.DeleteExpired(t.Context(), time.Now().Add(2*submission.Retention)); err != nil {
			t.Fatal(err)
		}
		expect(last, "withdrawn", 1)
		if rows := site.Leaderboard(t, dinners, fmt.Sprint("at=", cited)).Rows; len(rows) != 2 {
			t.Errorf("the cited revision has %d rows", len(rows))
		}
		site.Do(t, http.MethodGet, "/review/log", site.SignIn(t, "keeper", nil).Header).Expect(http.StatusOK, "Keeper: approved", "Keeper: retracted")
	})
}

func TestExpiryDeletesOnlyWhatNothingElseUses(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		const results = `{"prompt":"fr-dinner","media":"a.png","descriptors":{}}` + "\n" + `{"prompt":"ir-dinner","media":"b.png","descriptors":{}}`
		const shared, own, theirs = 10, 20, 30
		upload := withPictures(t, results, map[string]int{"a.png": shared, "b.png": own})
		forgotten := site.Scored(t, dinners, alder, upload)
		waiting := site.InReview(t, dinners, birch, withPictures(t, results, map[string]int{"a.png": shared, "b.png": theirs}))
		isStored := func(content []byte) bool {
			file, err := site.Publisher.Blobs.Open(t.Context(), fmt.Sprintf("%x", sha256.Sum256(content)))
			return err == nil && file.Close() == nil
		}
		for _, day := range []time.Duration{29, 31} {
			if err := site.Web.Submissions.DeleteExpired(t.Context(), time.Now().Add(day*24*time.Hour)); err != nil {
				t.Fatal(err)
			}
			kept := day < 30
			if found := site.Do(t, http.MethodGet, forgotten.Page(), nil).Status == http.StatusOK; found != kept || isStored(greyPicture(t, own)) != kept || isStored(upload) != kept {
				t.Errorf("on day %d, the submission and its own files should be kept: %t", day, kept)
			}
		}
		entry := site.Approve(t, waiting).Entry
		for _, file := range []string{"/media?prompt=fr-dinner", "/thumbnail?prompt=fr-dinner", "/media?prompt=ir-dinner"} {
			site.Get(t, "/entries/"+entry+file)
		}
	})
}

func TestAFailingEndpointFailsASubmissionWithoutNamingTheHost(t *testing.T) {
	t.Parallel()
	endpoint := openaitest.New(t, openaitest.Options{})
	embedder, err := embedding.New(embedding.Config{URL: endpoint.URL})
	if err != nil {
		t.Fatal(err)
	}
	site := dinnerSite(t, storetest.SQLite(t), func(c *webtest.Options) { c.Tools.Embedder = embedder })
	for id, model := range map[string]string{"served": openaitest.Model, "unserved": "another-made-up-embedder"} {
		b := exampleBenchmark(t, "descriptors")
		b.ID, b.Protocol = id, benchmark.Protocol{Matcher: "embedding", EmbeddingModel: model}
		site.Add(t, benchmark.Bundle{Benchmark: b})
	}
	site.Scored(t, "served", alder, dinnerResults)

	sub := webtest.Decode[webtest.Submission](site.Upload(t, nil, dinnerResults, "benchmark", "unserved", "model", alder).Expect(http.StatusAccepted))
	webtest.Eventually(t, "it fails", func() bool { return site.State(t, sub).Status == string(benchmark.Failed) })
	page := site.Get(t, sub.Page()).Expect(http.StatusOK, "could not be scored", "Nothing is wrong with your file")
	if strings.Contains(page.Text(), strings.TrimSuffix(endpoint.URL, "/v1")) {
		t.Error("the submitter is shown the operator's endpoint")
	}
}

func TestASubmissionSaysWhichBoardItsRankIsOn(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	seeing := func(object string) []byte {
		return bytes.Replace(dinnerResults, []byte("accordion"), []byte(object), 1)
	}
	leader := site.Approve(t, site.InReview(t, dinners, alder, seeing("cheese board")))
	second := site.Approve(t, site.InReview(t, dinners, birch, dinnerResults))
	pending := site.InReview(t, dinners, cedar, dinnerResults)
	unfit := site.Approve(t, site.InReview(t, dinners, "Made-up Unfit", []byte(`{"prompt": "ir-greeting", "descriptors": {}}`)))
	expect := func(sub webtest.Submission, want string, says ...string) {
		t.Helper()
		got := webtest.Decode[struct {
			Standing struct{ Rank int }
			On       struct {
				Version  string
				Revision int
				Current  bool
			} `json:"standing_on"`
		}](site.Do(t, http.MethodGet, sub.API(), webtest.Bearer(sub.Token)).Expect(http.StatusOK))
		if said := fmt.Sprintf("rank %d on %+v", got.Standing.Rank, got.On); said != want {
			t.Errorf("the API gives %s, want %s", said, want)
		}
		page := site.Get(t, sub.Page()).Expect(http.StatusOK, says...).Text()
		if !got.On.Current && (strings.Contains(page, "It ranks") || strings.Contains(page, "It would rank")) {
			t.Errorf("an old rank passes for today's: %.600s", page)
		}
	}
	expect(leader, "rank 1 on {Version:1 Revision:4 Current:true}", "It ranks 1 of 2")
	expect(pending, "rank 2 on {Version:1 Revision:4 Current:true}", "It would rank 2 of 3")

	// The new version turns the order round, and renames the one prompt that the last entry has.
	next := exampleBenchmark(t, "descriptors")
	next.Version, next.Prompts[0].References["objects"], next.Prompts[2].ID = "2", []string{"bread", "accordion"}, "ir-visit"
	next.Protocol.MinCoverage = new(0.5)
	site.Add(t, benchmark.Bundle{Benchmark: next})
	expect(leader, "rank 2 on {Version:2 Revision:5 Current:true}", "It ranks 2 of 2", "on today’s version, 2")
	expect(unfit, "rank 0 on {Version:2 Revision:5 Current:true}", "None of its prompts is in this version")
	expect(pending, "rank 2 on {Version:1 Revision:4 Current:false}", "On the earlier version 1, it would have ranked 2 of 3", "if it is approved")
	session := site.SignIn(t, "keeper", nil)
	site.Do(t, http.MethodGet, "/review/submissions/"+pending.ID, session.Header).Expect(http.StatusOK, "it would have ranked")
	site.Do(t, http.MethodGet, "/review/submissions/"+unfit.ID, session.Header).Expect(http.StatusOK, "None of its prompts")
	for _, sub := range []webtest.Submission{leader, unfit, pending} {
		for _, tab := range tabsBelow(t, site.Site, sub.Page()) {
			address := tab.AttrOr("href", "")
			isOld := sub.ID == pending.ID && address != sub.Page()
			saysOld := strings.Contains(site.Get(t, address).Text(), "These figures are on version 1. Today’s board is on version 2.")
			if saysOld != isOld {
				t.Errorf("%s says that it is on an earlier version: %t, want %t", address, saysOld, isOld)
			}
		}
	}

	site.Post(t, "/api/v1/entries/"+leader.Entry+"/retract", webtest.Bearer(site.Token), "reason", "Made up").Expect(http.StatusNoContent)
	expect(leader, "rank 2 on {Version:2 Revision:5 Current:false}", "Before it left the board, it ranked 2 of 2")
	site.Approve(t, site.InReview(t, dinners, birch, bytes.Replace(seeing("drum"), []byte("ir-greeting"), []byte("ir-visit"), 1)), "supersede", "true")
	expect(second, "rank 1 on {Version:2 Revision:7 Current:false}", "Before it left the board, it ranked 1 of 1", "revision 7")
	expect(site.Approve(t, pending), "rank 1 on {Version:2 Revision:9 Current:true}", "It ranks 1 of 2")
}
