// Command cultureboard serves the leaderboard, and scores, imports and publishes results.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"cultureboard/internal/benchmark"
)

type commands struct {
	Serve     serveCommand   `cmd:"" help:"Serve the site."`
	Score     scoreCommand   `cmd:"" help:"Check and score a results file, with no database."`
	Compare   compareCommand `cmd:"" help:"Compare two results files, paired, with no database."`
	Study     studyCommand   `cmd:"" help:"Turn a study's table into a benchmark and a results file for each model."`
	Import    importCommand  `cmd:"" help:"Import an open data set, or all of them."`
	Benchmark struct {
		Add    benchmarkAddCommand    `cmd:"" help:"Add a benchmark, or a new version of one."`
		Cancel benchmarkCancelCommand `cmd:"" help:"Cancel a version that is not released yet, such as one that cannot be scored."`
	} `cmd:"" help:"Manage benchmarks."`
	Entry struct {
		Add   entryAddCommand   `cmd:"" help:"Publish an entry directly, or add a paper's figures."`
		Purge entryPurgeCommand `cmd:"" help:"Remove an entry, a submission, or a study with its benchmark, for good."`
	} `cmd:"" help:"Manage entries."`
	Submit     submitCommand      `cmd:"" help:"Send results to a site, and get their scores in private."`
	Maintainer maintainerCommands `cmd:"" help:"Manage maintainers."`
	Demo       struct {
		Remove demoRemoveCommand `cmd:"" help:"Remove the made-up benchmarks."`
	} `cmd:"" help:"Manage the demo."`
	Evaluate evaluateCommand `cmd:"" help:"Have a judge model turn your samples into a results file."`
	Propose  proposeCommand  `cmd:"" help:"Have models draft a benchmark from a table of prompts."`
	Backup   backupCommand   `cmd:"" help:"Write the whole site to one file, even while it serves."`
	Restore  restoreCommand  `cmd:"" help:"Restore a backup into an empty place."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
}

// console is a command's context and standard streams. Results go to out; progress and remarks go to notes.
type console struct {
	ctx        context.Context
	in         io.Reader
	out, notes io.Writer
}

// A console that cannot be written to has nowhere to report that either.
func (c *console) print(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format+"\n", args...) }
func (c *console) note(format string, args ...any)  { _, _ = fmt.Fprintf(c.notes, format+"\n", args...) }

func (c *console) warn(file string, warnings []benchmark.Problem) {
	for _, warning := range warnings {
		c.note("warning: %s: %s", file, warning)
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C ends the program at once.
	context.AfterFunc(ctx, stop)
	setMemoryLimit(commandMemory)
	os.Exit(run(&console{ctx: ctx, in: os.Stdin, out: os.Stdout, notes: os.Stderr}, os.Args[1:]))
}

// run gives the exit status.
func run(c *console, args []string) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	helped := false
	parser := kong.Must(&commands{},
		kong.Name("cultureboard"), kong.Description("The leaderboard of how faithfully models show the world's cultures."),
		kong.DefaultEnvars("CULTUREBOARD"), kong.Writers(c.out, c.notes), kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), defaults())
	parsed, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		c.note("cultureboard: %v\nRun with --help for usage.", err)
		return 1
	}
	err = parsed.Run(c)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		c.note("cultureboard: %v", err)
		return 1
	}
	return 0
}
