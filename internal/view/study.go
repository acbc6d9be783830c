package view

import (
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
)

// Study is a study as its page and the API show it.
type Study struct {
	benchmark.Submission
	Events []benchmark.AuditEvent
	Files  []benchmark.StudyFile
	Link   route.Link
	Origin string
	// View and Table are set once it has been scored. They are of its private board, or of the public one that it
	// became.
	View  *View
	Table *board.Table
}

// LinkTo leads to the study's own page, or to one below it.
func (s Study) LinkTo(path string) string { return s.Link.To(route.StudyPath(s.ID) + path).String() }

// FilesKey changes whenever its files do, so that a form can tell that it was made for others.
func (s Study) FilesKey() string {
	var key strings.Builder
	for _, file := range s.Files {
		key.WriteString(file.Hash[:16])
	}
	return key.String()
}

// HasEarlierBoard reports whether its board was made of a table or a plan that has since been replaced.
func (s Study) HasEarlierBoard() bool {
	return s.View != nil && (s.Status == benchmark.Draft || s.Status == benchmark.Scoring || s.Status == benchmark.Failed)
}
