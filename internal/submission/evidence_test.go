package submission_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"reflect"
	"slices"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/jobs"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// withPicture is a zip of one sample and its picture.
func withPicture(t *testing.T) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	records, err := archive.Create("run/results.jsonl")
	check(t, err)
	_, err = io.WriteString(records, `{"prompt": "fr-dinner", "descriptors": {"objects": ["cup"]}, "media": "a.png"}`)
	check(t, err)
	picture, err := archive.Create("run/a.png")
	check(t, errors.Join(err, png.Encode(picture, image.NewGray(image.Rect(0, 0, 600, 8))), archive.Close()))
	return packed.String()
}

func (f *fixture) evidenceOf(id string) ([]benchmark.Sample, map[string]benchmark.Media) {
	f.t.Helper()
	sub := f.find(id)
	samples, err := f.Store.Samples(f.t.Context(), sub.EntryID)
	check(f.t, err)
	media, err := f.Store.Media(f.t.Context(), sub.EntryID, samples)
	if err != nil || media["a.png"].Thumbnail == "" {
		f.t.Fatalf("it is %s (%s), with media %v: %v", sub.Status, sub.Reason, media, err)
	}
	return samples, media
}

func TestScoringUsesWhatWasCheckedAndElseTheUpload(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx, limits := t.Context(), f.Limits
		sub := f.accept(request("Made-up A", withPicture(t))).Submission
		// Neither the clearing of unused files nor limits that the upload would now fail may touch it.
		check(t, f.DeleteExpired(ctx, time.Now().Add(48*time.Hour)))
		f.Limits.Samples, f.Limits.Media.Pixels = 0, 0
		check(t, f.Score(ctx, sub.ID, 1))
		wantSamples, wantMedia := f.evidenceOf(sub.ID)
		if got := f.counts().files; got != 3 || f.find(sub.ID).Checked != "" {
			t.Errorf("%d files are left, where the upload, the picture and its thumbnail are wanted", got)
		}

		f.Limits = limits
		released := sub
		released.ID, released.Checked = benchmark.NewID(), ""
		_, err := f.Store.AddSubmission(ctx, released, "key", "request")
		check(t, err)
		lost := f.accept(request("Made-up B", withPicture(t))).Submission
		check(t, f.Blobs.Delete(ctx, lost.Checked))
		for _, id := range []string{released.ID, lost.ID} {
			check(t, f.Score(ctx, id, 1))
			if samples, media := f.evidenceOf(id); !reflect.DeepEqual(samples, wantSamples) || !reflect.DeepEqual(media, wantMedia) {
				t.Errorf("from the upload alone: %v and %v", samples, media)
			}
		}
	})
}

// putAfter is a file store that does something before it stores a file.
type putAfter struct {
	blob.Store
	before func() error
}

func (p putAfter) Put(ctx context.Context, content io.Reader) (string, error) {
	if err := p.before(); err != nil {
		return "", err
	}
	return p.Store.Put(ctx, content)
}

func TestASubmissionThatIsPurgedWhileItIsScoredLeavesNoFile(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		// Scoring may end before the next heartbeat, or be stopped by it.
		for _, isStopped := range []bool{false, true} {
			ctx, stop := context.WithCancelCause(t.Context())
			id, puts := f.accept(request("Made-up A", withPicture(t))).ID, 0
			f.Publisher.Blobs = putAfter{f.Blobs, func() error {
				_, err := f.Publisher.Purge(t.Context(), id, "ada", "Made up.")
				if puts++; isStopped && puts > 1 {
					stop(jobs.ErrUnwanted)
				}
				return err
			}}
			check(t, f.Score(ctx, id, 1))
			if left := f.counts().files; left != 0 || isStopped != (ctx.Err() != nil) {
				t.Errorf("%d files are left, and it was stopped by %v", left, ctx.Err())
			}
			stop(nil)
		}
		var late bytes.Buffer
		check(t, png.Encode(&late, image.NewGray(image.Rect(0, 0, 600, 8))))
		_, err := f.Blobs.Put(t.Context(), &late)
		check(t, errors.Join(err, f.DeleteExpired(t.Context(), time.Now().Add(61*time.Minute))))
		if left := f.counts().files; left != 0 {
			t.Errorf("%d files are left after a write that ended late", left)
		}
	})
}

func TestAPictureGoesWithTheLastOfTwoPurgesThoughOneCameDuringScoring(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		purge := func(id string) error {
			_, err := f.Publisher.Purge(ctx, id, "ada", "Made up.")
			return err
		}
		first := f.accept(request("Made-up A", withPicture(t))).ID
		check(t, f.Score(ctx, first, 1))
		second := f.accept(request("Made-up B", withPicture(t))).ID
		f.Publisher.Blobs = putAfter{f.Blobs, func() error { return purge(second) }}
		check(t, f.Score(ctx, second, 1))
		check(t, f.Publisher.FinishPurge(ctx, "", 1))
		_, media := f.evidenceOf(first)
		picture, err := f.Blobs.Open(ctx, media["a.png"].Hash)
		check(t, err)
		check(t, picture.Close())
		check(t, purge(first))
		check(t, f.Publisher.FinishPurge(ctx, "", 1))
		if left := f.counts().files; left != 0 {
			t.Errorf("%d files are left", left)
		}
	})
}

// afterOpen is a file store that does something each time it has found a file.
type afterOpen struct {
	blob.Store
	do func()
}

func (a afterOpen) Open(ctx context.Context, hash string) (io.ReadSeekCloser, error) {
	defer a.do()
	return a.Store.Open(ctx, hash)
}

func TestAPurgeDuringScoringTakesNoPictureFromATwinThatIsAboutToCommit(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		twin := f.accept(request("Made-up A", withPicture(t))).ID
		purged := f.accept(request("Made-up B", withPicture(t))).ID
		const pictureAndThumbnail = 2
		found := 0
		f.Publisher.Blobs = afterOpen{f.Blobs, func() {
			if found++; found != pictureAndThumbnail {
				return
			}
			f.Publisher.Blobs = putAfter{f.Blobs, func() error {
				_, err := f.Publisher.Purge(ctx, purged, "ada", "Made up.")
				return err
			}}
			check(t, f.Score(ctx, purged, 1))
			f.Publisher.Blobs = f.Blobs
		}}
		if err := f.Score(ctx, twin, 1); !errors.Is(err, store.ErrClaimEnded) {
			t.Fatalf("its first attempt gave %v", err)
		}
		check(t, f.Score(ctx, twin, 2))
		_, media := f.evidenceOf(twin)
		for _, hash := range []string{media["a.png"].Hash, media["a.png"].Thumbnail} {
			file, err := f.Blobs.Open(ctx, hash)
			check(t, err)
			check(t, file.Close())
		}
	})
}

func TestAnUploadIsNotAcceptedOnceAPurgeHasEndedItsClaim(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		sent := request("Made-up A", withPicture(t))
		upload, err := f.Publisher.StoreUpload(t.Context(), *sent.File)
		check(t, err)
		f.Publisher.Blobs = afterOpen{f.Blobs, func() { check(t, f.Store.ReleaseFiles(t.Context(), "", []string{upload}, time.Now())) }}
		if _, err := f.Accept(t.Context(), sent); !errors.Is(err, store.ErrClaimEnded) {
			t.Error(err)
		}
	})
}

func TestAPurgeDeletesThePicturesOfScoringThatWasBrokenOff(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		id := f.accept(request("Made-up A", withPicture(t))).ID
		accepted := f.counts().files
		ctx, stopServer := context.WithCancel(t.Context())
		defer stopServer()
		f.Publisher.Blobs = afterOpen{f.Blobs, stopServer}
		if err := f.Score(ctx, id, 1); err == nil || f.counts().files <= accepted {
			t.Fatalf("%d files are stored: %v", f.counts().files, err)
		}
		_, err := f.Publisher.Purge(t.Context(), id, "ada", "Made up.")
		check(t, errors.Join(err, f.Publisher.FinishPurge(t.Context(), "", 1)))
		if left := f.counts().files; left != 0 {
			t.Errorf("%d files are left", left)
		}
	})
}

// stuckFile is a file store that cannot delete one file.
type stuckFile struct {
	blob.Store
	hash string
}

func (s stuckFile) Delete(ctx context.Context, hash string) error {
	if hash == s.hash {
		return errors.New("it is stuck")
	}
	return s.Store.Delete(ctx, hash)
}

func TestAFileThatCannotBeDeletedKeepsNoOther(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		blobs := stuckFile{Store: f.Blobs}
		for _, content := range "abcdefghijklmnopqrst" {
			hash, err := f.Publisher.StoreUpload(t.Context(), *request("", string(content)).File)
			check(t, err)
			if content == 'a' {
				blobs.hash = hash
			}
		}
		f.Blobs = blobs
		if err := f.DeleteExpired(t.Context(), time.Now().Add(48*time.Hour)); err == nil || f.counts().files != 1 {
			t.Errorf("%d files are left: %v", f.counts().files, err)
		}
	})
}

func TestNoFileThatABackupNeedsIsDeletedByScoring(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		waiting := f.accept(request("Made-up A", results))
		needed, err := f.Store.FilesInUse(t.Context())
		check(t, errors.Join(err, f.Score(t.Context(), waiting.ID, 1)))
		if !slices.Equal(needed, []string{f.find(waiting.ID).Upload}) {
			t.Errorf("a backup would copy %v", needed)
		}
	})
}

func TestAnUploadIsCheckedAgainInItsEncoding(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		sent := request("Made-up A", "prompt,sample,dimension,descriptor\nfr-dinner,0,objects,\xe1\xee\xf0\xf9\n")
		sent.Encoding = "windows-1251"
		lost := f.accept(sent).Submission
		check(t, f.Blobs.Delete(t.Context(), lost.Checked))
		check(t, f.Score(t.Context(), lost.ID, 1))
		samples, err := f.Store.Samples(t.Context(), f.find(lost.ID).EntryID)
		check(t, err)
		if len(samples) != 1 || !bytes.Contains(samples[0].Evidence, []byte("борщ")) {
			t.Errorf("from the upload alone: %v", samples)
		}
	})
}
