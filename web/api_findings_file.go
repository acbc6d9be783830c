package web

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/route"
)

type findingFileRow struct {
	sampleColumns
	// Side is "here" for the samples that the filters keep, and else whom those are set against.
	Side      string `json:"side"`
	Kind      string `json:"kind"`
	Dimension string `json:"dimension"`
	// Descriptor is the finding as the list of failures has it, and Wording as the sample or its reference list has it.
	Descriptor     string  `json:"descriptor"`
	Wording        string  `json:"wording"`
	Staple         bool    `json:"staple"`
	Nearest        string  `json:"nearest"`
	Measure        float64 `json:"measure"`
	Chances        int     `json:"chances"`
	EntryChances   int     `json:"entry_chances"`
	AgainstChances *int    `json:"against_chances"`
}

func findingFileRowOf(b *board.Board, hit findings.Hit) findingFileRow {
	side := "here"
	if hit.Side != nil {
		side = cmp.Or(string(hit.Side.Group), "others")
	}
	return findingFileRow{
		sampleColumns: sampleColumnsOf(b, hit.Entry, hit.Prompt, hit.Sample), Side: side,
		Kind: hit.Kind, Dimension: hit.Dimension, Descriptor: hit.Listed, Wording: cmp.Or(hit.Written, hit.Text), Staple: hit.Staple,
		Nearest: hit.Nearest, Measure: hit.Measure,
		Chances: hit.Chances, EntryChances: hit.EntryChances, AgainstChances: hit.ChancesAgainst,
	}
}

func (s *Server) serveFindingsFile(r *request, c echo.Context) error {
	v, err := r.samplesView("its findings")
	if err != nil {
		return err
	}
	index, err := r.index(v.Board)
	if err != nil {
		return err
	}
	query := findings.HitQuery{Filter: v.FindingsFilter(), WithAgainst: v.Link.Get(route.Against) != ""}
	if v.Link.Get(route.Descriptor) != "" {
		finding, err := v.FindFinding(index)
		if err != nil {
			return err
		}
		query.Only = &finding
	}
	rows := rowsOf(index.Hits(r.ctx, query, r.snapshot.Findings), func(hit findings.Hit) findingFileRow {
		return findingFileRowOf(v.Board, hit)
	})
	return streamRows(s, r, c, v.FindingsFileLink(), findingFileRow{sampleColumns: samplePattern(v.Board)}, rows)
}
