package web_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web"
	"cultureboard/web/webtest"
)

const programPath, dinnerSteps = "/download/cultureboard", "/submit?benchmark=" + dinners

func siteWithProgram(t *testing.T, program web.Program) *webtest.Site {
	config := dinnerSite(t, storetest.SQLite(t)).Web.Config
	config.Program = program
	site := &webtest.Site{Server: httptest.NewServer(web.New(config))}
	t.Cleanup(site.Close)
	return site
}

func TestTheSiteOffersItsOwnExecutableToAFewAtOnce(t *testing.T) {
	t.Parallel()
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	own, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	site := siteWithProgram(t, web.NewProgram("", "v9.8.7"))
	site.Check(t, scenario{Path: dinnerSteps, Says: list{"v9.8.7", fmt.Sprintf("%x", sha256.Sum256(own))}, Has: list{`a[href="` + programPath + `"]`}})

	// A download that nobody reads stays under way, since the file is larger than a connection's buffers.
	var stalled []io.Closer
	for range 4 {
		download, err := site.Client().Get(site.URL + programPath)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = download.Body.Close() })
		stalled = append(stalled, download.Body)
	}
	refused := site.Do(t, http.MethodGet, programPath, nil)
	for _, body := range stalled {
		_ = body.Close()
	}
	if refused.Status != http.StatusServiceUnavailable || refused.Header.Get("Retry-After") == "" {
		t.Errorf("a fifth download got %d %v", refused.Status, refused.Header)
	}
	webtest.Eventually(t, "a download resumes", func() bool {
		return bytes.Equal(site.Do(t, http.MethodGet, programPath, http.Header{"Range": {"bytes=100-"}}).Body, own[100:])
	})
}

func TestAnOperatorsAddressTakesThePlaceOfTheExecutable(t *testing.T) {
	t.Parallel()
	const address = "https://example.org/releases"
	siteWithProgram(t, web.NewProgram(address, "v9.8.7")).Check(t,
		scenario{Path: dinnerSteps, Has: list{`a[href="` + address + `"]`}, Omits: list{programPath, "SHA-256"}},
		scenario{Path: programPath, Status: http.StatusNotFound},
	)
}

func TestTheStepsWithTheProgramInABrowser(t *testing.T) {
	t.Parallel()
	browse(t, webtest.OpenBrowser(t), siteWithProgram(t, web.NewProgram("", "v9.8.7")), []browsed{{path: dinnerSteps}})
}
