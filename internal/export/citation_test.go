package export_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/export"
)

func citing(title, citation string) export.Citation {
	return export.Citation{Address: "https://example.org/benchmarks/trees?at=3", Board: &board.Board{
		Frame:    &board.Frame{Benchmark: &benchmark.Benchmark{ID: "trees", Version: "1_a", Title: title, Citation: citation}},
		Revision: benchmark.Revision{Number: 3, CreatedAt: time.Date(2026, 2, 1, 0, 0, 0, 0, time.UTC)},
	}}
}

const figures = `@misc{cultureboard-trees-r3,
  author = {{Cultureboard}},
  title = {{Trees \& 100\% made up leaderboard}},
  year = {2026},
  howpublished = {\url{https://example.org/benchmarks/trees?at=3}},
  note = {Version 1\_a, revision 3, 1 February 2026.},
}
`

func TestThePaperComesFirst(t *testing.T) {
	const given = "@article{own,\n  title = {50\\% of {T}rees}\n}"
	for citation, want := range map[string]string{
		"":    "",
		given: given + "\n\n",
		"van Ash, Elm and Oak. Trees: A Made-up Paper. arXiv:2511.00000.": "author = {{van Ash} and {Elm} and {Oak}},\n  key = {trees},\n  title = {{Trees: A Made-up Paper}},\n  year = {2025},\n  eprint = {2511.00000},",
		"Ash et al. Trees. arXiv:2511.00000v2":                            "author = {{Ash} and others},",
		"Trees: Made Up. arXiv:2511.00000.":                               "@misc{trees,\n  key = {trees},\n  title = {{Trees: Made Up}},",
		"Ashes vs. Elms. arXiv:2511.00000.":                               "note = {Ashes vs. Elms. arXiv:2511.00000.},",
		"@article{open, title = {x}":                                      `note = {@article\textbraceleft{}open, title = \textbraceleft{}x\textbraceright{}},`,
	} {
		own, found := strings.CutSuffix(citing("Trees & 100% made up", citation).BibTeX(), figures)
		if !found || !strings.Contains(own, want) || (citation == "") != (own == "") {
			t.Errorf("%q gives\n%s", citation, own)
		}
	}
}

func TestAMadeUpEntrySaysSo(t *testing.T) {
	c := citing("Trees", "")
	c.Board.Revision.Demo, c.Title = true, "Trees, results of Made-up Alder"
	for _, text := range []string{c.BibTeX(), c.Text()} {
		if !strings.Contains(text, summary.MadeUp) || !strings.Contains(text, c.Title) {
			t.Error(text)
		}
	}
}

func TestNoTextCanCloseAnEntry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("{}\\%\",=. \naA名"))).Draw(t, "text")
		depth, closed := 0, 0
		c := citing("Trees", "x"+text)
		c.Title = text
		for _, r := range c.BibTeX() {
			if depth += map[rune]int{'{': 1, '}': -1}[r]; r == '}' && depth == 0 {
				closed++
			}
		}
		if depth != 0 || closed != 2 {
			t.Fatalf("%d entries close, and %d braces stay open", closed, depth)
		}
	})
}
