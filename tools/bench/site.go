//go:build linux

package main

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
)

type bench struct {
	binary, scratch, keep string
	// postgres is "" while SQLite is measured.
	postgres string
	table    table
	peer     *peerRates
}

// site is one database with the synthetic benchmark in it.
type site struct {
	*bench
	flags []string
	drop  func() error
}

// newSite makes an empty database. A lasting one is used again, entries and all, where -keep has it.
func (b *bench) newSite(name string, lasting bool) (s *site, isNew bool, err error) {
	lasting = lasting && b.keep != ""
	folder := filepath.Join(map[bool]string{true: b.keep, false: b.scratch}[lasting], name+"-"+b.table.columns[len(b.table.columns)-1])
	_, absent := os.Stat(folder)
	s = &site{bench: b, flags: []string{"--data-dir", folder}, drop: func() error { return nil }}
	if b.postgres != "" {
		address, err := url.Parse(b.postgres)
		if err != nil {
			return nil, false, err
		}
		schema, query := "bench_"+name, address.Query()
		query.Set("search_path", schema)
		address.RawQuery = query.Encode()
		s.flags = append(s.flags, "--database-url", address.String())
		if !lasting {
			s.drop = func() error { return b.execute("DROP SCHEMA " + schema + " CASCADE") }
		}
		if absent != nil {
			if err := b.execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE; CREATE SCHEMA " + schema); err != nil {
				return nil, false, err
			}
		}
	}
	content, err := json.Marshal(synthetic.Benchmark())
	file := filepath.Join(b.scratch, "benchmark.json")
	if err := errors.Join(err, os.MkdirAll(folder, 0o750), os.WriteFile(file, content, 0o600)); err != nil {
		return nil, false, err
	}
	_, _, err = s.command("benchmark", "add", file)
	return s, absent != nil, err
}

func (b *bench) execute(statement string) error {
	db, err := sql.Open("pgx", b.postgres)
	if err != nil {
		return err
	}
	_, err = db.Exec(statement)
	return errors.Join(err, db.Close())
}

// command runs the binary, and gives its time and its peak memory in MB.
func (s *site) command(args ...string) (took time.Duration, megabytes int, err error) {
	command := exec.Command(s.binary, append(args, s.flags...)...)
	started := time.Now()
	if err := command.Start(); err != nil {
		return 0, 0, err
	}
	// The peak that the system reports at exit includes this program's own, from before the fork; so it is watched instead.
	done := make(chan error)
	go func() { done <- command.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil {
				err = fmt.Errorf("%s: %w", command, err)
			}
			return time.Since(started), megabytes, err
		case <-time.After(20 * time.Millisecond):
			megabytes = max(megabytes, peakMegabytes(command.Process))
		}
	}
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMegabytes is 0 for a process that has ended.
func peakMegabytes(process *os.Process) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	match := peakLine.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kibibytes, _ := strconv.Atoi(string(match[1]))
	return kibibytes * 1024 / 1_000_000
}

// results writes an entry's results file, over the one before.
func (b *bench) results(options synthetic.Options) (model, path string, err error) {
	run, err := synthetic.Run(synthetic.Benchmark(), options)
	if err != nil {
		return "", "", err
	}
	file, err := os.Create(filepath.Join(b.scratch, "results.jsonl"))
	if err != nil {
		return "", "", err
	}
	return run.Details.Model, file.Name(), errors.Join(benchmark.WriteResults(file, run.Samples), file.Close())
}

func (s *site) add(options synthetic.Options) (time.Duration, int, error) {
	model, path, err := s.results(options)
	if err != nil {
		return 0, 0, err
	}
	return s.command("entry", "add", "--benchmark", "synthetic", "--model", model, path)
}

func (s *site) fill(times int) error {
	for _, options := range synthetic.PaperScale(times) {
		if _, _, err := s.add(options); err != nil {
			return err
		}
	}
	return nil
}

// server is a running program that answers HTTP on loopback.
type server struct {
	command *exec.Cmd
	base    string
	// started is how long it took to give its first page.
	started time.Duration
}

// start runs a program on a free port, and waits for a page. Its log goes to a file, as it would in service.
func (b *bench) start(page string, command func(port string) *exec.Cmd) (*server, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	_, port, err := net.SplitHostPort(probe.Addr().String())
	output, outputErr := os.Create(filepath.Join(b.scratch, "server.log"))
	if err := errors.Join(err, outputErr, probe.Close()); err != nil {
		return nil, err
	}
	s := &server{command: command(port), base: "http://127.0.0.1:" + port}
	s.command.Stdout, s.command.Stderr = output, output
	began := time.Now()
	if err := errors.Join(s.command.Start(), output.Close()); err != nil {
		return nil, err
	}
	for time.Since(began) < time.Minute {
		if _, err = s.get(page); err == nil {
			s.started = time.Since(began)
			return s, nil
		}
		time.Sleep(2 * time.Millisecond)
	}
	s.stop()
	return nil, cmp.Or(err, errors.New("the server never answered"))
}

func (s *site) serve() (*server, error) {
	return s.start(leaderboard, func(port string) *exec.Cmd {
		return exec.Command(s.binary, append([]string{"serve", "--addr", "127.0.0.1:" + port}, s.flags...)...)
	})
}

// stop does not care how the server ends.
func (s *server) stop() {
	_ = s.command.Process.Signal(syscall.SIGTERM)
	_ = s.command.Wait()
}
