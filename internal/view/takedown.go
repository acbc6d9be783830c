package view

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
)

// countingFindings is the pages whose counts and rates leave hidden samples out.
var countingFindings = []route.BoardPage{route.Failures, route.Finding, route.Cliches, route.Cliche}

// HiddenNote says what hidden samples mean for the page's counts. It is "" where they mean nothing.
func (v *View) HiddenNote() string {
	if !v.HasHidden || v.Page == nil || !slices.Contains(countingFindings, v.Page.Path) {
		return ""
	}
	return "Samples that a maintainer has hidden are left out of these counts and rates, on every revision. They still count in all scores."
}

// TakedownNotes says what maintainers have taken out of a table that is taken away.
func (v *View) TakedownNotes() []string {
	notes := lists.Map(v.Removals, benchmark.Purge.Note)
	if note := v.HiddenNote(); note != "" {
		notes = append(notes, note)
	}
	return notes
}
