package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"cultureboard/web/webtest"
)

// stalledReader takes no byte of an answer until it is let go.
type stalledReader struct {
	*httptest.ResponseRecorder
	started, letGo chan struct{}
}

func (r stalledReader) Write(content []byte) (int, error) {
	select {
	case r.started <- struct{}{}:
		<-r.letGo
	case <-r.letGo:
	}
	return len(content), nil
}

func TestSlowReadersHoldUpNoOtherDownloadUntilThereAreVeryMany(t *testing.T) {
	t.Parallel()
	const api = "/api/v1/benchmarks/demo-activities"
	site := webtest.Demo(t)
	rows := site.Leaderboard(t, "demo-activities", "").Rows
	entry := rows[0].Entry
	if err := site.Publisher.Retract(t.Context(), rows[1].Entry, "keeper", "Made up, to have an old revision."); err != nil {
		t.Fatal(err)
	}
	files := list{api + "/archive.zip", api + "/samples.csv", api + "/findings.csv", "/api/v1/entries/" + entry + "/hints.jsonl"}
	from := func(client int, file string) *http.Request {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, site.URL+file, nil)
		request.RemoteAddr = fmt.Sprintf("198.51.100.%d:1234", client)
		return request
	}
	started, letGo := make(chan struct{}), make(chan struct{})
	var sending sync.WaitGroup
	stallEight := func(client int) {
		for _, file := range slices.Repeat(files, 2) {
			sending.Go(func() { site.Web.ServeHTTP(stalledReader{httptest.NewRecorder(), started, letGo}, from(client, file)) })
			<-started
		}
	}
	expect := func(client, status int) {
		t.Helper()
		for _, file := range files {
			answer := httptest.NewRecorder()
			site.Web.ServeHTTP(answer, from(client, file))
			if answer.Code != status || (answer.Header().Get("Retry-After") == "") != (status == http.StatusOK) {
				t.Errorf("client %d gets %d for %s, want %d", client, answer.Code, file, status)
			}
		}
	}

	stallEight(1)
	expect(1, http.StatusTooManyRequests)
	for client := 2; client < 8; client++ {
		stallEight(client)
	}
	expect(9, http.StatusOK)
	stallEight(8)
	expect(9, http.StatusServiceUnavailable)
	site.Get(t, api+"/archive.zip?at=1")
	site.Get(t, api+"/failures.csv")
	close(letGo)
	sending.Wait()
	expect(1, http.StatusOK)
}
