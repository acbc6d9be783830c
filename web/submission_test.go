package web_test

import (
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
		expect(rejected, "rejected", 0, "Too few prompts")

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
		site.Do(t, http.MethodGet, "/review/log", site.SignIn(t, "keeper", nil).Header).Expect(http.StatusOK, "Keeper: rejected", "Keeper: approved", "Keeper: retracted")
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
