package method

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/match"
)

// FindingKind describes one kind of thing that goes wrong in a sample. A method may also record findings of kinds that
// it does not describe, such as what went well; only its own Panels sees those.
type FindingKind struct {
	ID          string
	Title       string
	Explanation string
	// Caveat is said wherever the kind is named.
	Caveat string
	// Chances says in words which samples a rate is a share of.
	Chances string
	// PerDimension is false for findings that belong to the sample as a whole.
	PerDimension bool
	// Needs lists kinds of which a sample must have one for this kind to be possible in it. Empty means any sample.
	Needs []string
	// Concerns is what a reader's correction of such a finding is about.
	Concerns benchmark.Subject
	// Repair is the verb of an editing instruction that would mend it, if there is one.
	Repair string
}

// Chance says that findings of one kind and dimension could occur in a prompt's samples. By default any text could.
type Chance struct {
	Kind, Dimension string
	// Only lists all the texts that could occur. Nothing that matches one of Except could, which needs a Worded method.
	Only, Except []string
	// Within, if set, is a text that must hold the finding's words.
	Within string
}

// Worded is a Method whose findings are free wordings that it matches against lists. Only such findings are merged, or
// set aside as staples: a question or a rater's tag is one fixed text.
type Worded interface {
	Matching() Matching
}

// Matching is how a board can tell, with no Tools, which wordings match.
type Matching struct {
	NewFinder func(texts []string) match.Finder
	// Witness is set where the scorer's matcher needs Tools. The finder then knows only texts with the same match.Key, and
	// a finding of this kind is the evidence that its text matches a reference of its prompt and dimension.
	Witness string
}

// Kind finds a kind of finding by its id, or nil.
func (d *Description) Kind(id string) *FindingKind {
	if at := slices.IndexFunc(d.Kinds, func(kind FindingKind) bool { return kind.ID == id }); at >= 0 {
		return &d.Kinds[at]
	}
	return nil
}

// KindIDs lists the kinds' ids.
func (d *Description) KindIDs() []string {
	return lists.Map(d.Kinds, func(kind FindingKind) string { return kind.ID })
}

// KindsBehind lists the kinds of finding that explain a figure.
func (d *Description) KindsBehind(figure *Figure) []string {
	return slices.DeleteFunc(slices.Clone(figure.Metric.Kinds), func(id string) bool {
		return figure.Dimension != benchmark.All && !d.Kind(id).PerDimension
	})
}
