package submission

import (
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/dataset"
	"cultureboard/internal/llm/evaluate"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// Judging is where the evidence about a model's samples comes from.
type Judging int

// The sources of evidence.
const (
	// ByModel is a judge model, which the evaluate command asks.
	ByModel Judging = iota
	// ByPeople is human raters.
	ByPeople
	// ByRule is no judge: the model's own answers are held against a key.
	ByRule
	// ByRatingModel is a judge model that gives ratings, which the evaluate command cannot ask for.
	ByRatingModel
)

func isJudgedByPeople(on *board.Frame) bool {
	return on.ByPeople || on.Benchmark.Protocol.JudgedBy == benchmark.People
}

// Guide is what it takes to enter one benchmark that has prompts, with the commands for a POSIX shell.
type Guide struct {
	Board   *board.Board
	Judging Judging
	// Rule says how answers or ratings become results, where the study has a rule of its own.
	Rule string
	// Importer names the data set that makes this benchmark, if there is one.
	Importer string
	// Inputs counts the prompts that come with a picture for the model.
	Inputs int
	// NeedsPhotographs is set where the headline needs real photographs, as the baseline for stereotypes.
	NeedsPhotographs bool
	// LacksEmbedder is set where this site cannot score what evaluate writes.
	LacksEmbedder bool
	origin        string
}

// Guide works out how to enter a board on the site at origin.
func (s *Service) Guide(on *board.Board, origin string) Guide {
	b := on.Benchmark
	g := Guide{Board: on, LacksEmbedder: on.NeedsEmbedder && !s.Tools.CanEmbed(b), origin: origin}
	if set, found := dataset.ThatMakes(b.ID); found {
		g.Importer, g.Rule = set.Name, set.Marking[b.ID]
	}
	switch {
	case isJudgedByPeople(on.Frame):
		g.Judging = ByPeople
	case on.HasRatings:
		g.Judging = ByRatingModel
	case g.Rule != "":
		g.Judging = ByRule
	default:
		g.NeedsPhotographs = evaluate.NeedsPhotographs(b)
	}
	for _, prompt := range b.Prompts {
		if prompt.Input != nil {
			g.Inputs++
		}
	}
	return g
}

// RanksOnlyItsRaters reports whether the benchmark names its raters, so that no newcomer's ratings get a rank.
func (g Guide) RanksOnlyItsRaters() bool {
	return g.Judging == ByPeople && g.Board.Benchmark.Protocol.Judge != ""
}

// Judge is the judge that an entrant is to name, or "". It is never a study's raters, whom no entrant can have used.
func (g Guide) Judge() string {
	if g.Judging == ByPeople {
		return ""
	}
	return g.Board.Benchmark.Protocol.Judge
}

// Example is the prompt by which the steps are shown.
func (g Guide) Example() *benchmark.Prompt { return &g.Board.Benchmark.Prompts[0] }

// APIPath is the path of one of the benchmark's files on this site.
func (g Guide) APIPath(file string) string {
	return route.API + route.BoardPath(g.Board.Benchmark.ID, "") + file
}

// BenchmarkFile is where the commands expect the benchmark's file.
func (g Guide) BenchmarkFile() string {
	if b := g.Board.Benchmark; b.Restricted && g.Importer != "" {
		return "data/" + b.ID + "/benchmark.json"
	}
	return "benchmark.json"
}

// ResultsFile is what the commands call the results. Only a zip from evaluate carries the media.
func (g Guide) ResultsFile() string {
	switch {
	case g.Judging != ByModel:
		return "results.csv"
	case g.Board.Benchmark.Modality == "text":
		return "results.jsonl"
	}
	return "results.zip"
}

// SampleFiles gives the example's file where it has one sample, and the first of them where it has several.
func (g Guide) SampleFiles() (only, first string) {
	stem, extension := "samples/"+g.Example().ID, evaluate.UsualExtension(g.Board.Benchmark)
	return stem + extension, stem + "/1" + extension
}

// InstallCommands downloads the program that this site offers, and lets the other commands find it.
func (g Guide) InstallCommands() string {
	return g.download(route.Program, "cultureboard") + "\nchmod +x cultureboard\nexport PATH=\"$PWD:$PATH\""
}

// FetchCommand gets the benchmark's file. It is "" where only the benchmark's authors can give that.
func (g Guide) FetchCommand() string {
	switch {
	case !g.Board.Benchmark.Restricted:
		return g.download(g.APIPath(route.BenchmarkFile), g.BenchmarkFile())
	case g.Importer != "":
		return "cultureboard import " + g.Importer + " --out data"
	}
	return ""
}

// EvidenceCommand has the samples judged or, where no model judges, makes the blank table to fill in.
func (g Guide) EvidenceCommand() string {
	start := "cultureboard evaluate --benchmark " + g.BenchmarkFile()
	switch {
	case g.Board.HasRatings:
		return start + " --samples samples --out " + g.ResultsFile()
	case g.Judging != ByModel:
		return g.download(g.APIPath("/template.csv"), g.ResultsFile())
	}
	files, judge := "--samples samples", "JUDGE"
	if g.NeedsPhotographs {
		files += " --real real"
	}
	if g.Judge() != "" {
		judge = text.ShellWord(g.Judge())
	}
	return continued(start, files+" --out "+g.ResultsFile(), "--judge-url http://localhost:8000/v1", "--judge-model "+judge)
}

// SubmitCommand sends the results. Those from evaluate name their own judge.
func (g Guide) SubmitCommand() string {
	entry := "--benchmark " + g.Board.Benchmark.ID + " --model 'My model'"
	switch {
	case g.Judging == ByPeople:
		entry += " --judge 'My own raters'"
	case g.Judging != ByModel && g.Judge() != "":
		entry += " --judge " + text.ShellWord(g.Judge())
	}
	return continued("cultureboard submit --server "+text.ShellWord(g.origin), entry+" "+g.ResultsFile())
}

func (g Guide) download(path, file string) string {
	return continued("curl -fo "+file, text.ShellWord(g.origin+path))
}

// continued writes one command on several lines.
func continued(lines ...string) string { return strings.Join(lines, " \\\n  ") }
