package jobs

import (
	"sync"
	"time"
)

// lastChances keeps apart the tasks that one more death would end. All that was running dies together, and would start
// again together, so that the task which kills the program would take the others with it.
type lastChances struct {
	// headStart is how long one may run alone. Beyond that it may be hanging, and must hold up no other.
	headStart time.Duration

	mu      sync.Mutex
	latest  int64
	started time.Time
}

// begin reports whether a job may start now. One that does must end.
func (l *lastChances) begin(jobID int64) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.started) < l.headStart {
		return false
	}
	l.latest, l.started = jobID, time.Now()
	return true
}

func (l *lastChances) end(jobID int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.latest == jobID {
		l.started = time.Time{}
	}
}
