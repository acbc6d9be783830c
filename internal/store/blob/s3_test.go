package blob_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/blob/blobtest"
)

func TestS3ThatHasGoneIsUnavailable(t *testing.T) {
	var signedBy atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		signedBy.Store(r.Header.Get("Authorization"))
		w.Header().Set("Content-Length", "3")
		w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
	}))
	defer server.Close()
	t.Setenv("AWS_ACCESS_KEY_ID", "from-environment")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "hush")
	ctx, withKey := t.Context(), strings.Replace(server.URL, "//", "//from-url:hush@", 1)+"/bucket?region=here"
	var files blob.Store
	for key, address := range map[string]string{"from-url": withKey, "from-environment": "s3://bucket/a/b?region=here&endpoint=" + server.URL} {
		var err error
		if files, err = blob.NewS3(ctx, address, t.TempDir()); err != nil || !strings.Contains(signedBy.Load().(string), key) {
			t.Fatalf("%s: signed by %v: %v", key, signedBy.Load(), err)
		}
	}
	file, err := files.Open(ctx, hashOfABC)
	check(t, err)
	_, cutOff := io.ReadAll(file)
	check(t, file.Close())
	server.Close()
	_, starting := blob.NewS3(ctx, withKey, t.TempDir())
	_, putting := files.Put(ctx, strings.NewReader("abc"))
	_, opening := files.Open(ctx, hashOfABC)
	for i, err := range []error{cutOff, starting, putting, opening, files.Delete(ctx, hashOfABC)} {
		if !errors.Is(err, blob.ErrUnavailable) || strings.Contains(err.Error(), "hush") {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestS3RefusesAWrongSecretAtTheStart(t *testing.T) {
	address, err := url.Parse(blobtest.S3URL(t))
	check(t, err)
	address.User = url.UserPassword("nobody", "hush")
	if _, err := blob.NewS3(t.Context(), address.String(), t.TempDir()); err == nil || strings.Contains(err.Error(), "hush") {
		t.Error(err)
	}
}

func TestDeletingWhatIsAbsentSucceedsWhereTheStoreAnswers404(t *testing.T) {
	for code, wantErr := range map[string]error{"NoSuchKey": nil, "NoSuchBucket": blob.ErrUnavailable} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodDelete {
				w.WriteHeader(http.StatusNotFound)
				_, _ = io.WriteString(w, "<Error><Code>"+code+"</Code></Error>")
			}
		}))
		t.Cleanup(server.Close)
		files, err := blob.NewS3(t.Context(), strings.Replace(server.URL, "//", "//key:hush@", 1)+"/made-up?region=here", t.TempDir())
		check(t, err)
		if err := files.Delete(t.Context(), strings.Repeat("a", 64)); !errors.Is(err, wantErr) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}
