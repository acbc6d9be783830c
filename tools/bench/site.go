//go:build linux

package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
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
	"cultureboard/internal/store"
)

type bench struct {
	binary, scratch, keep, profiles string
	// postgres is "" while SQLite is measured.
	postgres string
	table    table
	peer     *peerRates
	// leftovers holds, by schema, the sites to remove once the database has been measured.
	leftovers map[string]*site
	// recorder is nil except while a part is run again for its profiles, which become the explanations.
	recorder     *recorder
	explanations []string
}

// site is one database with a synthetic benchmark in it.
type site struct {
	*bench
	benchmark *benchmark.Benchmark
	database  store.Config
	flags     []string
}

// onSite runs a part on its database. A large one is filled only if it is not there yet, and any other starts empty.
func (b *bench) onSite(p part) error {
	root := b.scratch
	if p.data.large && b.keep != "" {
		root = b.keep
	}
	s := &site{bench: b, benchmark: synthetic.BenchmarkOf(p.data.method)}
	s.database.DataDir = filepath.Join(root, p.data.name+"-"+b.table.latestColumn())
	s.flags = []string{"--data-dir", s.database.DataDir}
	schema := "bench_" + p.data.name
	if b.postgres != "" {
		if err := s.useSchema(schema); err != nil {
			return err
		}
	}
	if !p.data.large || !s.exists(schema) {
		if err := s.create(schema, p.data); err != nil {
			return errors.Join(err, s.remove(schema))
		}
	}
	if root == b.scratch {
		b.leftovers[schema] = s
	}
	// This brings a database of an earlier release up to date, which is no part of a start.
	if err := s.addBenchmark(s.benchmark); err != nil {
		return err
	}
	return p.measure(b, s)
}

// useSchema points the site at a schema in PostgreSQL.
func (s *site) useSchema(schema string) error {
	address, err := url.Parse(s.postgres)
	if err != nil {
		return err
	}
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	s.database.DatabaseURL = address.String()
	s.flags = append(s.flags, "--database-url", s.database.DatabaseURL)
	return nil
}

func (s *site) exists(schema string) bool {
	_, err := os.Stat(s.database.DataDir)
	return err == nil && s.inPostgres("SELECT '"+schema+"'::regnamespace") == nil
}

func (s *site) create(schema string, d data) error {
	if err := errors.Join(s.remove(schema), os.MkdirAll(s.database.DataDir, 0o750), s.inPostgres("CREATE SCHEMA "+schema)); err != nil {
		return err
	}
	if err := s.addBenchmark(s.benchmark); err != nil || d.fill == nil {
		return err
	}
	log.Printf("filling the database for %s…", d.name)
	return d.fill(s)
}

func (s *site) remove(schema string) error {
	return errors.Join(os.RemoveAll(s.database.DataDir), s.inPostgres("DROP SCHEMA IF EXISTS "+schema+" CASCADE"))
}

// inPostgres does nothing while SQLite is measured.
func (b *bench) inPostgres(statement string) error {
	if b.postgres == "" {
		return nil
	}
	db, err := sql.Open("pgx", b.postgres)
	if err != nil {
		return err
	}
	_, err = db.Exec(statement)
	return errors.Join(err, db.Close())
}

func (s *site) addBenchmark(b *benchmark.Benchmark) error {
	content, err := json.Marshal(b)
	file := filepath.Join(s.scratch, "benchmark.json")
	if err := errors.Join(err, os.WriteFile(file, content, 0o600)); err != nil {
		return err
	}
	_, _, err = s.command("benchmark", "add", file)
	return err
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

// serveSettled waits for the work that follows a start. Unless it fails, the caller must stop the server.
func (s *site) serveSettled() (*server, *addresses, error) {
	ours, err := s.serve()
	if err != nil {
		return nil, nil, err
	}
	made, err := ours.settle()
	if err != nil {
		ours.stop()
		return nil, nil, err
	}
	return ours, made, nil
}

func (s *site) serve() (*server, error) {
	args := append([]string{"serve"}, s.flags...)
	var profiles *server
	if s.recorder != nil {
		port, err := freePort()
		if err != nil {
			return nil, err
		}
		args = append(args, "--metrics-addr", "127.0.0.1:"+port)
		profiles = &server{base: "http://127.0.0.1:" + port}
	}
	ours, err := s.start(leaderboard, profiles, func(port string) *exec.Cmd {
		return exec.Command(s.binary, append(args, "--addr", "127.0.0.1:"+port)...)
	})
	if err == nil {
		ours.site = s
	}
	return ours, err
}
