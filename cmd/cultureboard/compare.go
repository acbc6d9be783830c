package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/export"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

type compareCommand struct {
	Benchmark   string         `required:"" placeholder:"FILE" help:"The benchmark file."`
	A           string         `arg:"" help:"The first results file, or - for standard input."`
	B           string         `arg:"" help:"The second. Differences are the first minus the second."`
	Metric      string         `placeholder:"ID" help:"Compare by this metric, instead of the benchmark's main one."`
	Dimension   string         `placeholder:"ID" help:"Compare in this dimension alone."`
	Filter      []string       `placeholder:"NAME=VALUE" sep:"none" help:"One of the site's filters, such as region=asia. May be repeated."`
	JSON        bool           `xor:"format" help:"Print it all as JSON, at full precision."`
	CSV         bool           `xor:"format" help:"Print the differences as CSV, at full precision."`
	Encoding    encodingName   `placeholder:"NAME" help:"The encoding of results that are not UTF-8, such as gbk."`
	IgnoreMedia bool           `help:"Pass over the media paths in the records, instead of checking their files."`
	Embeddings  embeddingFlags `embed:"" group:"Embeddings"`
	Limits      limitFlags     `embed:"" group:"Limits"`
}

func (cmd *compareCommand) Run(c *console) error {
	if isOneFile(cmd.A, cmd.B) {
		return errors.New("both sides are the same file; name two results files")
	}
	link, err := cmd.link()
	if err != nil {
		return err
	}
	b, err := c.readBenchmark(cmd.Benchmark, cmd.Limits.limits())
	if err != nil {
		return err
	}
	frame, err := board.NewFrame(b)
	if err != nil {
		return err
	}
	// A wrong filter is told before the scoring, which may take minutes.
	if err := (&view.View{Board: board.New(frame, benchmark.Revision{}, nil), Link: link}).Read(true); err != nil {
		return err
	}
	tools, err := cmd.Embeddings.tools(c, "")
	if err != nil {
		return err
	}
	sides, scorings := cmd.entries(), map[string]*scoring.Scoring{}
	for i, path := range []string{cmd.A, cmd.B} {
		scorings[sides[i].ID], err = cmd.score(c, path, frame, tools, sides[i])
		if err != nil {
			return err
		}
	}
	v := &view.View{Board: board.New(frame, benchmark.Revision{}, sides), Link: link}
	if err := v.Read(true); err != nil {
		return err
	}
	return cmd.write(c, v, v.Board.Compare(sides[0], sides[1], v.Query), scorings)
}

func isOneFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(first, second)
}

// link is the address that would ask the site's Compare page for the same.
func (cmd *compareCommand) link() (route.Link, error) {
	query := url.Values{string(route.Metric): {cmd.Metric}, string(route.Dimension): {cmd.Dimension}}
	valid := lists.Map(append(route.FilterParams(), route.Wordings, route.Staples), func(p route.Param) string {
		return string(p)
	})
	for _, filter := range cmd.Filter {
		name, value, _ := strings.Cut(filter, "=")
		if !slices.Contains(valid, name) || value == "" {
			return route.Link{}, fmt.Errorf("--filter: %s is not NAME=VALUE with one of the names %s",
				text.Quote(filter), text.Join(valid))
		}
		query.Add(name, value)
	}
	defaults := map[route.Param]string{route.Wordings: route.MergedWordings, route.Staples: route.HideStaples}
	for param, usual := range defaults {
		if !query.Has(string(param)) {
			query.Set(string(param), usual)
		}
	}
	return route.Parse(&url.URL{RawQuery: query.Encode()})
}

// entries names the two after their files, or after their paths where the files have one name.
func (cmd *compareCommand) entries() []*board.Entry {
	entries := make([]*board.Entry, 2)
	for i, name := range []string{cmd.A, cmd.B} {
		if name == "-" {
			name = "standard input"
		} else if filepath.Base(cmd.A) != filepath.Base(cmd.B) {
			name = filepath.Base(name)
		}
		entries[i] = &board.Entry{ScoringID: int64(i + 1)}
		entries[i].ID, entries[i].Model = []string{"a", "b"}[i], name
	}
	return entries
}

// score reads a results file, and puts its tallies into an entry.
func (cmd *compareCommand) score(c *console, path string, frame *board.Frame, tools method.Tools, entry *board.Entry,
) (scored *scoring.Scoring, err error) {
	err = c.withFile(path, func(file intake.File) error {
		file.IgnoreMedia, file.Encoding, file.MayBeUTF8 = cmd.IgnoreMedia, string(cmd.Encoding), true
		results, err := c.readResults(file, frame.Benchmark, cmd.Limits.limits())
		if err != nil {
			return err
		}
		scored, err = publish.Score(c.ctx, frame, results.Samples, tools)
		if err != nil {
			return err
		}
		entry.Tallies, entry.Judge, entry.Evidence = scored.Tallies, results.Judge, results.Evidence
		return nil
	})
	return scored, err
}

func (cmd *compareCommand) write(
	c *console, v *view.View, comparison *board.Comparison, scorings map[string]*scoring.Scoring,
) error {
	b, first, second := v.Board, comparison.A, comparison.B
	contradiction := b.Contradiction(v.Filter)
	if contradiction != "" {
		return errors.New("--filter: " + contradiction)
	}
	if cmd.CSV {
		return export.WriteCSV(c.out, export.DifferenceRows(comparison), "")
	}
	index, err := findings.Build(c.ctx, b, nil, findings.Source{
		Read: func(_ context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
			return scorings[entry.ID].Terms, scorings[entry.ID].Blocks, nil
		},
		Edition: func(*board.Entry) string { return "" },
	})
	if err != nil {
		return err
	}
	onlyA, onlyB := v.OnlyIn(index, first, second), v.OnlyIn(index, second, first)
	if !cmd.JSON {
		return summary.WriteComparison(c.out, b, comparison, onlyA, onlyB, v.BesideNote(first, second))
	}
	return json.NewEncoder(c.out).Encode(comparisonDocument{
		Sentence: summary.Comparison(b, comparison), Rows: export.DifferenceRows(comparison),
		OnlyA: onlyInDocumentOf(onlyA), OnlyB: onlyInDocumentOf(onlyB),
	})
}

type comparisonDocument struct {
	Sentence string                 `json:"sentence"`
	Rows     []export.DifferenceRow `json:"rows"`
	OnlyA    onlyInDocument         `json:"only_a"`
	OnlyB    onlyInDocument         `json:"only_b"`
}

// onlyInDocument counts the findings that only one side has, and lists the commonest.
type onlyInDocument struct {
	Total int         `json:"total"`
	Rows  []onlyInRow `json:"rows"`
}

type onlyInRow struct {
	Kind       string `json:"kind"`
	Dimension  string `json:"dimension"`
	Descriptor string `json:"descriptor"`
	Samples    int    `json:"samples"`
	Chances    int    `json:"chances"`
}

func onlyInDocumentOf(list findings.Listing) onlyInDocument {
	document := onlyInDocument{Total: list.Total, Rows: []onlyInRow{}}
	for _, row := range list.Rows {
		document.Rows = append(document.Rows, onlyInRow{row.Kind.ID, row.Dimension, row.Text, row.Samples, row.Chances})
	}
	return document
}
