//go:build linux && soak

package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"cultureboard/internal/store"
)

// freeze stops the server's processes where they are, with their connections open.
func (p *postgres) freeze() (thaw func()) {
	pidFile, err := os.ReadFile(filepath.Join(p.folder, "data", "postmaster.pid"))
	must(p.t, err)
	parent, _, _ := strings.Cut(string(pidFile), "\n")
	var stopped []int
	stop := func(id string) {
		pid, err := strconv.Atoi(id)
		must(p.t, err)
		// A backend may have ended meanwhile.
		if syscall.Kill(pid, syscall.SIGSTOP) == nil {
			stopped = append(stopped, pid)
		}
	}
	stop(parent)
	thaw = sync.OnceFunc(func() {
		for _, pid := range stopped {
			_ = syscall.Kill(pid, syscall.SIGCONT)
		}
	})
	p.t.Cleanup(thaw)
	statuses, err := filepath.Glob("/proc/[0-9]*/status")
	must(p.t, err)
	for _, path := range statuses {
		if status, _ := os.ReadFile(path); bytes.Contains(status, fmt.Appendf(nil, "\nPPid:\t%s\n", parent)) {
			stop(filepath.Base(filepath.Dir(path)))
		}
	}
	return thaw
}

func TestAHungDatabaseGives503Within15Seconds(t *testing.T) {
	const limit = 15 * time.Second
	database := newPostgres(t)
	s := newSite(t, store.Config{DataDir: t.TempDir(), DatabaseURL: database.url()}).furnish()
	s.db.SetMaxIdleConns(0)
	at := s.serve()
	waiting := at.sendForReview(t, at.submit(t, s.newUpload()))
	underWay := at.submit(t, s.newUpload())
	s.awaitScoring(underWay)

	thaw, frozen := database.freeze(), time.Now()
	starting, late := s.start(), s.newUpload()
	signIn := url.Values{"name": {maintainer}, "password": {password}}
	var requests sync.WaitGroup
	for _, request := range []struct {
		name, contentType string
		send              func() answer
	}{
		{"an upload", problem, func() answer { return at.post(late) }},
		{"an approval", problem, func() answer { return at.act(waiting, "approve", s.token) }},
		{"the board", problem, func() answer { return at.get(leaderboardAPI) }},
		{"the home page", page, func() answer { return at.get("/") }},
		{"signing in", page, func() answer { return at.postForm("/review/sign-in", "", signIn) }},
	} {
		for range 8 {
			requests.Go(func() { checkUnavailable(t, request.name, request.send(), request.contentType) })
		}
	}
	requests.Wait()
	slowest := time.Since(frozen).Round(100 * time.Millisecond)
	if slowest > limit {
		t.Errorf("the last 503 came after %v", slowest)
	}
	waitUntil(t, frozen.Add(limit), "a server that was starting gave up", starting.ended)
	if !strings.Contains(starting.log(), "PostgreSQL has not answered") {
		t.Errorf("it said: %s", starting.log())
	}

	thaw()
	back := time.Now()
	waitUntil(t, back.Add(promise), "the site was ready", func() bool { return at.get("/readyz").status == http.StatusOK })
	at.submit(t, late)
	s.approve(at, waiting)
	t.Logf("40 requests got 503 within %v; all work was done %v after the database came back", slowest, s.settle(back))
	s.audit(at)
}
