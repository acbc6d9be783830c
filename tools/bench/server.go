//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// server is a running program that answers HTTP on loopback.
type server struct {
	command *exec.Cmd
	base    string
	// started is how long it took to give its first page.
	started time.Duration
	// site is nil for the peer.
	site          *site
	stopRecording func()
}

func freePort() (string, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(probe.Addr().String())
	return port, errors.Join(err, probe.Close())
}

// start runs a program on a free port, and waits for a page. Its log goes to a file, as it would in service.
// profiles is where the recorder finds the program's, or nil.
func (b *bench) start(page string, profiles *server, command func(port string) *exec.Cmd) (*server, error) {
	port, err := freePort()
	output, outputErr := os.Create(filepath.Join(b.scratch, "server.log"))
	if err := errors.Join(err, outputErr); err != nil {
		return nil, err
	}
	s := &server{command: command(port), base: "http://127.0.0.1:" + port, stopRecording: func() {}}
	s.command.Stdout, s.command.Stderr = output, output
	began := time.Now()
	if err := errors.Join(s.command.Start(), output.Close()); err != nil {
		return nil, err
	}
	if profiles != nil {
		s.stopRecording = sync.OnceFunc(b.recorder.follow(profiles, s.command.Process))
	}
	for time.Since(began) < time.Minute {
		if _, err = s.get(page); err == nil {
			s.started = time.Since(began)
			return s, nil
		}
		time.Sleep(2 * time.Millisecond)
	}
	s.stop()
	return nil, err
}

// stop does not care how the server ends.
func (s *server) stop() {
	s.stopRecording()
	_ = s.command.Process.Signal(syscall.SIGTERM)
	_ = s.command.Wait()
}

var client = &http.Client{Timeout: 2 * time.Minute}

// errPending is a page that is still being worked out in the background.
var errPending = errors.New("not ready yet")

func (s *server) get(path string) ([]byte, error) { return s.getAs(path, "") }

// getAs leaves the body as it was sent where an encoding is named.
func (s *server) getAs(path, encoding string) ([]byte, error) {
	request, err := http.NewRequest(http.MethodGet, s.base+path, nil)
	if err != nil {
		return nil, err
	}
	if encoding != "" {
		request.Header.Set("Accept-Encoding", encoding)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	switch {
	case err != nil || response.StatusCode == http.StatusOK:
		return body, err
	case response.StatusCode == http.StatusAccepted:
		return body, errPending
	}
	return body, fmt.Errorf("%s: %s", path, response.Status)
}

// settle waits for the work that follows a start, and then gives the addresses to ask for.
func (s *server) settle() (*addresses, error) {
	if err := s.await(leaderboard); err != nil {
		return nil, err
	}
	defer s.site.recorder.take() // that work belongs in no row's profile
	return newAddresses(s)
}

// await asks for each of a board's pages that need background work, until it is ready. No row times these addresses.
func (s *server) await(board string) error {
	for _, page := range []string{"/cliches", "/validity", "/robustness", "/gallery"} {
		if _, err := s.getWhenReady(board + page + "?page=99"); err != nil {
			return err
		}
	}
	return nil
}

// getWhenReady asks again while the page says that it is being worked out.
func (s *server) getWhenReady(path string) ([]byte, error) {
	deadline := time.Now().Add(10 * time.Minute)
	body, err := s.get(path)
	for errors.Is(err, errPending) && time.Now().Before(deadline) {
		body, err = s.get(path)
	}
	return body, err
}

var requestRate = regexp.MustCompile(`Requests/sec:\s*([\d.]+)`)

// rate is pages a second under wrk, which shares the machine.
func (s *server) rate(path string) (float64, error) {
	wrk := exec.Command("wrk", "-t1", "-c32", "-d4s", "--timeout", "10s", "-H", "Accept-Encoding: gzip", s.base+path)
	output, err := wrk.CombinedOutput()
	match := requestRate.FindSubmatch(output)
	if err != nil || match == nil || strings.Contains(string(output), "Non-2xx") {
		return 0, errors.Join(fmt.Errorf("wrk on %s:\n%s", path, output), err)
	}
	return strconv.ParseFloat(string(match[1]), 64)
}

type timing struct {
	path string
	took time.Duration
	// size is that of the body, uncompressed.
	size int
}

// timeEach asks for each address once, one after another, and lists them from the quickest.
func (s *server) timeEach(paths []string) ([]timing, error) {
	timings := make([]timing, len(paths))
	for i, path := range paths {
		started := time.Now()
		body, err := s.getWhenReady(path)
		if err != nil {
			return nil, err
		}
		timings[i] = timing{path, time.Since(started), len(body)}
	}
	slices.SortFunc(timings, func(a, b timing) int { return int(a.took - b.took) })
	return timings, nil
}

// percentiles also logs the addresses from the 95th on.
func percentiles(timings []timing) (p95, median time.Duration) {
	at95 := (len(timings)*95+99)/100 - 1
	for _, slow := range timings[at95:] {
		log.Printf("  %4d ms %s", slow.took.Milliseconds(), slow.path)
	}
	return timings[at95].took, timings[len(timings)/2].took
}
