//go:build linux

package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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
	isNew bool
}

// onSite measures on a database of its own. A lasting one stays in the -keep folder, and is used again with its entries.
func (b *bench) onSite(name string, lasting bool, measure func(*site) error) (err error) {
	root := b.scratch
	if lasting {
		root = b.keep
	}
	folder := filepath.Join(root, name+"-"+b.table.latestColumn())
	_, absent := os.Stat(folder)
	s := &site{bench: b, flags: []string{"--data-dir", folder}, isNew: absent != nil}
	schema := "bench_" + name
	if b.postgres != "" {
		if err := s.useSchema(schema); err != nil {
			return err
		}
		if !lasting {
			defer func() { err = errors.Join(err, b.execute("DROP SCHEMA "+schema+" CASCADE")) }()
		}
	}
	content, err := json.Marshal(synthetic.Benchmark())
	file := filepath.Join(b.scratch, "benchmark.json")
	if err := errors.Join(err, os.MkdirAll(folder, 0o750), os.WriteFile(file, content, 0o600)); err != nil {
		return err
	}
	if _, _, err := s.command("benchmark", "add", file); err != nil {
		return err
	}
	return measure(s)
}

// useSchema points the site at a schema in PostgreSQL, which is emptied if the site is new.
func (s *site) useSchema(schema string) error {
	address, err := url.Parse(s.postgres)
	if err != nil {
		return err
	}
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	s.flags = append(s.flags, "--database-url", address.String())
	if !s.isNew {
		return nil
	}
	return s.execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE; CREATE SCHEMA " + schema)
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

func (s *site) serve() (*server, error) {
	return s.start(leaderboard, func(port string) *exec.Cmd {
		return exec.Command(s.binary, append([]string{"serve", "--addr", "127.0.0.1:" + port}, s.flags...)...)
	})
}
