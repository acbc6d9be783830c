package web

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/export"
	"cultureboard/internal/text"
)

type benchmarkDetails struct {
	benchmarkDocument
	Caveats       []string                   `json:"caveats,omitempty"`
	Notes         []benchmark.Note           `json:"notes,omitempty"`
	WrittenBy     string                     `json:"written_by,omitempty"`
	Credits       []string                   `json:"credits,omitempty"`
	Protocol      benchmark.Protocol         `json:"protocol"`
	Groups        map[string]benchmark.Group `json:"groups"`
	Categories    []string                   `json:"categories"`
	Kinds         []string                   `json:"kinds"`
	MetricDetails []metricDetails            `json:"metric_details"`
	citationColumns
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

func benchmarkJSON(r *request) (reply, error) {
	scene, err := r.scene()
	if err != nil {
		return reply{}, err
	}
	on, b, citation := scene.Board, scene.Board.Benchmark, scene.BoardCitation()
	details := benchmarkDetails{
		benchmarkDocument: benchmarkDocumentOf(on), Caveats: b.Caveats, Notes: b.Notes, WrittenBy: b.WrittenBy, Credits: b.Credits, Protocol: b.Protocol,
		Groups: map[string]benchmark.Group{}, Categories: append([]string{}, on.Categories...), Kinds: on.KindIDs(),
		citationColumns: citationColumns{citation.Address, citation.BibTeX()},
	}
	for _, country := range on.Shown {
		details.Groups[country.Code] = country.Group
	}
	for _, metric := range on.Metrics {
		better := map[string]string{}
		for _, figure := range metric.Figures {
			better[figure.Dimension] = string(figure.Better)
		}
		details.MetricDetails = append(details.MetricDetails, metricDetails{metric.ID, metric.Title, metric.Explanation, metric.Caveat, better})
	}
	return jsonReply(details)
}

func benchmarkFile(r *request) (reply, error) {
	b, err := r.snapshot.Board(r.ctx, r.params["benchmark"], r.pin())
	if err != nil {
		return reply{}, err
	}
	file, err := export.BenchmarkFile(b)
	return reply{contentType: "application/json", body: file, filename: text.FileName(b.Benchmark.ID+"-"+b.Benchmark.Version) + ".json"}, err
}
