package web_test

import (
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestOtherSitesMayReadAndNothingMore(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	for _, want := range []struct {
		method, path, asks string
		status             int
		allowed            bool
	}{
		{http.MethodGet, "/api/v1/benchmarks", "", http.StatusOK, true},
		{http.MethodHead, "/api/v1/benchmarks/dishes-images/archive.zip", "", http.StatusOK, true},
		{http.MethodGet, "/api/v1/benchmarks/none", "", http.StatusNotFound, true},
		{http.MethodGet, "/api/v1/nothing", "", http.StatusNotFound, true},
		{http.MethodOptions, "/api/v1/benchmarks", http.MethodGet, http.StatusNoContent, true},
		{http.MethodOptions, "/api/v1/submissions", http.MethodPost, http.StatusNoContent, false},
		{http.MethodPost, "/api/v1/submissions", "", http.StatusBadRequest, false},
		{http.MethodGet, "/changes", "", http.StatusOK, false},
	} {
		r := site.Do(t, want.method, want.path, http.Header{"Origin": {"https://example.org"}, "Access-Control-Request-Method": {want.asks}})
		lets := r.Header.Get("Access-Control-Expose-Headers") + r.Header.Get("Access-Control-Allow-Headers")
		if r.Status != want.status || (r.Header.Get("Access-Control-Allow-Origin") == "*") != want.allowed || strings.Contains(lets, "Authorization") ||
			want.allowed != (strings.Contains(lets, "ETag") || lets == "If-None-Match") {
			t.Errorf("%s %s: status %d with %v", want.method, want.path, r.Status, r.Header)
		}
	}
}
