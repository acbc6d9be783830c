//go:build unix

package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	_ "cultureboard/web" // so that go test does not reuse a result after the site has changed
)

var binary string

func TestMain(m *testing.M) {
	if err := withBinary(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withBinary(m *testing.M) (err error) {
	folder, err := os.MkdirTemp("", "cultureboard-e2e-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	binary = filepath.Join(folder, "cultureboard")
	if said, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "cultureboard/cmd/cultureboard").CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the program: %w\n%s", err, said)
	}
	m.Run()
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patience bounds the waits that are no promise of the site's.
const patience = time.Minute

func waitUntil(t *testing.T, deadline time.Time, what string, holds func() bool) {
	t.Helper()
	for pause := time.Millisecond; !holds(); pause = min(pause+time.Millisecond, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it took too long until %s", what)
		}
		time.Sleep(pause)
	}
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	waitUntil(t, time.Now().Add(patience), what, holds)
}

// command keeps the settings of whoever runs the tests away from the program.
func command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "CULTUREBOARD_") })
	// No test may download a model, or find one that this machine happens to have.
	cmd.Env = append(cmd.Env, "HF_HUB_OFFLINE=1", "HF_HUB_CACHE="+filepath.Dir(binary))
	return cmd
}

// run gives what a command that must succeed has printed.
func run(t *testing.T, input string, args ...string) []byte {
	t.Helper()
	var notes bytes.Buffer
	cmd := command(args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &notes
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &notes)
	}
	return printed
}

// process is the program, running in the background until the test ends at the latest.
type process struct {
	cmd     *exec.Cmd
	logFile string
	// life ends when the process has.
	life context.Context
}

func launch(t *testing.T, args ...string) *process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	life, end := context.WithCancel(context.Background())
	p := &process{cmd: command(args...), logFile: log.Name(), life: life}
	p.cmd.Stdout, p.cmd.Stderr = log, log
	go func() {
		<-life.Done()
		_ = log.Close()
	}()
	t.Cleanup(end)
	must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // ProcessState tells how it ended
		end()
	}()
	t.Cleanup(func() {
		p.kill()
		if troubles := trouble.FindAllString(p.log(), 10); t.Failed() && len(troubles) > 0 {
			t.Logf("process %d logged:\n%s", p.cmd.Process.Pid, strings.Join(troubles, "\n"))
		}
	})
	return p
}

var trouble = regexp.MustCompile(`.*(level=WARN|level=ERROR|panic).*`)

func (p *process) log() string {
	log, _ := os.ReadFile(p.logFile) // an empty one fails whatever waits for it
	return string(log)
}

func (p *process) ended() bool { return p.life.Err() != nil }

// kill sends SIGKILL, and waits for the end.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.life.Done()
}

// server is a process that serves the site.
type server struct {
	*process
	started time.Time
	origin  string
}

var listening = regexp.MustCompile(`addr(?:=|":")(127\.0\.0\.1:\d+)[ "]`)

// ready waits for the server to say where it listens.
func (s *server) ready(t *testing.T) *server {
	t.Helper()
	waitFor(t, "the server listened", func() bool {
		if s.ended() {
			t.Fatalf("the server ended:\n%s", s.log())
		}
		found := listening.FindStringSubmatch(s.log())
		if found != nil {
			s.origin = "http://" + found[1]
		}
		return found != nil
	})
	return s
}
