// Package progress shows how far long work has got: as a bar on a terminal, and as an occasional plain line elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/cheggaaa/pb/v3"
	"golang.org/x/term"
)

const (
	figures      = `{{counters . "%s of %s"}}{{string . "detail"}}{{string . "left"}}`
	terminalLine = `{{string . "label"}} {{if gt .Total 0}}{{bar . "[" "=" ">" " " "]"}} {{end}}` + figures
	logLine      = `{{if not .IsFinished}}{{string . "label"}} ` + figures + "\n{{end}}"
	logEvery     = 10 * time.Second
	eraseLine    = "\r\x1b[K"
)

// Reporter writes bars and remarks to one writer. It and its bars are safe for concurrent use.
type Reporter struct {
	// Terminal says whether a line can be redrawn.
	Terminal bool

	mutex sync.Mutex
	out   io.Writer
}

// New makes a Reporter, which is silent if out is nil.
func New(out io.Writer) *Reporter {
	if out == nil {
		out = io.Discard
	}
	file, isFile := out.(*os.File)
	return &Reporter{out: out, Terminal: isFile && term.IsTerminal(int(file.Fd()))}
}

// Write lets bars and remarks take turns. It drops an empty write, of which a logger would make a line.
func (r *Reporter) Write(text []byte) (int, error) {
	if len(text) == 0 {
		return 0, nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.out.Write(text)
}

// Note writes a remark in a line of its own, above any bar.
func (r *Reporter) Note(format string, args ...any) {
	if r.Terminal {
		format = eraseLine + format
	}
	_, _ = fmt.Fprintf(r, format+"\n", args...) // The work is worth finishing even if nobody can be told.
}

// Bar counts the work that is done. Finish removes it, and must be called.
type Bar struct{ *pb.ProgressBar }

// Start shows a bar. A total below 1 means that it is unknown.
func (r *Reporter) Start(label string, total int64) Bar {
	bar := Bar{pb.New64(total)}
	// Without Color, the library would filter what it writes, and might split a line.
	bar.Set("label", label).Set("left", timeLeft(bar)).Set(pb.Color, true)
	if r.Terminal {
		bar.SetTemplate(terminalLine).Set(pb.Terminal, true).Set(pb.CleanOnFinish, true).SetMaxWidth(100)
	} else {
		bar.SetTemplate(logLine).SetRefreshRate(logEvery)
	}
	bar.SetWriter(r).Start()
	return bar
}

// SetDetail shows a few words after the count.
func (b Bar) SetDetail(detail string) { b.Set("detail", ", "+detail) }

// timeLeft goes by the mean speed. The library's own estimate follows the last few seconds, and swings when steps are slow.
type timeLeft Bar

func (t timeLeft) String() string {
	done, total := t.Current(), t.Total()
	if done <= 0 || done > total {
		return ""
	}
	left := time.Duration(float64(time.Since(t.StartTime())) * float64(total-done) / float64(done))
	return fmt.Sprintf(", %s left", left.Round(time.Second))
}
