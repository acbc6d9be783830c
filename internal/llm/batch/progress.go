package batch

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"cultureboard/internal/text"
)

const (
	barWidth  = 16
	eraseLine = "\r\x1b[K"
	// logEvery spaces the lines of progress where they cannot be redrawn.
	logEvery = 10 * time.Second
	fewCalls = 20
)

// progress shows how far a run is, and lets remarks through above the bar.
type progress struct {
	out      io.Writer
	terminal bool

	mutex                         sync.Mutex
	total, done, failures, tokens int
	started, logged               time.Time
}

func (p *progress) update(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change()
	switch {
	case p.total == 0:
	case p.terminal:
		p.write(eraseLine + p.bar(time.Since(p.started)))
	case time.Since(p.logged) >= logEvery:
		p.write(p.bar(time.Since(p.started)) + "\n")
		p.logged = time.Now()
	}
}

func (p *progress) start(calls int) {
	p.update(func() { p.total, p.started, p.logged = calls, time.Now(), time.Now() })
}

func (p *progress) called()         { p.update(func() { p.done++ }) }
func (p *progress) used(tokens int) { p.update(func() { p.tokens += tokens }) }
func (p *progress) say(line string) { p.update(func() { p.writeLine(line) }) }

// failed shows the first failure at once, so that a long run that is going wrong can be stopped.
func (p *progress) failed(name string, cause error) {
	p.update(func() {
		if p.failures++; p.failures == 1 && p.total-p.done > fewCalls {
			p.writeLine(fmt.Sprintf("%s failed: %v. Going on; all failures are listed at the end.", name, cause))
		}
	})
}

func (p *progress) finish() {
	p.update(func() {
		if p.total > 0 {
			p.writeLine(fmt.Sprintf("Made %s in %s, using %s.", text.Count(p.done, "call"), time.Since(p.started).Round(time.Second), text.Count(p.tokens, "token")))
		}
		p.total = 0
	})
}

func (p *progress) bar(elapsed time.Duration) string {
	done := min(p.done, p.total)
	filled := barWidth * done / p.total
	s := fmt.Sprintf("[%s%s] %s/%s, %s", strings.Repeat("=", filled), strings.Repeat(" ", barWidth-filled),
		text.Number(done), text.Number(p.total), text.Count(p.tokens, "token"))
	if p.failures > 0 {
		s += ", " + text.Number(p.failures) + " failed"
	}
	if done > 0 {
		s += fmt.Sprintf(", %s left", (elapsed / time.Duration(done) * time.Duration(p.total-done)).Round(time.Second))
	}
	return s
}

func (p *progress) writeLine(line string) {
	if p.terminal && p.total > 0 {
		line = eraseLine + line
	}
	p.write(line + "\n")
}

func (p *progress) write(text string) {
	_, _ = io.WriteString(p.out, text) // The work is worth finishing even if nobody can be told.
}
