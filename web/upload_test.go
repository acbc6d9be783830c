package web_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
	"cultureboard/web/webtest"
)

func TestARefusedOrDroppedUploadLeavesNothing(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database, func(c *webtest.Options) { c.SpoolDir = database.DataDir + "/uploads" })
		contentType, body := webtest.UploadForm(dinnerResults, "benchmark", dinners, "model", alder)
		// The second cut leaves a whole, valid file, and only the form unfinished.
		for i, missing := range []int{300, 20} {
			connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", site.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			_, _ = fmt.Fprintf(connection, "POST /api/v1/submissions HTTP/1.1\r\nHost: site\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s", contentType, body.Len(), body.Bytes()[:body.Len()-missing])
			_ = connection.Close()
			webtest.Eventually(t, "the request ends", func() bool { return strings.Count(site.Log.String(), "path=/api/v1/submissions") > i })
		}
		site.Upload(t, nil, []byte(`{"prompt":"fr-diner","descriptors":{}}`), "benchmark", dinners).Expect(http.StatusUnprocessableEntity, `"model"`, "fr-dinner")
		site.Upload(t, nil, dinnerResults, "benchmark", "example-descriptor", "model", "a\x00\xff").Expect(http.StatusUnprocessableEntity, dinners)

		embedded := exampleBenchmark(t, "descriptors")
		embedded.ID, embedded.Protocol = "embedded", benchmark.Protocol{Matcher: "embedding", Threshold: 0.5, EmbeddingModel: "made-up"}
		site.Add(t, benchmark.Bundle{Benchmark: embedded})
		site.Upload(t, nil, dinnerResults, "benchmark", "embedded", "model", alder).Expect(http.StatusUnprocessableEntity, "this site does not have it", "--embeddings-url")

		for _, pattern := range []string{"uploads/*", "files/*/*"} {
			if left, _ := fs.Glob(os.DirFS(database.DataDir), pattern); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		}
		if n := countSubmissions(t, site); n != 0 || strings.Contains(site.Log.String(), "level=ERROR") {
			t.Errorf("%d submissions were made, or an error was logged", n)
		}
	})
}

func TestAnUploadPastTheQuotaIsRefusedByName(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t), func(c *webtest.Options) { c.Quota = submission.Quota{PerAddress: 20 << 10, Site: 1 << 20} })
	padded := func(size int) []byte { return append(bytes.Repeat([]byte("\n"), size), dinnerResults...) }
	site.Upload(t, nil, padded(21<<10), "benchmark", dinners, "model", alder).Expect(http.StatusRequestEntityTooLarge, "quota of 20 KiB")
	site.Upload(t, nil, padded(10<<10), "benchmark", dinners, "model", alder).Expect(http.StatusAccepted)
	site.Upload(t, nil, padded(10<<10), "benchmark", dinners, "model", alder).Expect(http.StatusTooManyRequests, "quota of 20 KiB")
}
