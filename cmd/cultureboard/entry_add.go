package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

type detailFlags struct {
	Model        string `placeholder:"NAME" help:"The model's name."`
	Variant      string `placeholder:"TEXT" help:"How it was run, such as \"detailed prompts\"; another variant is another row."`
	Organisation string `placeholder:"NAME" help:"Who makes the model."`
	URL          string `placeholder:"URL" help:"The model's page."`
	Judge        string `placeholder:"NAME" help:"Who or what produced the evidence (default: what the records say)."`
	Notes        string `placeholder:"TEXT" help:"Prompt rewriting, sampling settings, exposure to the benchmark."`
	Relationship string `placeholder:"KIND" help:"first-party or third-party."`
	Contact      string `placeholder:"TEXT" help:"How maintainers can reach you; never shown."`
}

type entryAddCommand struct {
	Benchmark    string       `placeholder:"ID" help:"The benchmark's id."`
	Results      string       `arg:"" optional:"" help:"The results file, or - for standard input."`
	Reported     string       `placeholder:"FILE" help:"Add a table of a paper's figures, in place of a model and results."`
	Encoding     encodingName `placeholder:"NAME" help:"The encoding of the file, or of a zip's names, such as windows-1251 or gbk (default: UTF-8)."`
	Supersede    bool         `help:"Take earlier entries of the same model and variant off the board."`
	IgnoreMedia  bool         `help:"Pass over the media paths in the records, instead of storing their files."`
	Details      detailFlags  `embed:"" group:"Entry"`
	publishFlags `embed:""`
}

func (cmd *entryAddCommand) Validate() error {
	switch {
	case cmd.Reported != "" && (cmd.Results != "" || cmd.Details.Model != ""):
		return errors.New("--reported takes the place of --model and a results file; the table names the models")
	case cmd.Reported == "" && (cmd.Benchmark == "" || cmd.Details.Model == "" || cmd.Results == ""):
		return errors.New("give --benchmark, --model and a results file, or --reported")
	}
	return nil
}

func (cmd *entryAddCommand) Run(c *console) error {
	// The heap starts small and most of what scoring makes is garbage, so the usual pace collects dozens of times.
	const gcPercent = 250
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	}
	return cmd.withPublisher(c, func(publisher *publish.Publisher) error {
		known, err := publisher.Defaults(c.ctx)
		if err != nil {
			return err
		}
		if cmd.Benchmark != "" && known[cmd.Benchmark] == nil {
			return fmt.Errorf("unknown benchmark %q (valid: %s)", cmd.Benchmark, text.Join(slices.Sorted(maps.Keys(known))))
		}
		if cmd.Reported != "" {
			return c.withFile(cmd.Reported, func(file intake.File) error { return cmd.addReported(c, publisher, file, known) })
		}
		return c.withFile(cmd.Results, func(file intake.File) error {
			return cmd.addResults(c, publisher, file, known)
		})
	})
}

func (cmd *entryAddCommand) addResults(c *console, publisher *publish.Publisher, file intake.File,
	known map[string]*benchmark.Benchmark) error {
	b := known[cmd.Benchmark]
	details, detailsErr := intake.CheckDetails(benchmark.Details(cmd.Details))
	file.IgnoreMedia, file.Encoding = cmd.IgnoreMedia, string(cmd.Encoding)
	thumbnails := media.NewThumbnails(publisher.Limits.UnpackDir)
	defer thumbnails.Close()
	how := intake.Check{Thumbnails: thumbnails, Others: func() (map[string]*benchmark.Benchmark, error) {
		return known, nil
	}}
	results, resultsErr := c.checkResults(how, file, b, publisher.Limits)
	if err := errors.Join(detailsErr, resultsErr); err != nil {
		return err
	}
	entry := publish.Entry{Details: details, Results: results, CheckedOn: b.Version, Upload: &file, Supersede: cmd.Supersede}
	outcomes, err := publisher.Apply(c.ctx, publish.Change{BenchmarkID: b.ID, Entries: []publish.Entry{entry}})
	if err != nil {
		return err
	}
	printEntries(c, outcomes)
	return noteIfUnranked(c, publisher.Store, b.ID, outcomes[0].Entries[0].ID)
}

// noteIfUnranked gives the reason that the leaderboard gives.
func noteIfUnranked(c *console, db *store.Store, benchmarkID, entryID string) error {
	snapshot, err := catalog.New(db).Snapshot(c.ctx)
	if err != nil {
		return err
	}
	on, err := snapshot.Board(c.ctx, benchmarkID, catalog.Pin{})
	if err != nil {
		return err
	}
	for _, row := range on.Table(on.DefaultQuery(), board.NoIntervals).Unranked {
		if row.Entry.ID == entryID {
			c.note("%s: %s is shown, but not ranked. %s", benchmarkID, row.Entry.Name(), row.Unranked)
		}
	}
	return nil
}

func (cmd *entryAddCommand) addReported(c *console, publisher *publish.Publisher, file intake.File, known map[string]*benchmark.Benchmark) error {
	file.Encoding = string(cmd.Encoding)
	reports, warnings, err := intake.ReadReported(file, known, cmd.Benchmark, publisher.Limits)
	if err != nil {
		return err
	}
	c.warn(file.Name, warnings)
	outcomes, err := publisher.AddReported(c.ctx, reports)
	if err == nil {
		printEntries(c, outcomes)
	}
	return err
}

// printEntries keeps standard output to the ids, for scripts.
func printEntries(c *console, outcomes []publish.Outcome) {
	for _, outcome := range outcomes {
		for _, added := range outcome.Entries {
			if !added.New {
				c.note("%s: this entry of %s was published before; nothing changed.", outcome.BenchmarkID, added.Details.Name())
			} else if added.Replaced {
				c.note("%s: this replaces all of the earlier figures of %s.", outcome.BenchmarkID, added.Details.Name())
			} else if added.Twin {
				c.note("%s: %s now has more than one row; --supersede replaces the earlier ones.",
					outcome.BenchmarkID, added.Details.Name())
			}
			c.print("%s", added.ID)
		}
	}
}
