package web

import (
	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

func homePage(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	tables := make([]*board.Table, len(boards))
	for i, b := range boards {
		tables[i] = b.Table(board.Query{Figure: b.DefaultFigure("")}, board.WideIntervals)
	}
	return r.page(components.HomePage(tables))
}

type benchmarkDocument struct {
	ID         string                `json:"id"`
	Version    string                `json:"version"`
	Revision   int                   `json:"revision"`
	Title      string                `json:"title"`
	Summary    string                `json:"summary,omitempty"`
	Method     string                `json:"method"`
	Modality   string                `json:"modality"`
	Demo       bool                  `json:"demo"`
	Notice     string                `json:"notice,omitempty"`
	Restricted bool                  `json:"restricted"`
	URL        string                `json:"url,omitempty"`
	Licence    string                `json:"licence,omitempty"`
	Citation   string                `json:"citation,omitempty"`
	Headline   string                `json:"headline"`
	Metrics    []string              `json:"metrics"`
	Dimensions []benchmark.Dimension `json:"dimensions"`
	Countries  []string              `json:"countries"`
	Prompts    int                   `json:"prompts"`
	Entries    int                   `json:"entries"`
}

func benchmarkDocumentOf(on *board.Board) benchmarkDocument {
	b, from := on.Benchmark, provenanceOf(on)
	return benchmarkDocument{
		ID: b.ID, Version: b.Version, Revision: from.Revision, Title: b.Title, Summary: b.Summary, Method: b.Method, Modality: b.Modality,
		Demo: from.Demo, Notice: from.Notice, Restricted: b.Restricted, URL: b.URL, Licence: b.Licence, Citation: b.Citation,
		Headline: on.Headline, Metrics: on.MetricIDs(), Dimensions: b.Dimensions, Countries: append([]string{}, b.CountryCodes()...),
		Prompts: len(b.Prompts), Entries: len(on.Listed()),
	}
}

func benchmarksJSON(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	documents := make([]benchmarkDocument, len(boards))
	for i, b := range boards {
		documents[i] = benchmarkDocumentOf(b)
	}
	return jsonReply(struct {
		Benchmarks []benchmarkDocument `json:"benchmarks"`
	}{documents})
}
