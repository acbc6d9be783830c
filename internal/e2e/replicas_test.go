//go:build unix

package e2e

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/blob/blobtest"
	"cultureboard/internal/store/storetest"
)

// newReplicas starts two servers at once on an empty database. They share no folder.
func newReplicas(t *testing.T, flags ...string) (s *site, one, other *server) {
	s = newSite(t, storetest.Postgres(t), "--blob-url", blobtest.S3URL(t))
	one, other = s.startReplica(flags...), s.startReplica(flags...)
	one.ready(t).get("/readyz").expect(t, http.StatusOK)
	other.ready(t).get("/readyz").expect(t, http.StatusOK)
	return s.furnish(), one, other
}

func (s *site) startReplica(flags ...string) *server {
	return s.start(append(flags, "--data-dir", s.t.TempDir())...)
}

func TestReplicasShowTheSameSite(t *testing.T) {
	t.Parallel()
	s, one, other := newReplicas(t)
	both := []*server{one, other}
	for _, at := range both {
		s.checkBoard(at.get(leaderboardAPI)) // so that each has a copy to go stale
	}
	u := one.sendForReview(t, one.submit(t, s.newUpload()))
	other.submit(t, u)
	s.approve(other, u)
	approved := time.Now()
	for _, at := range both {
		waitUntil(t, approved.Add(2*time.Second), "the entry was on both boards", func() bool {
			_, models := s.checkBoard(at.get(leaderboardAPI))
			return slices.Contains(models, u.model)
		})
		s.checkPicture(at, u, at.submission(t, u).Entry)
	}
	t.Logf("the entry and its picture were on both after %v", time.Since(approved).Round(time.Millisecond))
	s.audit(one)
	s.audit(other)
}

func (s *server) postForm(path, cookie string, form url.Values) answer {
	return s.send(http.MethodPost, path, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Cookie": {cookie}}, strings.NewReader(form.Encode()))
}

func TestSessionsAndLimitsHoldAcrossReplicas(t *testing.T) {
	t.Parallel()
	s, one, other := newReplicas(t, "--submissions-per-hour", "3")

	signedIn := one.postForm("/review/sign-in", "", url.Values{"name": {maintainer}, "password": {password}}).expect(t, http.StatusSeeOther)
	cookie, _, _ := strings.Cut(signedIn.header.Get("Set-Cookie"), ";")
	adminPage := func(at *server) answer {
		return at.send(http.MethodGet, "/review", http.Header{"Cookie": {cookie}}, nil)
	}
	token := regexp.MustCompile(`name="csrf" value="(\w+)"`).FindSubmatch(adminPage(one).expect(t, http.StatusOK).body)
	if token == nil {
		t.Fatal("the review page has no form")
	}
	adminPage(other).expect(t, http.StatusOK)
	other.postForm("/review/sign-out", cookie, url.Values{"csrf": {string(token[1])}}).expect(t, http.StatusSeeOther)
	adminPage(one).expect(t, http.StatusSeeOther)

	var answers []<-chan answer
	for _, at := range slices.Repeat([]*server{one, other}, 4) {
		u := s.newUpload()
		answers = append(answers, inBackground(func() answer { return at.post(u) }))
	}
	statuses := map[int]int{}
	for _, answered := range answers {
		statuses[(<-answered).status]++
	}
	if statuses[http.StatusAccepted] != 3 || statuses[http.StatusTooManyRequests] != 5 || s.count("submissions") != 3 {
		t.Errorf("eight uploads at once, with a limit of three, got the statuses %v and made %d submissions", statuses, s.count("submissions"))
	}
}

func TestAReplicaFinishesTheWorkOfOneThatWasKilled(t *testing.T) {
	t.Parallel()
	s, victim, survivor := newReplicas(t)
	kills, inherited, slowest := 0, 0, time.Duration(0)
	// Which replica takes a task is a matter of chance, so a kill may find the victim idle. That one does not count.
	for rounds := 0; rounds < replicaRounds; kills++ {
		if kills > replicaRounds+10 {
			t.Fatalf("only %d of %d kills found the victim at work", rounds, kills)
		}
		seen := victim.watch()
		sent := map[*upload]<-chan answer{}
		for _, at := range slices.Repeat([]*server{victim, survivor}, 4) {
			u := s.newUpload()
			sent[u] = inBackground(func() answer { return at.post(u) })
		}
		waitFor(t, "scoring began", func() bool { return s.held(store.ScoreTask) > 0 || s.count("submissions") == len(s.uploads) })
		victim.kill()
		killed, before := time.Now(), s.requeued()
		for u, answered := range sent {
			if a := <-answered; a.status != 0 {
				u.accepted(t, a)
			}
			survivor.submit(t, u)
		}
		for _, board := range <-seen {
			s.checkBoard(board)
		}
		slowest = max(slowest, s.settle(killed))
		if taken := s.requeued() - before; taken > 0 {
			rounds, inherited = rounds+1, inherited+taken
		}
		s.approve(survivor, survivor.sendForReview(t, s.uploads[len(s.uploads)-1]))
		s.audit(survivor)
		victim, survivor = survivor, s.startReplica().ready(t)
	}
	t.Logf("%d kills; %d submissions; %d tasks taken over; slowest recovery %v", kills, len(s.uploads), inherited, slowest)
}

// requeued counts the tasks that were handed back because their worker fell silent.
func (s *site) requeued() int {
	return s.count("river_job WHERE errors IS NOT NULL AND args ->> 'name' = $1", store.ScoreTask)
}
