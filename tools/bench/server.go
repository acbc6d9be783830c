//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
	switch err = errors.Join(err, response.Body.Close()); {
	case err == nil && response.StatusCode == http.StatusAccepted:
		err = errPending
	case err == nil && response.StatusCode != http.StatusOK:
		err = fmt.Errorf("%s: %s", path, response.Status)
	}
	return body, err
}

// settle waits for the work that follows a start.
func (s *server) settle() (err error) {
	for deadline := time.Now().Add(10 * time.Minute); time.Now().Before(deadline); {
		if _, err = s.get(leaderboard + "/validity"); !errors.Is(err, errPending) {
			break
		}
	}
	return err
}

var requestRate = regexp.MustCompile(`Requests/sec:\s*([\d.]+)`)

// rate is pages a second under wrk, which shares the machine.
func (s *server) rate(path string) (float64, error) {
	output, err := exec.Command("wrk", "-t1", "-c32", "-d4s", "--timeout", "10s", "-H", "Accept-Encoding: gzip", s.base+path).CombinedOutput()
	match := requestRate.FindSubmatch(output)
	if err != nil || match == nil || strings.Contains(string(output), "Non-2xx") {
		return 0, errors.Join(fmt.Errorf("wrk on %s:\n%s", path, output), err)
	}
	return strconv.ParseFloat(string(match[1]), 64)
}

type timing struct {
	path string
	took time.Duration
}

// timeEach asks for each address once, one after another, and lists them from the quickest.
func (s *server) timeEach(paths []string) ([]timing, error) {
	timings := make([]timing, len(paths))
	for i, path := range paths {
		started := time.Now()
		if _, err := s.get(path); err != nil {
			return nil, err
		}
		timings[i] = timing{path, time.Since(started)}
	}
	slices.SortFunc(timings, func(a, b timing) int { return int(a.took - b.took) })
	return timings, nil
}
