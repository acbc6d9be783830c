//go:build unix

package e2e

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

var seed = flag.Uint64("seed", 1, "seeds the order and the moments of the kills")

// killer ends a site's one server in the middle of its work, and starts it again.
type killer struct {
	*site
	random *rand.Rand
	server *server
	seen   <-chan []answer
	// Kills fall within the time that the work took, undisturbed, on this machine.
	uploadTime, scoringTime, approvalTime time.Duration
	inReview                              *upload
	boardsRead                            int
}

func TestKilledAtAnyMomentNothingAcceptedIsLost(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		t.Parallel()
		k := &killer{site: newSite(t, config).furnish(), random: rand.New(rand.NewPCG(*seed, uint64(len(t.Name()))))}
		k.server = k.serve()
		k.seen = k.server.watch()
		moments := []struct {
			name string
			kill func() (cutShort bool)
		}{{"upload", k.duringUpload}, {"scoring", k.duringScoring}, {"approval", k.duringApproval}, {"rescoring", k.duringRescoring}}
		cutShort, slowest := map[string]int{}, time.Duration(0)
		for range killRounds {
			k.rehearse()
			for done, i := range k.random.Perm(len(moments)) {
				if moments[i].kill() {
					cutShort[moments[i].name]++
				}
				if (done+1)%killsPerRecovery == 0 {
					slowest = max(slowest, k.settle(k.server.started))
				}
			}
			k.audit(k.server)
		}
		k.killAfter(0)
		t.Logf("seed %d: %d kills, of which these cut work short: %v; %d submissions; %d different boards read; slowest recovery %v",
			*seed, killRounds*len(moments), cutShort, len(k.uploads), k.boardsRead, slowest)
		if killRounds > 1 && len(cutShort) < len(moments) {
			t.Errorf("some work was never cut short, so its recovery was not tested: %v", cutShort)
		}
	})
}

func timed(work func()) time.Duration {
	started := time.Now()
	work()
	return time.Since(started)
}

// rehearse publishes one entry and leaves another in review, and times the steps.
func (k *killer) rehearse() {
	u := k.newUpload()
	k.uploadTime = timed(func() { k.server.submit(k.t, u) })
	k.awaitScoring(u)
	k.scoringTime = timed(func() { k.settle(time.Now()) })
	k.server.sendForReview(k.t, u)
	k.approvalTime = timed(func() { k.approve(k.server, u) })
	k.inReview = k.server.sendForReview(k.t, k.server.submit(k.t, k.newUpload()))
}

// killAfter kills the server and any other processes at a random moment within a time, and checks what readers saw until then.
func (k *killer) killAfter(maxWait time.Duration, others ...*process) {
	time.Sleep(time.Duration(k.random.Float64() * float64(maxWait)))
	for _, p := range append(others, k.server.process) {
		p.kill()
	}
	for _, board := range <-k.seen {
		k.checkBoard(board)
		k.boardsRead++
	}
	k.checkWhole()
}

func (k *killer) restart() {
	k.server = k.serve()
	k.seen = k.server.watch()
}

func (k *killer) duringUpload() bool {
	u, at := k.newUpload(), k.server
	answered := inBackground(func() answer { return at.post(u) })
	k.killAfter(k.uploadTime)
	a := <-answered
	k.restart()
	if a.status != 0 {
		k.server.submission(k.t, u.accepted(k.t, a))
	}
	k.server.submit(k.t, u)
	return a.status == 0
}

func (k *killer) duringScoring() bool {
	u := k.server.submit(k.t, k.newUpload())
	k.awaitScoring(u)
	k.killAfter(k.scoringTime)
	cutShort := k.count(tasks+" WHERE kind = $1 AND subject = $2", store.ScoreTask, u.receipt.ID) > 0
	k.restart()
	// Sent again by someone who never saw the answer, it is still one submission.
	k.server.submit(k.t, u)
	return cutShort
}

func (k *killer) duringApproval() bool {
	u, at := k.inReview, k.server
	answered := inBackground(func() answer { return at.act(u, "approve", k.token) })
	k.killAfter(k.approvalTime)
	a := <-answered
	k.restart()
	if a.status != 0 {
		a.expect(k.t, http.StatusOK)
	} else if k.server.submission(k.t, u).Status == benchmark.InReview {
		k.approve(k.server, u)
	}
	u.approved = true
	k.server.act(u, "approve", k.token).expect(k.t, http.StatusConflict)
	return a.status == 0
}

// duringRescoring kills the command too, since either may be doing the work. Nobody runs it again.
func (k *killer) duringRescoring() bool {
	adding := launch(k.t, k.nextVersion()...)
	waitFor(k.t, "rescoring began", func() bool { return k.held(publish.ReleaseTask) > 0 || adding.ended() })
	k.killAfter(k.scoringTime*time.Duration(k.count("submissions WHERE status = 'published'"))/2, adding)
	cutShort := k.count("versions WHERE id NOT IN (SELECT version_id FROM revisions)") > 0
	k.restart()
	return cutShort
}
