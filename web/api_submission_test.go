package web_test

import (
	"net/http"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestOnlyItsKeyMakesARequestARetry(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		send := func(key string) *webtest.Response {
			return site.Upload(t, http.Header{"Idempotency-Key": {key}}, dinnerResults, "benchmark", dinners, "model", alder)
		}
		answers := append(answersAtOnce(4, func(int) *webtest.Response { return send("one key") }), send("one key"))
		first := webtest.Decode[webtest.Submission](answers[0])
		for _, answer := range answers {
			answer.Expect(http.StatusAccepted, first.ID, first.Token)
		}
		site.State(t, first)
		if n := countSubmissions(t, site); n != 1 {
			t.Errorf("one key made %d submissions", n)
		}
		send("").Expect(http.StatusAccepted)
		send("").Expect(http.StatusAccepted)
		if n := countSubmissions(t, site); n != 3 {
			t.Errorf("two more without a key make %d", n)
		}
	})
}
