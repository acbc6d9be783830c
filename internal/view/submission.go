package view

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
)

// Submission is a submission as its page and the API show it.
type Submission struct {
	benchmark.Submission
	Events []benchmark.AuditEvent
	// Board is its benchmark as it stands today.
	Board  *board.Board
	Link   route.Link
	Origin string
	// The rest is set once it is scored. Table is the board as it would be with it, and Row its row there.
	View  *View
	Table *board.Table
	Row   *board.Row
}

// WasPublished reports whether its entry has a public page.
func (s Submission) WasPublished() bool {
	return slices.ContainsFunc(s.Events, func(event benchmark.AuditEvent) bool { return event.Action == "approved" })
}
