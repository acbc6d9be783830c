package components

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// SubmissionFacts is all that a submission's page shows.
type SubmissionFacts struct {
	view.Submission
	Profile  board.Profile
	Failures []findings.Row
}

func (f SubmissionFacts) heading() string {
	return f.Name() + " " + map[benchmark.Status]string{
		benchmark.Scoring: "is being scored", benchmark.Scored: "is scored, and only you can see it",
		benchmark.InReview:  "is waiting for a maintainer",
		benchmark.Published: "is on the board", benchmark.Rejected: "was not accepted", benchmark.Failed: "could not be scored",
		benchmark.Withdrawn: "has been withdrawn", benchmark.Superseded: "has been replaced by a later entry",
	}[f.Status]
}

// stages is the way to the board, ending where this submission left it.
func (f SubmissionFacts) stages() []benchmark.Status {
	way := []benchmark.Status{benchmark.Scoring, benchmark.Scored, benchmark.InReview, benchmark.Published}
	if slices.Contains(way, f.Status) {
		return way
	}
	reached := 1
	for stage, action := range []string{"scored", "asked for review", "approved"} {
		if slices.ContainsFunc(f.Events, func(event benchmark.AuditEvent) bool { return event.Action == action }) {
			reached = stage + 2
		}
	}
	return append(way[:reached], f.Status)
}

func (f SubmissionFacts) action(name string) string {
	return f.Link.To(route.SubmissionPath(f.ID) + "/" + name).String()
}

func (f SubmissionFacts) isOwner() bool { return f.Link.Get(route.Token) != "" }

func (f SubmissionFacts) canWithdraw() bool {
	return f.isOwner() && slices.Contains([]benchmark.Status{benchmark.Scoring, benchmark.Scored, benchmark.InReview}, f.Status)
}

// neighbours is the first ranked rows, and those around the submission's own.
func (f SubmissionFacts) neighbours() []*board.Row {
	const top, reach = 3, 2
	own := slices.Index(f.Table.Ranked, f.Row)
	var rows []*board.Row
	for i, row := range f.Table.Ranked {
		if i < top || own >= 0 && i >= own-reach && i <= own+reach {
			rows = append(rows, row)
		}
	}
	if own < 0 {
		rows = append(rows, f.Row)
	}
	return rows
}

// twins is the entries of the same model and variant that approving could supersede.
func (f SubmissionFacts) twins() []*board.Entry {
	return lists.Filter(f.Board.Scored, func(entry *board.Entry) bool { return entry.ID != f.EntryID && entry.SameRow(f.Details) })
}

// actor hides from a submitter which maintainer acted.
func actor(event benchmark.AuditEvent, named bool) string {
	if named || strings.Contains(event.Actor, " ") {
		return event.Actor
	}
	return "a maintainer"
}
