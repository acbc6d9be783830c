package embedding

import (
	"fmt"
	"io"
	"sync"
	"time"

	"cultureboard/internal/text"
)

const reportEvery = 2 * time.Second

// progress writes whole lines, which read as well in a log as on a terminal.
type progress struct {
	mutex sync.Mutex
	out   io.Writer
}

func (p *progress) starting(model string, total, cached int) {
	p.say("Embedding %s with %s (%s cached)", text.Count(total, "text"), model, text.Number(cached))
}

func (p *progress) reached(done, total int) {
	p.say("Embedded %s of %s", text.Number(done), text.Count(total, "text"))
}

func (p *progress) retrying(cause string, wait time.Duration) {
	p.say("The embeddings endpoint %s; trying again in %s", cause, wait.Round(100*time.Millisecond))
}

func (p *progress) notCaching(err error) {
	p.say("Vectors are not being cached (%v); check --cache-dir", err)
}

func (p *progress) say(format string, args ...any) {
	if p.out == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	_, _ = fmt.Fprintf(p.out, format+"\n", args...) // The work is worth finishing even if nobody can be told.
}
