package main

import (
	"encoding/json"
	"errors"
	"os"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
)

type scoreCommand struct {
	Benchmark   string         `required:"" placeholder:"FILE" help:"The benchmark file."`
	Results     string         `arg:"" help:"The results file, or - for standard input."`
	Encoding    encodingName   `placeholder:"NAME" help:"The encoding of the results, or of their zip's names, such as windows-1251 or gbk (default: UTF-8)."`
	JSON        bool           `help:"Print every score as JSON, at full precision."`
	Hints       string         `placeholder:"FILE" help:"Also write each sample's repair hint there, as JSON Lines."`
	IgnoreMedia bool           `help:"Pass over the media paths in the records, instead of checking their files."`
	Embeddings  embeddingFlags `embed:"" group:"Embeddings"`
	Limits      limitFlags     `embed:"" group:"Limits"`
}

func (cmd *scoreCommand) Run(c *console) error {
	b, err := c.readBenchmark(cmd.Benchmark, cmd.Limits.limits())
	if err != nil {
		return err
	}
	frame, err := board.NewFrame(b)
	if err != nil {
		return err
	}
	tools, err := cmd.Embeddings.tools(c, "")
	if err != nil {
		return err
	}
	return c.withFile(cmd.Results, func(file intake.File) error {
		file.IgnoreMedia, file.Encoding = cmd.IgnoreMedia, string(cmd.Encoding)
		results, err := c.readResults(file, b, cmd.Limits.limits())
		if err != nil {
			return err
		}
		scored, err := publish.Score(c.ctx, frame, results.Samples, tools)
		if err != nil {
			return err
		}
		warnIfArchiveDiffers(c, cmd.Results, frame, scored.Scores)
		if err := cmd.writeHints(frame, scored); err != nil {
			return err
		}
		if cmd.JSON {
			return json.NewEncoder(c.out).Encode(struct {
				Scores []benchmark.Score `json:"scores"`
			}{scored.Scores})
		}
		entry := &board.Entry{Tallies: scored.Tallies}
		entry.Judge, entry.Evidence = results.Judge, results.Evidence
		return summary.WriteScores(c.out, board.New(frame, benchmark.Revision{}, []*board.Entry{entry}), entry)
	})
}

func (cmd *scoreCommand) writeHints(frame *board.Frame, scored *scoring.Scoring) error {
	if cmd.Hints == "" {
		return nil
	}
	if !findings.HasHints(frame.Description) {
		return errors.New("--hints: there are repair hints only for descriptors")
	}
	file, err := os.Create(cmd.Hints)
	if err != nil {
		return err
	}
	out := json.NewEncoder(file)
	err = findings.Hints(frame.Description, scored.Terms, scored.Blocks, func(hint findings.Hint) error { return out.Encode(hint) })
	return errors.Join(err, file.Close())
}
