package web

import (
	"cmp"
	"encoding/json"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/export"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

type sampleRow struct {
	Prompt    string             `json:"prompt"`
	Sample    string             `json:"sample"`
	Country   string             `json:"country"`
	Media     string             `json:"media,omitempty"`
	Text      string             `json:"text,omitempty"`
	Refused   bool               `json:"refused"`
	Sensitive bool               `json:"sensitive"`
	Hidden    bool               `json:"hidden"`
	Human     *float64           `json:"human,omitempty"`
	External  map[string]float64 `json:"external,omitempty"`
	Figures   map[string]float64 `json:"figures,omitempty"`
	Evidence  json.RawMessage    `json:"evidence"`
	Findings  []findingColumns   `json:"findings"`
}

type findingColumns struct {
	Kind       string  `json:"kind"`
	Dimension  string  `json:"dimension"`
	Descriptor string  `json:"descriptor"`
	Nearest    string  `json:"nearest,omitempty"`
	Measure    float64 `json:"measure"`
	Written    string  `json:"written,omitempty"`
}

func samplesJSON(r *request, v *view.View) (reply, error) {
	b := v.Board
	if err := export.Permit(b.Benchmark, "its samples"); err != nil {
		return reply{}, err
	}
	prompts := promptsOf(v)
	paging := v.Paging(int(v.Entry.Tallies.Sum(scoring.Samples, prompts)), cappedList)
	start, end := paging.Bounds()
	samples, err := r.snapshot.SamplePage(r.ctx, b.Frame, v.Entry, prompts, start, end)
	if err != nil {
		return reply{}, err
	}
	rows := make([]sampleRow, len(samples))
	for i, sample := range samples {
		if rows[i], err = r.sampleRowOf(v, sample); err != nil {
			return reply{}, err
		}
	}
	document := boardTable(b, paging, rows)
	document.selection = selectionOf(v.Link.To("", append(route.FilterParams(), route.Prompt)...), []*board.Entry{v.Entry})
	for _, kind := range b.Kinds {
		if kind.Caveat != "" {
			document.Caveats = append(document.Caveats, kind.Caveat)
		}
	}
	return document.reply(r)
}

func (r *request) sampleRowOf(v *view.View, sample catalog.Sample) (sampleRow, error) {
	b := v.Board
	record, err := r.snapshot.Record(r.ctx, b.Frame, sample)
	row := sampleRow{
		Prompt: sample.Prompt.ID, Sample: sample.ID, Country: sample.Prompt.Country, Text: record.Text,
		Refused: record.Refused, Sensitive: sample.Sensitive, Hidden: sample.ContentHidden,
		Human: record.Human, External: record.External, Figures: sample.Measure.Figures, Evidence: record.Evidence,
		Findings: []findingColumns{},
	}
	if sample.IsRemote() {
		row.Media = record.Media
	} else if sample.File.Hash != "" {
		row.Media = v.Origin + v.SampleLink(route.SampleMedia, sample.Entry, sample.Prompt, sample.ID)
	}
	for _, f := range sample.Findings {
		if b.Kind(f.Kind) != nil {
			row.Findings = append(row.Findings, findingColumns{f.Kind, f.Dimension, f.Text, f.Nearest, f.Measure, f.Written})
		}
	}
	return row, err
}

func (s *Server) serveHints(r *request, c echo.Context) error {
	v, err := inTurn(r, (*request).entryView)
	if err != nil {
		return err
	}
	b := v.Board
	switch {
	case !findings.HasHints(b.Description) || v.Entry.IsReported():
		return benchmark.Errorf(benchmark.NotFound, "there are repair hints only for entries with descriptors")
	case b.Benchmark.Restricted:
		return benchmark.Errorf(benchmark.Forbidden,
			"%s has no licence to be passed on, and an entry's hints would spell out its references. "+
				"Each sample's page shows its own hint, and `cultureboard score --hints` writes them all from your copy", b.Benchmark.Title)
	}
	file := download{contentType: "application/jsonl", filename: b.Benchmark.ID + "-" + v.Entry.ID + "-hints.jsonl"}
	// It is made in one piece, since all of the entry's findings are in memory meanwhile.
	return s.stream(r, c, b, file, func(w *pieces) error {
		terms, blocks, err := r.snapshot.Findings(r.ctx, v.Entry)
		if err != nil {
			return err
		}
		out := json.NewEncoder(w)
		return findings.Hints(b.Description, terms, blocks, func(hint findings.Hint) error {
			hint.Notice = provenanceOf(b).Notice
			return cmp.Or(r.ctx.Err(), out.Encode(hintRow{hint, entryColumnsOf(v.Entry), b.Benchmark.ID, b.Revision.Number}))
		})
	})
}

type hintRow struct {
	findings.Hint
	entryColumns
	Benchmark string `json:"benchmark"`
	Revision  int    `json:"revision"`
}
