package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"cultureboard/internal/intake"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/propose"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

type proposeCommand struct {
	Prompts   string       `required:"" placeholder:"FILE" help:"A table with the columns country and prompt, and perhaps id and category."`
	Method    string       `required:"" placeholder:"NAME" help:"descriptors, questions or facets."`
	Out       string       `required:"" placeholder:"FILE" help:"The benchmark file to write."`
	Overwrite bool         `help:"Replace that file if it exists."`
	Survey    string       `placeholder:"FILE" help:"For facets: a table of people's free-text answers, with the columns country and answer."`
	Encoding  encodingName `placeholder:"NAME" help:"The encoding of the prompts and the survey, such as windows-1251 or gbk (default: UTF-8)."`
	Limit     positive     `placeholder:"N" help:"Try only this many prompts, and survey answers a country."`

	ID          string   `group:"Benchmark" placeholder:"SLUG" help:"Its id (default: from --out)."`
	Title       string   `group:"Benchmark" placeholder:"TEXT" help:"Its title (default: from the id)."`
	Modality    string   `group:"Benchmark" placeholder:"KIND" help:"image, video or text (default: image for descriptors, video for questions, text for facets)."`
	Dimensions  []string `group:"Benchmark" placeholder:"ID" help:"Its dimensions or facets (default: those of the method's paper)."`
	References  positive `group:"Benchmark" default:"10" help:"Most references per prompt and dimension."`
	Stereotypes uint8    `group:"Benchmark" default:"8" help:"Most stereotype candidates per country; 0 for none."`
	Questions   positive `group:"Benchmark" default:"3" help:"Most questions per prompt and dimension."`
	Phrasings   uint8    `group:"Benchmark" default:"4" help:"For facets: most further phrasings of each prompt; 0 for none."`

	Proposer []string   `group:"Models" placeholder:"NAME[=URL]" help:"Models that write drafts for the judge to refine; with none, the judge writes alone. One with no URL is at the judge's endpoint. If the Nth has its own, its key is read from $$CULTUREBOARD_PROPOSER_KEY_N."`
	Judge    judgeFlags `embed:"" group:"Models"`
	Calls    callFlags  `embed:"" group:"Calls"`
}

func (cmd *proposeCommand) Validate() error {
	limit := intake.DefaultLimits().Descriptors
	if max(int(cmd.References), int(cmd.Stereotypes)) > limit {
		return fmt.Errorf("--references and --stereotypes are at most %d", limit)
	}
	return checkTemperatures("--judge-temperature", cmd.Judge.JudgeTemperature)
}

func (cmd *proposeCommand) Run(c *console) error {
	options, err := cmd.options(c)
	if err != nil {
		return err
	}
	if fileExists(cmd.Out) && !cmd.Overwrite && !cmd.Calls.DryRun {
		return fmt.Errorf("--out: %s exists and may have been edited; give another name, or --overwrite", cmd.Out)
	}
	b, plan, err := propose.Run(c.ctx, options)
	if err != nil {
		return err
	} else if cmd.Calls.DryRun {
		c.print("%s", plan)
		return nil
	}
	err = tempfile.Write(cmd.Out, 0o666, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(b)
	})
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", cmd.Out, err)
	}
	c.note("Wrote %s to %s. It is a model-written draft: have people from these countries check it, "+
		"then edit its version, written_by and caveats.", text.Count(len(b.Prompts), "prompt"), cmd.Out)
	return nil
}

func (cmd *proposeCommand) options(c *console) (propose.Options, error) {
	name := strings.TrimSuffix(filepath.Base(cmd.Out), filepath.Ext(cmd.Out))
	options := propose.Options{
		Method: text.Fold(cmd.Method), ID: cmp.Or(cmd.ID, text.FileName(strings.ReplaceAll(name, ".", " "))),
		Title: cmd.Title, Modality: cmd.Modality, Dimensions: cmd.Dimensions,
		Judge: cmd.Judge.endpoint(), Instructions: cmd.Judge.Instructions,
		References: int(cmd.References), Questions: int(cmd.Questions), Stereotypes: int(cmd.Stereotypes),
		Phrasings: int(cmd.Phrasings), Limit: int(cmd.Limit), Limits: intake.DefaultLimits(),
	}
	var callsErr, proposersErr, promptsErr, surveyErr error
	options.Calls, callsErr = cmd.Calls.config(c)
	options.Proposers, proposersErr = cmd.proposers(options.Judge)
	options.Prompts, promptsErr = readFile(c, cmd.Prompts, options.Limits,
		inEncoding(cmd.Encoding, propose.ReadPrompts))
	if cmd.Survey != "" {
		options.Survey, surveyErr = readFile(c, cmd.Survey, options.Limits,
			inEncoding(cmd.Encoding, propose.ReadSurvey))
	}
	return options, errors.Join(callsErr, proposersErr, promptsErr, surveyErr, checkOut(cmd.Out, cmd.Prompts, cmd.Survey))
}

// proposers gives the judge's key only to those at the judge's endpoint.
func (cmd *proposeCommand) proposers(judge batch.Endpoint) (proposers []batch.Endpoint, err error) {
	for i, given := range cmd.Proposer {
		model, url, elsewhere := strings.Cut(given, "=")
		proposer := endpointOf("proposer", model, judge.URL, judge.KeySetting)
		proposer.URLSetting = "--judge-url"
		if elsewhere {
			proposer = endpointOf("proposer", model, url, fmt.Sprint("CULTUREBOARD_PROPOSER_KEY_", i+1))
			proposer.URLSetting = "the URL in --proposer"
		}
		if proposer.Model == "" || strings.Contains(proposer.Model, "://") {
			return nil, errors.New("--proposer is a model's name, or NAME=URL")
		}
		proposer.Temperature, proposer.TemperatureSetting = judge.Temperature, judge.TemperatureSetting
		proposers = append(proposers, proposer)
	}
	return proposers, nil
}
