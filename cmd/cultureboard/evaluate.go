package main

import (
	"errors"
	"fmt"

	"cultureboard/internal/intake"
	"cultureboard/internal/llm/evaluate"
)

type evaluateCommand struct {
	Benchmark string       `required:"" placeholder:"FILE" help:"The benchmark file."`
	Samples   string       `placeholder:"DIR" help:"A folder of PROMPT.EXT or PROMPT/SAMPLE.EXT files, or a JSON Lines manifest."`
	Out       string       `required:"" placeholder:"FILE" help:"The results file to write; a .zip includes the media. For ratings, the blank sheet (.csv)."`
	Real      string       `placeholder:"DIR" help:"Real photographs, named as the samples are: the baseline for stereotypes where the benchmark has none."`
	Encoding  encodingName `placeholder:"NAME" help:"The encoding of a manifest and of text samples, such as windows-1251 or gbk (default: UTF-8)."`
	Limit     positive     `placeholder:"N" help:"Try only this many samples."`

	Judge     judgeFlags `embed:"" group:"Judge"`
	JudgeName string     `group:"Judge" placeholder:"NAME" help:"What the results call the judge (default: --judge-model)."`
	ImageSize positive   `group:"Judge" default:"1024" help:"Pictures are scaled down to this many pixels each way."`
	Frames    positive   `group:"Judge" default:"8" help:"Frames cut from each video."`

	SubjectURL          string    `group:"Model under test, for texts" placeholder:"URL" help:"Ask this endpoint for the samples. Its key, if any, is read from $$CULTUREBOARD_SUBJECT_KEY."`
	SubjectModel        string    `group:"Model under test, for texts" placeholder:"NAME" help:"The model's name at that endpoint."`
	SubjectTemperatures []float64 `group:"Model under test, for texts" default:"0.2,0.6,1" placeholder:"T" help:"Ask at each of these temperatures (default: 0.2,0.6,1)."`
	SubjectRepeats      positive  `group:"Model under test, for texts" default:"2" help:"Times to ask each prompt at each temperature."`

	Calls callFlags `embed:"" group:"Calls"`
}

const maxFrames = 64

func (cmd *evaluateCommand) Validate() error {
	switch {
	case (cmd.SubjectURL == "") != (cmd.SubjectModel == ""):
		return errors.New("--subject-url and --subject-model go together")
	case cmd.SubjectURL != "" && cmd.Samples != "":
		return errors.New("give --samples, or --subject-url to have them written; not both")
	case len(cmd.SubjectTemperatures) == 0:
		return errors.New("--subject-temperatures needs at least one")
	case cmd.Frames > maxFrames:
		return fmt.Errorf("--frames is at most %d", maxFrames)
	}
	return errors.Join(checkTemperatures("--judge-temperature", cmd.Judge.JudgeTemperature),
		checkTemperatures("--subject-temperatures", cmd.SubjectTemperatures...))
}

func (cmd *evaluateCommand) Run(c *console) error {
	limits := intake.DefaultLimits()
	b, err := c.readBenchmark(cmd.Benchmark, limits)
	if err != nil {
		return err
	}
	calls, err := cmd.Calls.config(c)
	if err := errors.Join(err, checkOut(cmd.Out, cmd.Benchmark, cmd.Samples, cmd.Real)); err != nil {
		return err
	}
	subject := endpointOf("subject", cmd.SubjectModel, cmd.SubjectURL, "CULTUREBOARD_SUBJECT_KEY")
	subject.TemperatureSetting = "--subject-temperatures"
	plan, err := evaluate.Run(c.ctx, evaluate.Options{
		Benchmark: b, Samples: cmd.Samples, Real: cmd.Real, Out: cmd.Out, Encoding: string(cmd.Encoding),
		Judge: cmd.Judge.endpoint(), JudgeName: cmd.JudgeName, Instructions: cmd.Judge.Instructions,
		Subject: subject, Temperatures: cmd.SubjectTemperatures, Repeats: int(cmd.SubjectRepeats),
		Side: int(cmd.ImageSize), Frames: int(cmd.Frames), Limit: int(cmd.Limit), Limits: limits, Calls: calls,
	})
	switch {
	case err != nil:
		return err
	case calls.DryRun:
		c.print("%s", plan)
	default:
		c.note("Next: cultureboard score --benchmark %s %s", cmd.Benchmark, cmd.Out)
	}
	return nil
}
