package components

import (
	"cmp"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/submission"
	"cultureboard/internal/text"
)

// SubmitForm is the form for results, with what was typed into it.
type SubmitForm struct {
	// Guides has one for each benchmark that has prompts.
	Guides []submission.Guide
	// Asked is the id that was given. Chosen is that benchmark's guide; if it has no prompts, Promptless is its board.
	Asked      string
	Chosen     *submission.Guide
	Promptless *board.Board
	Details    benchmark.Details
	Encoding   string
	// Key makes a double click or a retry one submission.
	Key         string
	UploadBytes int64
	Refusal     FormError
}

// AskedForUnknown reports whether an id was given that no benchmark has.
func (f SubmitForm) AskedForUnknown() bool {
	return f.Asked != "" && f.Chosen == nil && f.Promptless == nil
}

// ProgramFacts says where to get the cultureboard command: at Address or, if SHA256 is set, from this site.
type ProgramFacts struct {
	Address                    string
	Version, System, Processor string
	Size                       int64
	SHA256                     string
}

func (p ProgramFacts) platform() string {
	system := cmp.Or(map[string]string{"darwin": "macOS"}[p.System], text.Upper(p.System))
	return system + " on " + cmp.Or(map[string]string{"amd64": "x86-64", "arm64": "ARM64"}[p.Processor], p.Processor)
}

var modalitiesInOrder = []string{"image", "video", "text"}

var relationships = []option{{"", "Prefer not to say"}, {benchmark.FirstParty, "I make it"}, {benchmark.ThirdParty, "I do not make it"}}

// realGuides lists those of one modality, the ones that give a newcomer a rank first.
func (f SubmitForm) realGuides(modality string) []submission.Guide {
	guides := lists.Filter(f.Guides, func(g submission.Guide) bool { return !g.Board.Demo() && g.Board.Benchmark.Modality == modality })
	hindered, open := lists.Split(guides, func(g submission.Guide) bool { return hindrance(g) != "" })
	return slices.Concat(open, hindered)
}

func (f SubmitForm) madeUpGuides() []submission.Guide {
	return lists.Filter(f.Guides, func(g submission.Guide) bool { return g.Board.Demo() })
}

func guideOption(g submission.Guide) option {
	return option{g.Board.Benchmark.ID, g.Board.Benchmark.Title}
}

// asksForJudge is false where the file from evaluate names the judge, or there is none to name.
func (f SubmitForm) asksForJudge() bool {
	g := f.Chosen
	return g != nil && (g.Judging == submission.ByPeople || g.Judging != submission.ByModel && g.Judge() != "")
}

// hasFoldedDetails reports whether the folded fields hold anything, which must then be in sight.
func (f SubmitForm) hasFoldedDetails() bool {
	folded := f.Details
	folded.Model = ""
	if f.asksForJudge() {
		folded.Judge = ""
	}
	return folded != benchmark.Details{} || f.Encoding != "" || f.Refusal.mentions("encoding")
}

func (f SubmitForm) judgeInput() input {
	in := input{name: "judge", label: "Judge", hint: "Who or what produced the evidence, if the file does not say.", value: f.Details.Judge}
	switch {
	case !f.asksForJudge():
	case f.Chosen.Judging == submission.ByPeople:
		in.label, in.hint = "Raters", "Who your own raters were, such as “three students in Lagos”. It is shown as the judge."
	default:
		in.hint = "For a rank, write “" + f.Chosen.Judge() + "”."
	}
	return in
}

// takes says in a few words what entering takes.
func takes(g submission.Guide) string {
	switch {
	case g.Judging == submission.ByPeople:
		return "Your own human raters"
	case g.Judging == submission.ByRule:
		return "No judge: it is scored against a key"
	case g.Judge() == "":
		return "A judge model of your choice"
	}
	return "The judge model " + g.Judge()
}

// hindrance is what keeps a newcomer who follows the steps from a rank, or "".
func hindrance(g submission.Guide) string {
	switch {
	case g.RanksOnlyItsRaters():
		return "Shown, but not ranked"
	case g.LacksEmbedder:
		return "Needs the AHEaD tool"
	}
	return ""
}

func coverageNeeded(b *benchmark.Benchmark) string {
	if needed := b.PromptsForRank(); needed < len(b.Prompts) {
		return "at least " + text.Number(needed) + " of them"
	}
	return "all of them"
}

// otherJudges names the judges of a board's entries.
func otherJudges(on *board.Board) string {
	const maxNamed = 3
	judges := lists.Map(on.Scored, func(entry *board.Entry) string { return entry.Judge })
	return text.JoinSome(text.Distinct(lists.Filter(judges, func(judge string) bool { return judge != "" })), maxNamed)
}
