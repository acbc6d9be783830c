package web

import (
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

type entryDocument struct {
	provenance
	entryColumns
	Organisation string    `json:"organisation,omitempty"`
	URL          string    `json:"url,omitempty"`
	Judge        string    `json:"judge,omitempty"`
	Notes        string    `json:"notes,omitempty"`
	Relationship string    `json:"relationship,omitempty"`
	CreatedAt    time.Time `json:"created_at"`
	Samples      int       `json:"samples"`
	Refused      int       `json:"refused"`
	Coverage     *float64  `json:"coverage"`
	Unfit        string    `json:"unfit,omitempty"`
	Sources      []string  `json:"sources,omitempty"`
	// Current is false for an entry that has left the default board.
	Current       bool `json:"current"`
	FirstRevision int  `json:"first_revision"`
	LastRevision  int  `json:"last_revision"`
	citationColumns
	departureColumns
}

func entryJSON(_ *request, v *view.View) (reply, error) {
	b, entry, history := v.Board, v.Entry, v.EntryHistory
	citation := v.EntryCitation()
	return jsonReply(entryDocument{
		provenance: provenanceOf(b), entryColumns: entryColumnsOf(entry),
		Organisation: entry.Organisation, URL: entry.URL, Judge: entry.Judge, Notes: entry.Notes,
		Relationship: entry.Relationship, CreatedAt: entry.CreatedAt,
		Samples: b.Count(entry, scoring.Samples, board.Filter{}), Refused: b.Count(entry, scoring.Refused, board.Filter{}),
		Coverage: orNull(b.Coverage(entry), !entry.IsReported()), Unfit: entry.Unfit, Sources: entry.Sources(),
		Current:       history.Head().ID == v.History.Head().ID,
		FirstRevision: history[0].Number, LastRevision: history[len(history)-1].Number,
		citationColumns: citationColumns{citation.Address, citation.BibTeX()}, departureColumns: departureColumnsOf(v.Departures),
	})
}

type scoreRow struct {
	entryColumns
	benchmark.Score
}

type scoresDocument struct {
	provenance
	entryColumns
	selection
	Scores []benchmark.Score `json:"scores"`
	departureColumns
}

// scoresTable names the entry once in JSON, and on every row in CSV.
func scoresTable(r *request, v *view.View) (reply, error) {
	scores, chosen := scoresOf(v), selectionOf(v.Link.To("", route.QueryParams...), []*board.Entry{v.Entry})
	if !r.isCSV() {
		return jsonReply(scoresDocument{
			provenanceOf(v.Board), entryColumnsOf(v.Entry), chosen, scores, departureColumnsOf(v.Departures),
		})
	}
	rows := lists.Map(scores, func(score benchmark.Score) scoreRow { return scoreRow{entryColumnsOf(v.Entry), score} })
	document := boardTable(v.Board, view.Paging{}, rows)
	document.subject += "-" + v.Entry.ID
	document.selection = chosen
	return document.reply(r)
}

func scoresOf(v *view.View) []benchmark.Score {
	metric, dimension := v.Link.Get(route.Metric), v.Link.Get(route.Dimension)
	return v.Board.Scores(v.Entry, v.Filter, func(figure *method.Figure) bool {
		return (metric == "" || figure.Metric.ID == metric) && (dimension == "" || figure.Dimension == dimension)
	})
}
