package openai_test

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/llm/openai/openaitest"
)

const key = "made-up-secret"

func newClient(t *testing.T, config openai.Config) *openai.Client {
	t.Helper()
	config.Name, config.FirstWait = "embeddings", time.Millisecond
	client, err := openai.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func ask(t *testing.T, config openai.Config) error {
	t.Helper()
	_, err := newClient(t, config).Embeddings(t.Context(), openaitest.Model, []string{"tea", "rice"})
	return err
}

func wantError(t *testing.T, err error, code benchmark.Code, words string) {
	t.Helper()
	if benchmark.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v (%s), want %q (%s)", err, benchmark.CodeOf(err), words, code)
	}
	if strings.Contains(err.Error(), key) || len(err.Error()) > 800 {
		t.Errorf("the error holds the key or is too long: %v", err)
	}
}

func TestTheAddressIsReadAsPeoplePasteIt(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{Key: key})
	root := strings.TrimSuffix(server.URL, "/v1")
	for _, ending := range []string{"", "/", "/v1", "/v1/", "/v1/embeddings", "/v1/embeddings/ ", "/v1?api-version=1"} {
		if err := ask(t, openai.Config{URL: root + ending, Key: key + "\n"}); err != nil {
			t.Errorf("%q: %v", ending, err)
		}
	}
	if last := server.Requests()[6].Path; last != "/v1/embeddings?api-version=1" {
		t.Errorf("the query was lost: %s", last)
	}
}

func TestBadSettingsAreNamedAndNotRepeated(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	for _, address := range []string{"", key, strings.TrimPrefix(server.URL, "http://"), "ftp" + server.URL[4:], "http://"} {
		_, err := openai.New(openai.Config{Name: "judge", URL: address})
		wantError(t, err, benchmark.Invalid, "--judge-url")
	}
	_, err := openai.New(openai.Config{Name: "judge", URL: server.URL, Key: key + "\nmore"})
	wantError(t, err, benchmark.Invalid, "--judge-key")
}

func TestWhatMayPassIsTriedAgain(t *testing.T) {
	for words, fault := range map[string]http.HandlerFunc{
		"429 Too Many Requests":  openaitest.RateLimited("0"),
		`500 Internal`:           openaitest.Fail(500, "server_error", "Oops."),
		"502 Bad Gateway, on":    openaitest.Reply(502, "<html>a proxy's page</html>"),
		`"Loading model"`:        openaitest.Fail(503, "unavailable", "Loading model"),
		`("Busy.")`:              openaitest.FailUnder200(429, "Busy."),
		`("Lost.")`:              openaitest.Reply(200, `{"choices":[{"finish_reason":"error","error":{"code":502,"message":"Lost."}}]}`),
		"408 Request Timeout":    openaitest.Reply(408, ""),
		"did not answer in time": openaitest.Hang,
		"the limit is 200ms":     openaitest.Stall,
		"broke off":              openaitest.CutOff,
		"broke off its reply":    openaitest.Reply(200, `{"data":[{"index":0,"embedding":[0.1`),
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			server := openaitest.New(t, openaitest.Options{})
			config := openai.Config{URL: server.URL, Key: key}
			if strings.Contains(words, "in time") || strings.Contains(words, "limit is") {
				config.Timeout = 200 * time.Millisecond
			}
			server.Next(fault)
			if err := ask(t, config); err != nil || len(server.Requests()) < 2 {
				t.Fatalf("%v after %d requests", err, len(server.Requests()))
			}
			server.Next(slices.Repeat([]http.HandlerFunc{fault}, 6)...)
			err := ask(t, config)
			wantError(t, err, benchmark.Unavailable, words)
			wantError(t, err, benchmark.Unavailable, "6 attempts")
		})
	}
}

func TestWhatWillNotPassIsTriedOnce(t *testing.T) {
	for words, c := range map[string]struct {
		fault    http.HandlerFunc
		code     benchmark.Code
		tooLarge bool
	}{
		`"Bad input."`:           {openaitest.Fail(400, "invalid_value", "Bad input."), benchmark.Invalid, false},
		"Check --embeddings-key": {openaitest.Fail(401, "invalid_api_key", "Wrong: "+key), benchmark.Invalid, false},
		"may use this model":     {openaitest.Reply(403, strings.Repeat("x", 290)+key+strings.Repeat("x", 999)), benchmark.Invalid, false},
		`("pull it first")`:      {openaitest.Reply(404, `{"error":"pull it first"}`), benchmark.Invalid, false},
		`("no such model")`:      {openaitest.Reply(404, `{"object":"error","message":"no such model","code":404}`), benchmark.Invalid, false},
		`("Not Found")`:          {openaitest.Reply(404, `{"detail":"Not Found"}`), benchmark.Invalid, false},
		`("no embeddings")`:      {openaitest.Reply(501, `{"error":{"code":501,"message":"no embeddings"}}`), benchmark.Invalid, false},
		"quota is used up":       {openaitest.Fail(429, "insufficient_quota", "Pay."), benchmark.Invalid, false},
		"413":                    {openaitest.Reply(413, ""), benchmark.Invalid, true},
		"batch size":             {openaitest.Fail(400, "", "input batch size 473 > maximum allowed batch size 64"), benchmark.Invalid, true},
		"more than 2,000 bytes":  {openaitest.Reply(200, strings.Repeat(" ", 2001)), benchmark.Invalid, false},
		"left for 1h0m0s":        {openaitest.RateLimited("3600"), benchmark.Unavailable, false},
		"not JSON":               {openaitest.Reply(200, "<html>Sign in, "+key+"</html>"), benchmark.Unavailable, false},
	} {
		t.Run(words, func(t *testing.T) {
			server := openaitest.New(t, openaitest.Options{})
			server.Next(c.fault)
			err := ask(t, openai.Config{URL: server.URL, Key: key, MaxReplyBytes: 2000})
			wantError(t, err, c.code, words)
			if len(server.Requests()) != 1 || (openai.FaultOf(err) == openai.Oversized) != c.tooLarge {
				t.Errorf("%d requests; fault %v", len(server.Requests()), openai.FaultOf(err))
			}
		})
	}
}

func TestAMissingKeyAndAWrongModel(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{Key: key})
	wantError(t, ask(t, openai.Config{URL: server.URL}), benchmark.Invalid, "No key was sent: set --embeddings-key")
	if sent := server.Requests()[0].Header.Values("Authorization"); sent != nil {
		t.Errorf("sent %q", sent)
	}
	_, err := newClient(t, openai.Config{URL: server.URL, Key: key}).Embeddings(t.Context(), "made-up-other", []string{"tea"})
	wantError(t, err, benchmark.Invalid, "made-up-other")
}

func TestWaitsDoubleUnlessTheServerNamesOne(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	failing := openaitest.Reply(500, key)
	server.Next(failing, failing, openaitest.RateLimited("soon"), openaitest.RateLimited("0.125"), openaitest.RateLimited("Mon, 01 Jan 2001 00:00:00 GMT"))
	var waits []time.Duration
	err := ask(t, openai.Config{URL: server.URL, Key: key, OnRetry: func(cause string, wait time.Duration) {
		if waits = append(waits, wait/time.Millisecond); strings.Contains(cause, key) {
			t.Errorf("the key is in %q", cause)
		}
	}})
	if want := []time.Duration{1, 2, 16, 125, 0}; err != nil || !slices.Equal(waits, want) {
		t.Errorf("%v; waited %d ms, want %d", err, waits, want)
	}
}

func TestCancellingEndsAWait(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	server.Next(openaitest.RateLimited(time.Now().Add(100 * time.Second).UTC().Format(http.TimeFormat)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var waiting time.Duration
	client := newClient(t, openai.Config{URL: server.URL, OnRetry: func(_ string, wait time.Duration) { waiting = wait; cancel() }})
	if _, err := client.Embeddings(ctx, openaitest.Model, []string{"tea"}); !errors.Is(err, context.Canceled) || waiting < time.Minute {
		t.Errorf("got %v while waiting %s", err, waiting)
	}
}

func TestAnAbsentServerIsNamedWithoutTheSecretsInItsAddress(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	address := strings.Replace(gone.URL, "//", "//user:"+key+"@", 1) + "/v1?token=" + key
	wantError(t, ask(t, openai.Config{URL: address}), benchmark.Unavailable, gone.URL+"/v1 could not be reached")
}

func TestAnUntrustedCertificateIsNotTriedAgain(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	wantError(t, ask(t, openai.Config{URL: server.URL}), benchmark.Invalid, "certificate")
}

func TestRedirectsStayOnTheServer(t *testing.T) {
	server, other := openaitest.New(t, openaitest.Options{Key: key}), openaitest.New(t, openaitest.Options{})
	config := openai.Config{URL: server.URL, Key: key}
	server.Next(http.RedirectHandler(server.URL+"/embeddings", http.StatusPermanentRedirect).ServeHTTP)
	if err := ask(t, config); err != nil {
		t.Fatal(err)
	}
	server.Next(http.RedirectHandler(other.URL+"/embeddings", http.StatusTemporaryRedirect).ServeHTTP)
	wantError(t, ask(t, config), benchmark.Invalid, other.URL)
	if len(other.Requests()) > 0 {
		t.Error("the other server was sent the request")
	}
}
