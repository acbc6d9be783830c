//go:build linux && soak

package e2e

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob/blobtest"
	"cultureboard/internal/store/storetest"
)

// checkUnavailable wants an answer that says what is wrong and when to come back, and gives nothing of the machine away.
func checkUnavailable(t *testing.T, what string, a answer, contentType string) {
	t.Helper()
	if a.status != http.StatusServiceUnavailable || a.header.Get("Retry-After") == "" || !strings.HasPrefix(a.header.Get("Content-Type"), contentType) ||
		!bytes.Contains(a.body, []byte("cannot reach or write to its storage")) || rawError.Match(a.body) {
		t.Errorf("%s: got %s, want a clear 503 as %s", what, a, contentType)
	}
}

var rawError = regexp.MustCompile(`dial tcp|SQLSTATE|no space left|disk is full`)

const page, problem = "text/html", "application/problem+json"

// burst sends uploads at once, and returns as soon as one is being scored. Its result waits for the answers.
func (s *site) burst(at *server) (answers func() map[*upload]answer) {
	sent := map[*upload]<-chan answer{}
	for range 6 {
		u := s.newUpload()
		sent[u] = inBackground(func() answer { return at.post(u) })
	}
	waitFor(s.t, "scoring began", func() bool {
		return s.held(store.ScoreTask) > 0 || s.count("entries WHERE upload <> ''") == len(s.uploads)
	})
	return func() map[*upload]answer {
		all := map[*upload]answer{}
		for u, answered := range sent {
			all[u] = <-answered
		}
		return all
	}
}

// sortOut keeps the receipts of uploads that were accepted, and gives the others, which must have been turned away clearly.
func sortOut(t *testing.T, answers map[*upload]answer) (turnedAway []*upload) {
	t.Helper()
	for u, a := range answers {
		if a.status == http.StatusAccepted {
			u.accepted(t, a)
		} else {
			checkUnavailable(t, "an upload", a, problem)
			turnedAway = append(turnedAway, u)
		}
	}
	return turnedAway
}

func TestTheSiteOutlivesItsDatabase(t *testing.T) {
	t.Parallel()
	database := newPostgres(t)
	s := newSite(t, store.Config{DataDir: t.TempDir(), DatabaseURL: database.url()}).furnish()
	s.db.SetMaxIdleConns(0)
	at := s.serve()
	// The first is an orderly stop and the second a crash; the last outlasts every lease.
	for _, outage := range []struct {
		mode   string
		length time.Duration
	}{{"fast", 0}, {"immediate", 0}, {"immediate", 3 * store.Lease}} {
		waiting := at.sendForReview(t, at.submit(t, s.newUpload()))
		answers := s.burst(at)
		must(t, database.control("stop", "-m", outage.mode))
		turnedAway := sortOut(t, answers())

		at.get("/readyz").expect(t, http.StatusServiceUnavailable)
		for _, path := range []string{"/", "/benchmarks/" + benchmarkID, "/submit", "/review", "/submissions/" + waiting.receipt.ID + "?token=" + waiting.receipt.Token} {
			checkUnavailable(t, path, at.get(path), page)
		}
		late := s.newUpload()
		header, body := late.form()
		checkUnavailable(t, "the form", at.send(http.MethodPost, "/submit", header, bytes.NewReader(body)), page)
		checkUnavailable(t, "signing in", at.postForm("/review/sign-in", "", url.Values{"name": {maintainer}, "password": {password}}), page)
		checkUnavailable(t, "the board", at.get(leaderboardAPI), problem)
		checkUnavailable(t, "an upload", at.post(late), problem)
		checkUnavailable(t, "an approval", at.act(waiting, "approve", s.token), problem)

		time.Sleep(outage.length)
		database.start()
		back := time.Now()
		waitUntil(t, back.Add(promise), "the site was ready", func() bool { return at.get("/readyz").status == http.StatusOK })
		ready, unfinished := time.Since(back).Round(time.Millisecond), s.count(tasks)
		for _, u := range append(turnedAway, late) {
			at.submit(t, u)
		}
		s.approve(at, waiting)
		t.Logf("%s stop for %v more: %d uploads under way were turned away; ready after %v; %d tasks unfinished, all done after %v",
			outage.mode, outage.length, len(turnedAway), ready, unfinished, s.settle(back))
		s.audit(at)
	}
}

func TestTheSiteOutlivesItsFileStore(t *testing.T) {
	t.Parallel()
	address, err := url.Parse(blobtest.S3URL(t))
	must(t, err)
	relay := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: address.Scheme, Host: address.Host})
	front := httptest.NewUnstartedServer(nil)
	t.Cleanup(front.Close)
	address.Scheme, address.Host = "http", front.Listener.Addr().String()
	s := newSite(t, storetest.SQLite(t), "--blob-url", address.String())
	var failing atomic.Bool
	// The store goes away at the very moment when the first submission is accepted.
	front.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if failing.Load() && s.db.QueryRow("SELECT id FROM submissions").Scan(new(string)) == nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		relay.ServeHTTP(w, r)
	})
	front.Start()
	at := s.furnish().serve()
	failing.Store(true)
	first, late := at.submit(t, s.newUpload()), s.newUpload()
	checkUnavailable(t, "an upload", at.post(late), problem)
	s.checkBoard(at.get(leaderboardAPI))
	// Attempts that were counted would add up, in a long outage, to the submission's failure.
	waitFor(t, "scoring had met the outage, at no cost", func() bool { return s.count(tasks+" WHERE snoozes IS NOT NULL AND attempt = 0") == 1 })

	failing.Store(false)
	back := time.Now()
	at.submit(t, late)
	t.Logf("all done after %v", s.settle(back))
	s.approve(at, at.sendForReview(t, first))
	s.audit(at)
}

// smallDisk is a folder on a file system of its own.
func smallDisk(t *testing.T) string {
	folder := t.TempDir()
	if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=64m"); err != nil {
		t.Skipf("needs the right to mount a tmpfs: %v", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(folder, syscall.MNT_DETACH)) })
	return folder
}

// fill takes all but some room on a disk.
func fill(t *testing.T, folder string, room int64) (free func()) {
	ballast, err := os.Create(filepath.Join(folder, "ballast"))
	must(t, err)
	size, err := io.Copy(ballast, bytes.NewReader(make([]byte, 64<<20)))
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk did not fill: %v", err)
	}
	must(t, errors.Join(ballast.Truncate(size-room), ballast.Close()))
	return func() { must(t, os.Remove(ballast.Name())) }
}

func TestTheSiteOutlivesAFullDisk(t *testing.T) {
	t.Parallel()
	folder := smallDisk(t)
	s := newSite(t, store.Config{DataDir: folder}).furnish()
	at := s.serve()
	// With a little room, the disk fills at a later step: storing the file, the submission, or its scoring.
	for _, room := range []int64{0, 100 << 10, 200 << 10, 400 << 10} {
		waiting := at.sendForReview(t, at.submit(t, s.newUpload()))
		answers := s.burst(at)
		free := fill(t, folder, room)
		turnedAway := sortOut(t, answers())
		for tries, refused := 0, 0; refused < 2; tries++ {
			if tries > 20 {
				t.Fatal("uploads are accepted though the disk is full")
			}
			u := s.newUpload()
			now := sortOut(t, map[*upload]answer{u: at.post(u)})
			turnedAway, refused = append(turnedAway, now...), refused+len(now)
		}
		header, body := turnedAway[0].form()
		if a := at.send(http.MethodPost, "/submit", header, bytes.NewReader(body)); a.status != http.StatusSeeOther {
			checkUnavailable(t, "the form", a, page)
		}
		// SQLite may find room for a small change inside its own files.
		if a := at.act(waiting, "approve", s.token); a.status != http.StatusOK {
			checkUnavailable(t, "an approval", a, problem)
		}
		time.Sleep(2 * time.Second) // for the scoring to meet the full disk too
		for _, path := range []string{"/", "/benchmarks/" + benchmarkID, "/readyz"} {
			at.get(path).expect(t, http.StatusOK)
		}
		s.checkBoard(at.get(leaderboardAPI))

		free()
		back, unfinished := time.Now(), s.count(tasks)
		for _, u := range turnedAway {
			at.submit(t, u)
		}
		if waiting.approved = true; at.submission(t, waiting).Status == benchmark.InReview {
			s.approve(at, waiting)
		}
		t.Logf("%d KiB of room: %d uploads turned away; %d tasks unfinished, all done after %v", room>>10, len(turnedAway), unfinished, s.settle(back))
		s.audit(at)
	}
}

func TestAskedToStopTheServerFinishesRequestsAndHandsBackWork(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s := newSite(t, config).furnish()
		at, handedBack, slowest := s.serve(), 0, time.Duration(0)
		for range 5 {
			slow := s.newUpload()
			header, body := slow.form()
			// The client sends no body until the server reads it, so after the first write the request is under way.
			header.Set("Expect", "100-continue")
			stream, sending := io.Pipe()
			answered := inBackground(func() answer { return at.send(http.MethodPost, submissionsAPI, header, stream) })
			_, err := sending.Write(body[:len(body)/2])
			must(t, err)
			u := at.submit(t, s.newUpload())
			s.awaitScoring(u)

			must(t, at.cmd.Process.Signal(syscall.SIGTERM))
			waitFor(t, "the server took no more requests", func() bool { return at.get("/readyz").status != http.StatusOK })
			_, err = sending.Write(body[len(body)/2:])
			must(t, errors.Join(err, sending.Close()))
			slow.accepted(t, <-answered)
			waitFor(t, "the server ended", at.ended)
			if !at.cmd.ProcessState.Success() {
				t.Fatalf("the server ended with %v:\n%s", at.cmd.ProcessState, at.log())
			}
			if held := s.held(store.ScoreTask); held > 0 {
				t.Fatalf("%d tasks were not handed back", held)
			}
			handedBack += s.count(tasks + " WHERE snoozes IS NOT NULL")
			at = s.serve()
			slowest = max(slowest, s.settle(at.started))
			s.audit(at)
		}
		t.Logf("%d tasks were handed back; slowest recovery %v", handedBack, slowest)
		if handedBack == 0 {
			t.Error("no stop found a task running")
		}
	})
}
