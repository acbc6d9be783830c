package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

type studyCommand struct {
	Table       string       `arg:"" help:"The table, a zip of it with its media, or - for standard input."`
	Out         string       `required:"" placeholder:"DIR" help:"A new or empty folder, for benchmark.json and a results file for each entry."`
	ID          string       `placeholder:"ID" help:"The benchmark's id, such as wedding-scenes."`
	Title       string       `placeholder:"TEXT" help:"The benchmark's title."`
	Modality    string       `placeholder:"KIND" help:"What the models made: image, video or text."`
	Method      string       `placeholder:"NAME" help:"ratings, questions, descriptors or facets."`
	Column      []string     `sep:"none" placeholder:"ROLE=HEADER" help:"The column that has a role, unless it is headed so. ROLE= is none."`
	Dimension   []string     `sep:"none" placeholder:"HEADER=LOW..HIGH[,lower]" help:"A rated scale, the headline first; lower means that lower is better."`
	References  string       `placeholder:"TABLE" help:"The reference descriptors, or for facets the human vectors."`
	Benchmark   string       `placeholder:"FILE" help:"A benchmark file, of which the table is the results."`
	Model       string       `placeholder:"NAME" help:"The one model's name, where the table has no model column."`
	Country     []string     `sep:"none" placeholder:"SPELLING=COUNTRY" help:"The country that a spelling in the table means."`
	Encoding    encodingName `placeholder:"NAME" help:"The encoding of files that are not UTF-8, such as windows-1251, gbk or shift_jis."`
	IgnoreMedia bool         `help:"Pass over the media paths in the table, instead of checking and copying their files."`

	Summary  string   `group:"Description" placeholder:"TEXT" help:"What the study asked, in a sentence or two."`
	URL      string   `group:"Description" placeholder:"URL" help:"The paper's address."`
	Citation string   `group:"Description" placeholder:"TEXT" help:"How to cite it."`
	Licence  string   `group:"Description" placeholder:"TEXT" help:"The licence of the prompts and results."`
	Judge    string   `group:"Description" placeholder:"NAME" help:"Who or what judged. Only entries with this judge are ranked."`
	JudgedBy string   `group:"Description" placeholder:"KIND" help:"people or model; by default people for ratings, else a model."`
	ReadsAs  string   `group:"Description" placeholder:"PHRASE" help:"What the headline figure means, such as \"drew the right dish\"."`
	Caveat   []string `group:"Description" sep:"none" placeholder:"TEXT" help:"A sentence on what the figures cannot show."`

	Limits limitFlags `embed:"" group:"Limits"`
}

func (cmd *studyCommand) Run(c *console) error {
	plan, err := cmd.plan()
	if err != nil {
		return err
	}
	if err := checkOutFolder(cmd.Out); err != nil {
		return err
	}
	return c.withFile(cmd.Table, func(table intake.File) error {
		table.Encoding, table.IgnoreMedia = string(cmd.Encoding), cmd.IgnoreMedia
		return cmd.withOptionalFile(c, cmd.References, func(references *intake.File) error {
			return cmd.withOptionalFile(c, cmd.Benchmark, func(given *intake.File) error {
				return cmd.convert(c, study.Files{Table: table, References: references, Benchmark: given}, plan)
			})
		})
	})
}

func (cmd *studyCommand) withOptionalFile(c *console, path string, work func(*intake.File) error) error {
	if path == "" {
		return work(nil)
	}
	return c.withFile(path, func(file intake.File) error {
		file.Encoding = string(cmd.Encoding)
		return work(&file)
	})
}

func (cmd *studyCommand) plan() (study.Plan, error) {
	plan := study.Plan{
		ID: cmd.ID, Title: cmd.Title, Summary: cmd.Summary, URL: cmd.URL, Citation: cmd.Citation, Licence: cmd.Licence,
		Judge: cmd.Judge, JudgedBy: cmd.JudgedBy, ReadsAs: cmd.ReadsAs, Caveats: cmd.Caveat,
		Modality: cmd.Modality, Method: cmd.Method, Model: cmd.Model,
		Columns: map[study.Role]string{}, Countries: map[string]string{}, FromFlags: true,
	}
	for _, given := range cmd.Column {
		name, header, ok := strings.Cut(given, "=")
		if !ok {
			return plan, fmt.Errorf("--column: %s must be ROLE=HEADER, such as model=System", text.Quote(given))
		}
		role := study.Role(text.Fold(name))
		if _, repeated := plan.Columns[role]; repeated {
			return plan, fmt.Errorf("--column: the role %s is given twice", text.Quote(name))
		}
		plan.Columns[role] = header
	}
	for _, given := range cmd.Dimension {
		dimension, err := study.ParseDimension(given)
		if err != nil {
			return plan, fmt.Errorf("--dimension: %w", err)
		}
		plan.Dimensions = append(plan.Dimensions, dimension)
	}
	for _, given := range cmd.Country {
		spelling, country, _ := strings.Cut(given, "=")
		if country == "" {
			return plan, fmt.Errorf("--country: %s must be SPELLING=COUNTRY, such as Congo=CD", text.Quote(given))
		}
		plan.Countries[spelling] = country
	}
	return plan, nil
}

func (cmd *studyCommand) convert(c *console, files study.Files, plan study.Plan) error {
	made, err := study.Read(c.ctx, intake.Check{}, files, plan, cmd.Limits.limits())
	if err != nil {
		return err
	}
	c.warn(files.Table.Name, made.Warnings)
	if err := writeFolder(cmd.Out, func(folder string) error { return writeStudy(c.ctx, folder, made) }); err != nil {
		return err
	}
	printStudy(c, made)
	cmd.printNextCommands(c, made)
	return nil
}

func printStudy(c *console, made *study.Study) {
	b := made.Benchmark
	c.print("%s (%s): %s by %s, on %s.", b.Title, b.ID, b.Modality, b.Method, text.Count(len(b.Prompts), "prompt"))
	if len(made.Columns) > 0 {
		roles := slices.Sorted(maps.Keys(made.Columns))
		c.print("Columns: %s", strings.Join(lists.Map(roles, func(role study.Role) string {
			return string(role) + " is " + text.Quote(made.Columns[role])
		}), ", "))
	}
	dimensions := lists.Map(b.Dimensions, func(d benchmark.Dimension) string { return describeDimension(b, d) })
	c.print("Dimensions: %s", strings.Join(dimensions, ", "))
	for _, group := range []benchmark.Group{benchmark.North, benchmark.South} {
		codes := lists.Filter(b.CountryCodes(), func(code string) bool { return b.Countries[code].Group == group })
		if len(codes) > 0 {
			c.print("%s: %s", text.Upper(string(group)), text.Join(lists.Map(codes, geo.Name)))
		}
	}
	for _, entry := range made.Entries {
		c.print("Entry: %s, with %s", entry.Details.Name(), text.Count(len(entry.Results.Samples), "sample"))
	}
}

func describeDimension(b *benchmark.Benchmark, d benchmark.Dimension) string {
	switch {
	case b.Method != "ratings":
		return d.Name()
	case d.Better == "lower":
		return fmt.Sprintf("%s (%g to %g, lower is better)", d.Name(), d.Range()[0], d.Range()[1])
	}
	return fmt.Sprintf("%s (%g to %g)", d.Name(), d.Range()[0], d.Range()[1])
}

func (cmd *studyCommand) printNextCommands(c *console, made *study.Study) {
	path := func(name string) string { return text.ShellWord(filepath.Join(cmd.Out, name)) }
	c.print("\nTo see an entry's scores:\n  cultureboard score --benchmark %s %s",
		path(study.BenchmarkFile), path(study.FileName(made.Entries[0].Details)))
	c.print("To publish on your own site:\n  cultureboard benchmark add %s", path(study.BenchmarkFile))
	for _, entry := range made.Entries {
		flags := "--model=" + text.ShellWord(entry.Details.Model)
		if entry.Details.Variant != "" {
			flags += " --variant=" + text.ShellWord(entry.Details.Variant)
		}
		c.print("  cultureboard entry add --benchmark %s %s %s",
			made.Benchmark.ID, flags, path(study.FileName(entry.Details)))
	}
	c.print("To send it to another site, zip the folder and upload that at /studies/new.")
}
