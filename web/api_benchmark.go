package web

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/export"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

type benchmarkDocument struct {
	ID          string                `json:"id"`
	Version     string                `json:"version"`
	Revision    int                   `json:"revision"`
	Title       string                `json:"title"`
	Summary     string                `json:"summary,omitempty"`
	Method      string                `json:"method"`
	Modality    string                `json:"modality"`
	Demo        bool                  `json:"demo"`
	Notice      string                `json:"notice,omitempty"`
	Restricted  bool                  `json:"restricted"`
	Contributed bool                  `json:"contributed"`
	URL         string                `json:"url,omitempty"`
	Licence     string                `json:"licence,omitempty"`
	Citation    string                `json:"citation,omitempty"`
	Headline    string                `json:"headline"`
	ReadsAs     string                `json:"reads_as,omitempty"`
	Metrics     []string              `json:"metrics"`
	Dimensions  []benchmark.Dimension `json:"dimensions"`
	Countries   []string              `json:"countries"`
	Prompts     int                   `json:"prompts"`
	Entries     int                   `json:"entries"`
}

func benchmarkDocumentOf(on *board.Board) benchmarkDocument {
	b, from := on.Benchmark, provenanceOf(on)
	return benchmarkDocument{
		ID: b.ID, Version: b.Version, Revision: from.Revision, Title: b.Title, Summary: b.Summary, Method: b.Method, Modality: b.Modality,
		Demo: from.Demo, Notice: from.Notice, Restricted: b.Restricted, URL: b.URL, Licence: b.Licence, Citation: b.Citation,
		Headline: on.Headline, Metrics: on.MetricIDs(), Dimensions: b.Dimensions, Countries: append([]string{}, b.CountryCodes()...),
		Contributed: on.Revision.Contributed,
		Prompts:     len(b.Prompts), Entries: len(on.Listed()),
		ReadsAs: on.ReadsAs(on.Figure(method.Overall(on.Headline))),
	}
}

func benchmarksJSON(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	documents := lists.Map(boards, benchmarkDocumentOf)
	return jsonReply(struct {
		Benchmarks []benchmarkDocument `json:"benchmarks"`
	}{documents})
}

type benchmarkDetails struct {
	benchmarkDocument
	Caveats       []string                   `json:"caveats,omitempty"`
	Notes         []benchmark.Note           `json:"notes,omitempty"`
	WrittenBy     string                     `json:"written_by,omitempty"`
	Credits       []string                   `json:"credits,omitempty"`
	Protocol      benchmark.Protocol         `json:"protocol"`
	Groups        map[string]benchmark.Group `json:"groups"`
	Categories    []string                   `json:"categories"`
	Regions       []string                   `json:"regions"`
	Attributes    map[string][]string        `json:"attributes"`
	Kinds         []string                   `json:"kinds"`
	MetricDetails []metricDetails            `json:"metric_details"`
	// StandsFor is by dimension and wording, as in the benchmark file. It spells out references, so a restricted one gives none.
	StandsFor map[string]map[string][]string `json:"stands_for,omitempty"`
	citationColumns
	departureColumns
}

type metricDetails struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Explanation string `json:"explanation"`
	Caveat      string `json:"caveat,omitempty"`
	// Better has a key for each dimension in which the metric has a figure.
	Better map[string]string `json:"better"`
}

type citationColumns struct {
	Permanent string `json:"permanent_link"`
	BibTeX    string `json:"bibtex"`
}

func benchmarkJSON(r *request, v *view.View) (reply, error) {
	on, b, citation := v.Board, v.Board.Benchmark, v.BoardCitation()
	details := benchmarkDetails{
		benchmarkDocument: benchmarkDocumentOf(on), Caveats: b.Caveats, Notes: b.Notes, WrittenBy: b.WrittenBy,
		Credits: b.Credits, Protocol: b.Protocol,
		Groups: map[string]benchmark.Group{}, Categories: append([]string{}, on.Categories...), Kinds: on.KindIDs(),
		Regions: append([]string{}, on.Regions()...), Attributes: on.Attributes(),
		citationColumns: citationColumns{citation.Address, citation.BibTeX()}, departureColumns: departureColumnsOf(v.Departures),
	}
	if !b.Restricted {
		details.StandsFor = b.StandsFor
	}
	for _, country := range on.Shown {
		details.Groups[country.Code] = country.Group
	}
	for _, metric := range on.Metrics {
		better := map[string]string{}
		for _, figure := range metric.Figures {
			better[figure.Dimension] = string(figure.Better)
		}
		details.MetricDetails = append(details.MetricDetails,
			metricDetails{metric.ID, metric.Title, metric.Explanation, metric.Caveat, better})
	}
	return jsonReply(details)
}

func benchmarkFile(r *request) (reply, error) {
	b, err := r.board()
	if err != nil {
		return reply{}, err
	}
	file, err := export.BenchmarkFile(b)
	name := text.FileName(b.Benchmark.ID+"-"+b.Benchmark.Version) + ".json"
	return reply{contentType: "application/json", body: file, filename: name}, err
}
