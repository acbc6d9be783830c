package webtest

import (
	"testing"

	"cultureboard/internal/lists"
)

// Benchmark is one item of the API's list, as a client reads it.
type Benchmark struct {
	ID      string `json:"id"`
	Demo    bool   `json:"demo"`
	Entries int    `json:"entries"`
}

// Leaderboard is the API's leaderboard, as a client reads it.
type Leaderboard struct {
	Revision int    `json:"revision"`
	Metric   string `json:"metric"`
	Total    int    `json:"total"`
	Rows     []Row  `json:"rows"`
}

// Row is one entry of a Leaderboard. What does not exist is nil.
type Row struct {
	Entry    string   `json:"entry"`
	Model    string   `json:"model"`
	Evidence string   `json:"evidence"`
	Rank     *float64 `json:"rank"`
	Value    *float64 `json:"value"`
	Low      *float64 `json:"low"`
	High     *float64 `json:"high"`
	North    *float64 `json:"north"`
	South    *float64 `json:"south"`
	Gap      *float64 `json:"gap"`
}

// Benchmarks lists what the site holds.
func (s *Site) Benchmarks(tb testing.TB) []Benchmark {
	tb.Helper()
	return Decode[struct {
		Benchmarks []Benchmark `json:"benchmarks"`
	}](s.Get(tb, "/api/v1/benchmarks")).Benchmarks
}

// Leaderboard reads a benchmark's leaderboard under a query such as "group=south".
func (s *Site) Leaderboard(tb testing.TB, benchmarkID, query string) Leaderboard {
	tb.Helper()
	return Decode[Leaderboard](s.Get(tb, "/api/v1/benchmarks/"+benchmarkID+"/leaderboard?"+query))
}

// Models lists the rows' models in order.
func (l Leaderboard) Models() []string {
	return lists.Map(l.Rows, func(row Row) string { return row.Model })
}
