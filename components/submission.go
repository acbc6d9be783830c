package components

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
	"cultureboard/internal/view"
)

// SubmissionFacts is all that a submission's page shows.
type SubmissionFacts struct {
	view.Submission
	// Private is nil until it is scored.
	Private  *catalog.Private
	Profile  board.Profile
	Failures findings.Listing
}

func (f SubmissionFacts) heading() string {
	return f.Name() + " " + map[benchmark.Status]string{
		benchmark.Scoring: "is being scored", benchmark.Scored: "is scored, and only you can see it",
		benchmark.InReview:  "is waiting for a maintainer",
		benchmark.Published: "is on the board", benchmark.Rejected: "was not accepted", benchmark.Failed: "could not be scored",
		benchmark.Withdrawn: "has been withdrawn", benchmark.Superseded: "has been replaced by a later entry",
	}[f.Status]
}

// isToday reports whether its figures and its rivals are those of today's board.
func (f SubmissionFacts) isToday() bool { return f.Private.Rivals.Revision.ID == f.Board.Revision.ID }

// isListed reports whether it stands among its rivals, and is not only held against them.
func (f SubmissionFacts) isListed() bool { return f.Private.Rivals.Entry(f.EntryID) != nil }

func (f SubmissionFacts) isUndecided() bool {
	return f.Status == benchmark.Scored || f.Status == benchmark.InReview
}

// rankHeading uses the present tense only of today's board.
func (f SubmissionFacts) rankHeading() string {
	words := "On the earlier version " + f.Private.Rivals.Revision.Version + ", it would have ranked"
	switch {
	case f.isToday() && f.isListed():
		words = "It ranks"
	case f.isToday():
		words = "It would rank"
	case f.isListed():
		words = "Before it left the board, it ranked"
	}
	return summary.Place(f.Table, f.Row, words)
}

// boardNotice says which board the figures are of, where that is not simply the one that it was sent for.
func (f SubmissionFacts) boardNotice() string {
	on, today := f.Private.Rivals.Revision, f.Board.Revision
	switch {
	case f.isListed() && !f.isToday():
		return fmt.Sprintf("It is no longer on the board. These figures are those of revision %d (version %s), the last that had it.",
			on.Number, on.Version)
	case f.isListed() && on.VersionID != f.VersionID:
		return "The benchmark has changed since this was sent. Its evidence was scored again, and these figures are on today’s version, " +
			today.Version + "."
	case f.isToday():
		return ""
	}
	notice := fmt.Sprintf("These figures are on version %s, which it was sent for. Today’s board is on version %s, where its figures and rank may differ.",
		on.Version, today.Version)
	if f.isUndecided() {
		notice += " It is scored again on version " + today.Version + " if it is approved."
	}
	return notice
}

// stagesOf is the way to the board, ending where a submission left it.
func stagesOf(sub benchmark.Submission, events []benchmark.AuditEvent) []benchmark.Status {
	way := []benchmark.Status{benchmark.Scoring, benchmark.Scored, benchmark.InReview, benchmark.Published}
	if sub.IsStudy() {
		way = slices.Insert(way, 0, benchmark.Draft)
	}
	if slices.Contains(way, sub.Status) {
		return way
	}
	stageAfter := map[string]benchmark.Status{
		submission.ReplacedTable: benchmark.Draft, submission.DescribedTable: benchmark.Scoring,
		"scored": benchmark.Scored, "asked for review": benchmark.InReview, "approved": benchmark.Published,
	}
	reached := way[0]
	for _, event := range events {
		reached = cmp.Or(stageAfter[event.Action], reached)
	}
	return append(way[:slices.Index(way, reached)+1], sub.Status)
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

// showsIntervals reports whether any figure of the tiles or of the neighbours has an interval.
func (f SubmissionFacts) showsIntervals() bool {
	return hasIntervals(f.Row) || slices.ContainsFunc(f.neighbours(), hasMainInterval)
}

func hasMainInterval(row *board.Row) bool { return row.All.HasInterval }

// hasIntervals reports whether any figure of a row's tiles has one.
func hasIntervals(row *board.Row) bool {
	tiles := []board.Estimate{row.All, row.North, row.South, row.Gap, row.Beside.All}
	return slices.ContainsFunc(tiles, func(e board.Estimate) bool { return e.HasInterval })
}

// actor hides from a submitter which maintainer acted.
func actor(event benchmark.AuditEvent, named bool) string {
	if named || strings.Contains(event.Actor, " ") {
		return event.Actor
	}
	return "a maintainer"
}
