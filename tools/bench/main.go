//go:build linux

// Command bench measures the speed and memory budgets against the real binary, on made-up data, with Datasette serving
// the same rows as the peer. It needs wrk and datasette on the PATH, and uses PostgreSQL too where
// CULTUREBOARD_TEST_POSTGRES names one. It prints a Markdown table, and fails if a budget is missed. The part with the
// missed budget is then run again under the profiler, to say why.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"time"
)

func main() {
	b := &bench{}
	flag.StringVar(&b.binary, "binary", "bin/cultureboard", "the binary to measure")
	flag.StringVar(&b.keep, "keep", "", "a folder in which the large databases stay for the next run")
	flag.StringVar(&b.profiles, "profiles", "bin/profiles", "the folder for the profiles of missed budgets, or \"\" for none")
	only := flag.String("only", "", "the parts to run, with commas between them: "+partNames())
	flag.Parse()
	chosen, err := chooseParts(*only)
	if err == nil {
		err = b.run(chosen)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(chosen []part) (err error) {
	for _, p := range chosen {
		for _, tool := range p.needs {
			if _, err := exec.LookPath(tool); err != nil {
				return fmt.Errorf("%w (Debian has wrk, and conda-forge datasette)", err)
			}
		}
	}
	if b.scratch, err = os.MkdirTemp("", "cultureboard-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	err = b.measure("SQLite", "", chosen)
	if postgres := os.Getenv("CULTUREBOARD_TEST_POSTGRES"); postgres == "" {
		log.Print("skipping PostgreSQL: set CULTUREBOARD_TEST_POSTGRES to its URL")
	} else {
		err = errors.Join(err, b.measure("PostgreSQL", postgres, chosen))
	}
	fmt.Printf("%d cores, %s\n\n%s", runtime.NumCPU(), runtime.Version(), b.table.markdown())
	for _, explanation := range b.explanations {
		fmt.Printf("\n%s", explanation)
	}
	if len(b.table.missed) > 0 {
		err = errors.Join(err, fmt.Errorf("%d figures miss their budget", len(b.table.missed)))
	}
	return err
}

// measure adds one database's column to the table. A part that fails does not keep the others from being measured.
func (b *bench) measure(database, postgres string, chosen []part) (failed error) {
	b.postgres, b.leftovers = postgres, map[string]*site{}
	b.table.columns = append(b.table.columns, database)
	for _, p := range chosen {
		began, missedBefore := time.Now(), len(b.table.missed)
		err := b.onSite(p)
		if missed := b.table.missed[missedBefore:]; err == nil && len(missed) > 0 && b.profiles != "" {
			err = b.explain(p, missed)
		}
		log.Printf("%s, %s took %.0f s", database, p.name, time.Since(began).Seconds())
		if err != nil {
			failed = errors.Join(failed, fmt.Errorf("%s, %s: %w", database, p.name, err))
		}
	}
	for schema, s := range b.leftovers {
		failed = errors.Join(failed, s.remove(schema))
	}
	return failed
}
