package blob_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/blob"
)

func TestMistakesInABlobURLAreToldWithoutItsSecret(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }))
	defer server.Close()
	for address, saying := range map[string]string{
		"http://key:hush/hush@HOST/bucket":            "percent-encode",
		"s3://key:1/hush@bucket?endpoint=http://HOST": "percent-encode",
		"ftp://key:hush@HOST/bucket":                  "must be like",
		"http://key:hush@HOST":                        "must name a bucket",
		"http://HOST/bucket?secret=hush":              "endpoint and region",
		"s3://bucket?endpoint=http://HOST/hush":       "needs an endpoint",
	} {
		_, err := blob.NewS3(t.Context(), strings.Replace(address, "HOST", server.Listener.Addr().String(), 1), t.TempDir())
		if benchmark.CodeOf(err) != benchmark.Invalid || !strings.Contains(err.Error(), saying) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: %v", address, err)
		}
	}
}
