package web

import (
	"encoding/json"
	"slices"
	"time"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/export"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/route"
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
}

func entryJSON(r *request) (reply, error) {
	scene, published, err := r.entryScene()
	if err != nil {
		return reply{}, err
	}
	b, entry, citation := scene.Board, scene.Entry, scene.EntryCitation()
	return jsonReply(entryDocument{
		provenance: provenanceOf(b), entryColumns: entryColumnsOf(entry),
		Organisation: entry.Organisation, URL: entry.URL, Judge: entry.Judge, Notes: entry.Notes, Relationship: entry.Relationship, CreatedAt: entry.CreatedAt,
		Samples: b.Count(entry, scoring.Samples, board.Filter{}), Refused: b.Count(entry, scoring.Refused, board.Filter{}),
		Coverage: orNull(b.Coverage(entry), entry.Evidence != benchmark.Reported), Unfit: entry.Unfit, Sources: entry.Sources(),
		Current:       published.History.Head().ID == scene.History.Head().ID,
		FirstRevision: published.History[0].Number, LastRevision: published.History[len(published.History)-1].Number,
		citationColumns: citationColumns{citation.Address, citation.BibTeX()},
	})
}

type scoreRow struct {
	entryColumns
	benchmark.Score
}

func scoresCSV(r *request) (reply, error) {
	scene, scores, err := r.scores()
	if err != nil {
		return reply{}, err
	}
	rows := make([]scoreRow, len(scores))
	for i, score := range scores {
		rows[i] = scoreRow{entryColumnsOf(scene.Entry), score}
	}
	return pagedTable(scene.Board, components.Paging{}, rows).csv(scene.Entry.ID + "-scores.csv")
}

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
}

func samplesJSON(r *request) (reply, error) {
	scene, _, err := r.entryScene()
	if err != nil {
		return reply{}, err
	}
	b := scene.Board
	if err := export.Permit(b.Benchmark, "its samples"); err != nil {
		return reply{}, err
	}
	prompts := slices.DeleteFunc(b.Prompts(scene.Filter), func(at int) bool { return scene.Prompt != nil && b.Benchmark.Prompts[at].ID != scene.Prompt.ID })
	slices.Sort(prompts)
	paging, err := r.listPaging(int(scene.Entry.Tallies.Sum(scoring.Samples, prompts)), true)
	if err != nil {
		return reply{}, err
	}
	start, end := paging.Bounds()
	samples, err := r.snapshot.SamplePage(r.ctx, b.Frame, scene.Entry, prompts, start, end)
	if err != nil {
		return reply{}, err
	}
	rows := make([]sampleRow, len(samples))
	for i, sample := range samples {
		if rows[i], err = r.sampleRowOf(b, sample); err != nil {
			return reply{}, err
		}
	}
	document := pagedTable(b, paging, rows)
	for _, kind := range b.Kinds {
		if kind.Caveat != "" {
			document.Caveats = append(document.Caveats, kind.Caveat)
		}
	}
	return document.json()
}

func (r *request) sampleRowOf(b *board.Board, sample catalog.Sample) (sampleRow, error) {
	record, err := sample.Record(b.Frame)
	row := sampleRow{
		Prompt: sample.Prompt.ID, Sample: sample.ID, Country: sample.Prompt.Country, Text: record.Text,
		Refused: record.Refused, Sensitive: sample.Sensitive, Hidden: sample.ContentHidden,
		Human: record.Human, External: record.External, Figures: sample.Measure.Figures, Evidence: record.Evidence, Findings: []findingColumns{},
	}
	if sample.IsRemote() {
		row.Media = record.Media
	} else if sample.File.Hash != "" {
		row.Media = r.origin + r.link.To(route.EntryPath(sample.Entry.ID)+route.SampleMedia).With(route.Prompt, sample.Prompt.ID).With(route.Sample, sample.ID).String()
	}
	for _, f := range sample.Findings {
		if b.Kind(f.Kind) != nil {
			row.Findings = append(row.Findings, findingColumns{f.Kind, f.Dimension, f.Text, f.Nearest, f.Measure})
		}
	}
	return row, err
}
