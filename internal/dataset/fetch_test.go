package dataset

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// deadAddress is that of a local server which has stopped.
func deadAddress() string {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	return server.URL
}

func TestAHostThatCannotBeReachedIsGivenUpOnQuickly(t *testing.T) {
	d, _ := served(t, func(w http.ResponseWriter, _ *http.Request, _ int32) { send(w, madeUpContent) })
	dead := deadAddress()
	expectRetries := func(hosts Hosts, want int) {
		t.Helper()
		var said strings.Builder
		err := d.download(t.Context(), t.TempDir(), DownloadOptions{BaseURL: dead, Progress: &said, Hosts: hosts}, quickLimits)
		if failed, ok := errors.AsType[*DownloadError](err); !ok || !failed.Unreachable {
			t.Errorf("got %v", err)
		}
		if got := strings.Count(said.String(), "trying again"); got != want {
			t.Errorf("%d retries, want %d", got, want)
		}
	}
	expectRetries(nil, quickLimits.retries)
	expectRetries(Hosts{strings.TrimPrefix(dead, "http://"): true}, quickLimits.retries)
	shared := Hosts{}
	expectRetries(shared, 1)
	expectRetries(shared, 0)
	if err := d.download(t.Context(), t.TempDir(), DownloadOptions{Hosts: shared}, quickLimits); err != nil {
		t.Errorf("another host was given up on too: %v", err)
	}
}

func TestAHostThatAnswersBadlyIsStillAskedForTheNextFile(t *testing.T) {
	dead := deadAddress()
	for name, handle := range map[string]http.HandlerFunc{
		"broken":        func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"cut off":       func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) },
		"leads nowhere": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, dead, http.StatusFound) },
	} {
		t.Run(name, func(t *testing.T) {
			d, _ := served(t, func(w http.ResponseWriter, r *http.Request, nth int32) {
				if int(nth) <= 1+quickLimits.retries {
					handle(w, r)
				} else {
					send(w, madeUpContent)
				}
			})
			options := DownloadOptions{Hosts: Hosts{}}
			err := d.download(t.Context(), t.TempDir(), options, quickLimits)
			if failed, ok := errors.AsType[*DownloadError](err); !ok || strings.Contains(failed.Summary, "127.0.0.1") {
				t.Fatalf("got %#v", err)
			}
			if err := d.download(t.Context(), t.TempDir(), options, quickLimits); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAFileWithNoChecksumIsFetchedOnce(t *testing.T) {
	d, requests := served(t, func(w http.ResponseWriter, _ *http.Request, _ int32) { send(w, madeUpContent) })
	d.Files[0].SHA256 = ""
	dir := t.TempDir()
	for range 2 {
		if err := d.Download(t.Context(), dir, DownloadOptions{}); err != nil || requests.Load() != 1 {
			t.Errorf("%d requests: %v", requests.Load(), err)
		}
	}
}
