package blob_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/blob/blobtest"
)

const hashOfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // FIPS 180-2, appendix B.1

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// both runs a test on an empty store of each kind, and names the local folder that the store writes in.
func both(t *testing.T, test func(t *testing.T, files blob.Store, folder string)) {
	t.Run("folder", func(t *testing.T) {
		folder := t.TempDir()
		test(t, blob.NewFolder(folder), folder)
	})
	t.Run("s3", func(t *testing.T) {
		folder := t.TempDir()
		files, err := blob.NewS3(t.Context(), blobtest.S3URL(t), folder)
		check(t, err)
		test(t, files, folder)
	})
}

func TestEachContentIsKeptOnceAndNothingHalfWritten(t *testing.T) {
	both(t, func(t *testing.T, files blob.Store, folder string) {
		ctx := t.Context()
		for range 2 {
			if hash, err := files.Put(ctx, strings.NewReader("abc")); hash != hashOfABC || err != nil {
				t.Fatal(hash, err)
			}
		}
		if _, err := files.Put(ctx, io.MultiReader(strings.NewReader("ab"), iotest.ErrReader(io.ErrUnexpectedEOF))); !errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, blob.ErrUnavailable) {
			t.Errorf("a broken upload: %v", err)
		}
		if left, err := filepath.Glob(filepath.Join(folder, "incoming-*")); len(left) > 0 {
			t.Error(left, err)
		}
		file, err := files.Open(ctx, hashOfABC)
		check(t, err)
		check(t, iotest.TestReader(file, []byte("abc")), file.Close(), files.Delete(ctx, hashOfABC), files.Delete(ctx, hashOfABC))
		if _, err := files.Open(ctx, hashOfABC); benchmark.CodeOf(err) != benchmark.NotFound {
			t.Errorf("an absent file: %v", err)
		}
		if _, err := files.Open(ctx, "b"); err == nil || files.Delete(ctx, "../b") == nil {
			t.Error("took what is not a hash")
		}
	})
}

func TestFilesOfAnySizeAreReadWholeAndInRanges(t *testing.T) {
	large := make([]byte, 17<<20) // S3 takes this in parts
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	both(t, func(t *testing.T, files blob.Store, _ string) {
		for _, test := range []struct {
			content, want []byte
			asked         string
		}{{nil, nil, ""}, {large, large, ""}, {large, large[1000:2000], "bytes=1000-1999"}, {large, large[len(large)-5:], "bytes=-5"}} {
			hash, err := files.Put(t.Context(), bytes.NewReader(test.content))
			check(t, err)
			file, err := files.Open(t.Context(), hash)
			check(t, err)
			request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
			request.Header.Set("Range", test.asked)
			http.ServeContent(response, request, "", time.Time{}, file)
			if check(t, file.Close()); !bytes.Equal(response.Body.Bytes(), test.want) {
				t.Errorf("range %q: %d bytes, which are not the %d wanted", test.asked, response.Body.Len(), len(test.want))
			}
		}
	})
}

func TestWhatAKilledProgramLeftIsClearedAway(t *testing.T) {
	both(t, func(t *testing.T, files blob.Store, folder string) {
		old, recent, yesterday := filepath.Join(folder, "incoming-1"), filepath.Join(folder, "incoming-2"), time.Now().Add(-24*time.Hour)
		check(t, os.WriteFile(old, nil, 0o600), os.WriteFile(recent, nil, 0o600), os.Chtimes(old, yesterday, yesterday))
		_, err := files.Put(t.Context(), strings.NewReader("abc"))
		left, _ := filepath.Glob(filepath.Join(folder, "incoming-*"))
		if check(t, err); len(left) != 1 || left[0] != recent {
			t.Errorf("left %v", left)
		}
	})
}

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
