//go:build linux

package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// explain runs a part again with its servers profiled, so that no figure in the table bears the profiler's cost.
func (b *bench) explain(p part, missed []string) (err error) {
	log.Printf("running %s again, under the profiler…", p.name)
	if err := os.MkdirAll(b.profiles, 0o750); err != nil {
		return err
	}
	again := *b
	again.recorder = &recorder{folder: b.scratch}
	again.table = table{columns: b.table.columns, instead: func(work, budget string) {
		seconds := again.recorder.take()
		if slices.Contains(missed, work) {
			explanation, saveErr := again.saveProfiles(work, budget, seconds)
			b.explanations, err = append(b.explanations, explanation), errors.Join(err, saveErr)
		}
	}}
	runErr := again.onSite(p)
	return errors.Join(err, runErr)
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// saveProfiles joins the seconds of a row's CPU profile, and gives its top functions. A budget of memory gets the heap's too.
func (b *bench) saveProfiles(work, budget string, seconds []string) (string, error) {
	title := b.table.latestColumn() + ": " + work
	path := filepath.Join(b.profiles, notInFileName.ReplaceAllString(strings.ToLower(title), "-"))
	if len(seconds) == 0 {
		return "", fmt.Errorf("%s: no server ran, so there is no profile", title)
	}
	explanation, err := summarise(path+".cpu.pprof", seconds)
	if heap := b.recorder.largestHeap(); err == nil && heap != "" && strings.Contains(budget, "MB") {
		var ofHeap string
		ofHeap, err = summarise(path+".heap.pprof", []string{heap})
		explanation += ofHeap
	}
	return "### " + title + "\n" + explanation, err
}

// summarise joins profiles into a file, and lists the functions that cost most: by themselves, and ours with what they call.
func summarise(path string, profiles []string) (string, error) {
	var text strings.Builder
	for _, args := range [][]string{
		append([]string{"-proto", "-output", path}, profiles...),
		{"-top", "-nodecount=12", path},
		{"-top", "-nodecount=25", "-cum", "-show=^cultureboard/", path},
	} {
		command := exec.Command("go", append([]string{"tool", "pprof", "-symbolize=none"}, args...)...)
		output, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("%s: %w", command, err)
		}
		if _, rows, found := strings.Cut(string(output), "Showing nodes"); found {
			text.WriteString("Showing nodes" + rows)
		}
	}
	return fmt.Sprintf("\n`%s`\n\n```\n%s```\n", path, text.String()), nil
}

// recorder profiles a server a second at a time. The server's profiler must be told beforehand how long to run, and
// nobody knows how long a row will take.
type recorder struct {
	folder string
	// recording is held while a second is being recorded.
	recording sync.Mutex
	seconds   []string
	// heap is the heap's profile from when a server's peak memory last rose above peak, the highest in this row.
	heap string
	peak int
}

// follow records a server, whose profiles are at another address, until the function that it returns is called.
func (r *recorder) follow(profiles *server, process *os.Process) (stop func()) {
	stopped := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(time.Millisecond):
				r.recordSecond(profiles, process)
			}
		}
	})
	return func() {
		close(stopped)
		following.Wait()
	}
}

// recordSecond passes over failures, since the server may not be listening yet.
func (r *recorder) recordSecond(profiles *server, process *os.Process) {
	r.recording.Lock()
	defer r.recording.Unlock()
	second, err := r.fetch(profiles, "profile?seconds=1")
	if err != nil {
		return
	}
	r.seconds = append(r.seconds, second)
	if peak := peakMegabytes(process); peak > r.peak {
		r.peak = peak
		r.heap, _ = r.fetch(profiles, "heap")
	}
}

func (r *recorder) fetch(profiles *server, name string) (path string, err error) {
	profile, err := profiles.get("/debug/pprof/" + name)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(r.folder, "*.pprof")
	if err != nil {
		return "", err
	}
	_, err = file.Write(profile)
	return file.Name(), errors.Join(err, file.Close())
}

// take waits for the second in hand, and gives the files of all since it was last called. A nil recorder has none.
func (r *recorder) take() []string {
	if r == nil {
		return nil
	}
	r.recording.Lock()
	seconds := r.seconds
	r.seconds, r.peak = nil, 0
	r.recording.Unlock()
	// This lets the next second begin before the next row's work does.
	time.Sleep(20 * time.Millisecond)
	return seconds
}

func (r *recorder) largestHeap() string {
	r.recording.Lock()
	defer r.recording.Unlock()
	return r.heap
}
