package main

import (
	"errors"
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/client"
	"cultureboard/internal/intake"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

type submitCommand struct {
	Server        string       `required:"" placeholder:"URL" help:"The site's address."`
	Benchmark     string       `required:"" placeholder:"ID" help:"The benchmark's id."`
	Results       string       `arg:"" help:"The results file. Media that it names, beside it, is sent along."`
	Encoding      encodingName `placeholder:"NAME" help:"The encoding of the results, or of their zip's names, such as windows-1251 or gbk (default: UTF-8)."`
	RequestReview bool         `help:"Ask for review as soon as it is scored."`
	Details       detailFlags  `embed:"" group:"Entry"`
}

func (cmd *submitCommand) Run(c *console) error {
	server, err := client.New(cmd.Server)
	if err != nil {
		return err
	}
	details, err := intake.CheckDetails(benchmark.Details(cmd.Details))
	if err != nil {
		return err
	}
	var receipt client.Receipt
	err = c.withFile(cmd.Results, func(file intake.File) error {
		file.Encoding = string(cmd.Encoding)
		return client.WithMedia(file, func(upload intake.File) (err error) {
			c.note("Uploading %s…", text.Bytes(upload.Size))
			bar := progress.New(c.notes).Start("Sent", upload.Size)
			defer bar.Finish()
			receipt, err = server.Submit(c.ctx, cmd.Benchmark, details, upload, bar)
			return err
		})
	})
	if err != nil {
		return err
	}
	// The link comes first, so that it is not lost should the waiting be cut short.
	c.warn(cmd.Results, receipt.Warnings)
	c.note("Accepted. This private link is the only way back to it, so keep it:")
	c.print("%s", receipt.URL)
	c.note("Scoring…")
	state, err := server.Follow(c.ctx, receipt)
	if err != nil {
		return err
	}
	if state.Status == benchmark.Failed {
		return errors.New("it could not be scored: " + state.Reason)
	}
	c.noteStanding(state)
	if !cmd.RequestReview {
		c.note("Nothing is public. To get on the board, ask for review at the link; otherwise it is deleted after 30 days.")
		return nil
	}
	if _, err = server.RequestReview(c.ctx, receipt); err == nil {
		c.note("It is waiting for a maintainer; the link shows their decision.")
	}
	return err
}

func (c *console) noteStanding(state client.State) {
	standing := state.Standing
	if standing == nil || standing.Value == nil {
		c.note("Its state is %s.", state.Status)
		if standing != nil && standing.Unranked != "" {
			c.note("It would have no rank. %s", standing.Unranked)
		}
		return
	}
	figure := fmt.Sprintf("Scored: %s %.3f", state.Metric, *standing.Value)
	if standing.Low != nil && standing.High != nil {
		figure += fmt.Sprintf(" (95%% interval %.3f to %.3f)", *standing.Low, *standing.High)
	}
	if standing.Rank > 0 {
		c.note("%s. It would have rank %d.", figure, standing.Rank)
	} else {
		c.note("%s. It would have no rank. %s", figure, standing.Unranked)
	}
}
