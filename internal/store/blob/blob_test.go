package blob_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/blob/blobtest"
)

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

func TestAFolderThatCannotBeReadIsUnavailable(t *testing.T) {
	root := filepath.Join(t.TempDir(), "files")
	files := blob.NewFolder(root)
	hash, err := files.Put(t.Context(), strings.NewReader("made up"))
	check(t, err)
	check(t, errors.Join(os.RemoveAll(root), os.WriteFile(root, nil, 0o600)))
	if _, err := files.Open(t.Context(), hash); !errors.Is(err, blob.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}
