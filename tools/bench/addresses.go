//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/route"
)

const (
	leaderboard = "/benchmarks/synthetic"
	failures    = leaderboard + "/failures"
)

type listedRow struct {
	Entry, Model                string
	Kind, Dimension, Descriptor string
}

func (s *server) rows(path string) ([]listedRow, error) {
	body, err := s.get(route.API + path)
	var table struct{ Rows []listedRow }
	err = errors.Join(err, json.Unmarshal(body, &table))
	return table.Rows, err
}

// addresses makes distinct addresses, as many for each kind of public page, with random filters.
type addresses struct {
	random            *rand.Rand
	benchmark         *benchmark.Benchmark
	entries, findings []listedRow
	given             map[string]bool
}

func newAddresses(s *server) (*addresses, error) {
	entries, err := s.rows(leaderboard + "/leaderboard")
	findings, findingsErr := s.rows(failures + "?wordings=merged&limit=200")
	return &addresses{
		rand.New(rand.NewPCG(1, 2)), synthetic.Benchmark(), entries, findings,
		map[string]bool{leaderboard: true, failures: true},
	}, errors.Join(err, findingsErr)
}

func pick[T any](a *addresses, from ...T) T { return from[a.random.IntN(len(from))] }

// filtered gives each of some filters a value one time in three.
func (a *addresses) filtered(path string, params ...route.Param) route.Link {
	prompt, to := pick(a, a.benchmark.Prompts...), route.Link{Path: path}
	for _, param := range params {
		if a.random.IntN(3) > 0 {
			continue
		}
		to = to.With(param, map[route.Param]string{
			route.Metric: pick(a, "fidelity", "align", "hal", "faith"), route.Dimension: pick(a, a.benchmark.DimensionIDs()...),
			route.Country: prompt.Country, "category": prompt.Category, route.Entry: pick(a, a.entries...).Entry,
			route.Kind: pick(a, "missing", "hallucinated"), route.Search: pick(a, a.findings...).Descriptor[:3],
			route.Sort: pick(a, "rate", "distinctive"), route.Shared: route.SharedByAll, route.Staples: route.ShowStaples,
			route.Page: strconv.Itoa(2 + a.random.IntN(3)),
		}[param])
	}
	return to
}

func (a *addresses) makers() []func() route.Link {
	query := []route.Param{route.Metric, route.Dimension, route.Country, "category"}
	page := func(path route.BoardPage, params ...route.Param) func() route.Link {
		return func() route.Link { return a.filtered(leaderboard+string(path), params...) }
	}
	entry := func() string { return pick(a, a.entries...).Entry }
	prompt := func() benchmark.Prompt { return pick(a, a.benchmark.Prompts...) }
	return []func() route.Link{
		page(route.Leaderboard, query...),
		page(route.Countries, route.Metric, route.Dimension, "category"),
		page(route.Gap, route.Metric, route.Dimension, "category"),
		page(route.Metrics, route.Country, "category", route.Entry),
		func() route.Link {
			return a.filtered(failures, route.Kind, route.Dimension, route.Country, "category", route.Entry, route.Search,
				route.Shared, route.Staples, route.Sort, route.Page).Respell(route.Wordings, route.MergedWordings)
		},
		func() route.Link {
			f := pick(a, a.findings...)
			return a.filtered(leaderboard+"/finding", route.Entry).With(route.Wordings, route.MergedWordings).
				With(route.Kind, f.Kind).With(route.Dimension, f.Dimension).With(route.Descriptor, f.Descriptor)
		},
		page(route.Cliches, route.Dimension, route.Country, "category", route.Entry),
		page(route.Prompts, append(query, route.Entry)...),
		func() route.Link { return route.Link{Path: leaderboard + "/prompts"}.ToPrompt(prompt().ID) },
		func() route.Link {
			return a.filtered(leaderboard+"/compare", query...).With(route.A, entry()).With(route.B, entry())
		},
		func() route.Link { return a.filtered(route.EntryPath(entry()), query...) },
		func() route.Link {
			return route.Link{Path: route.EntryPath(entry()) + route.SamplePage}.With(route.Prompt, prompt().ID)
		},
		func() route.Link {
			return route.Link{Path: pick(a, route.ModelPath(pick(a, a.entries...).Model), route.CountryPath(prompt().Country),
				pick(a, "/", "/countries", "/changes", leaderboard+"/method", leaderboard+"/validity", leaderboard+"/versions"))}
		},
	}
}

// next gives addresses that it has not given before. A kind of page that has run out of them is passed over.
func (a *addresses) next(count int, makers []func() route.Link) []string {
	var paths []string
	for turn := 0; len(paths) < count; turn++ {
		for range 20 {
			if path := makers[turn%len(makers)]().String(); !a.given[path] {
				a.given[path] = true
				paths = append(paths, path)
				break
			}
		}
	}
	return paths
}
