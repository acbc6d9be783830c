//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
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
	frame             *board.Frame
	entries, findings []listedRow
	given             map[string]bool
	// plain leaves out all filters.
	plain bool
}

func newAddresses(s *server) (*addresses, error) {
	frame, frameErr := board.NewFrame(s.site.benchmark)
	entries, err := s.rows(leaderboard + "/leaderboard")
	findings, findingsErr := s.rows(failures + "?wordings=merged&limit=200")
	return &addresses{
		rand.New(rand.NewPCG(1, 2)), frame, entries, findings, map[string]bool{leaderboard: true}, false,
	}, errors.Join(frameErr, err, findingsErr)
}

func pick[T any](a *addresses, from ...T) T { return from[a.random.IntN(len(from))] }

// filtered gives each of some filters a value one time in three.
func (a *addresses) filtered(path string, params ...route.Param) route.Link {
	prompt, to := a.prompt(), route.Link{Path: path}
	for _, param := range params {
		if a.random.IntN(3) == 0 && !a.plain {
			to = to.With(param, a.valueOf(param, prompt, to))
		}
	}
	return to
}

// valueOf picks a value that goes with those that a link has.
func (a *addresses) valueOf(param route.Param, prompt benchmark.Prompt, to route.Link) string {
	switch param {
	case route.Metric:
		return pick(a, a.frame.Metrics...).ID
	case route.Dimension:
		return pick(a, a.frame.Metric(cmp.Or(to.Get(route.Metric), a.frame.Headline)).Figures...).Dimension
	case route.Kind:
		return pick(a, a.findings...).Kind
	case route.Search:
		return pick(a, a.findings...).Descriptor[:3]
	}
	return map[route.Param]string{
		route.Country: prompt.Country, "category": prompt.Category, route.Entry: a.entry(), route.Sort: pick(a, "rate", "distinctive"),
		route.Shared: route.SharedByAll, route.Staples: route.ShowStaples, route.Page: strconv.Itoa(2 + a.random.IntN(3)),
	}[param]
}

func (a *addresses) entry() string            { return pick(a, a.entries...).Entry }
func (a *addresses) prompt() benchmark.Prompt { return pick(a, a.frame.Benchmark.Prompts...) }

func (a *addresses) page(path route.BoardPage, params ...route.Param) func() route.Link {
	return func() route.Link { return a.filtered(leaderboard+string(path), params...) }
}

var query = []route.Param{route.Metric, route.Dimension, route.Country, "category"}

// makers has one for each of the thirteen commonest kinds of page.
func (a *addresses) makers() []func() route.Link {
	page, entry, prompt := a.page, a.entry, a.prompt
	return []func() route.Link{
		page(route.Leaderboard, query...),
		page(route.Countries, route.Metric, route.Dimension, "category"),
		page(route.Gap, route.Metric, route.Dimension, "category"),
		page(route.Metrics, route.Country, "category", route.Entry),
		func() route.Link {
			if len(a.findings) == 0 {
				return a.filtered(leaderboard+string(route.Facets), route.Country, "category", route.Entry)
			}
			return a.filtered(failures, route.Kind, route.Dimension, route.Country, "category", route.Entry, route.Search,
				route.Shared, route.Staples, route.Sort, route.Page).Respell(route.Wordings, route.MergedWordings)
		},
		func() route.Link {
			if len(a.findings) == 0 {
				return a.filtered(leaderboard+string(route.Facets), route.Country, "category", route.Entry)
			}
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

// ofEveryKind gives each kind of public page once without filters, and then as many of each with them as make up the count.
func (a *addresses) ofEveryKind(count int) []string {
	at := func(path func() string) func() route.Link {
		return func() route.Link { return route.Link{Path: path()} }
	}
	makers := append(a.makers(),
		a.page(route.Robustness, route.Metric, route.Dimension, "category"),
		a.page(route.Gallery, append(query, route.Entry)...),
		a.page(route.Comments, route.Country, "category", route.Entry),
		a.page(route.Validity, route.Page),
		at(func() string { return route.ModelPath(pick(a, a.entries...).Model) }),
		at(func() string { return route.CountryPath(a.prompt().Country) }),
	)
	pages := slices.Clone(makers)
	card := func() route.Link {
		to := pick(a, pages...)()
		to.Path = route.CardPath(to.Path)
		return to
	}
	for _, path := range []string{
		"/", route.AllBenchmarks, route.AllModels, route.AllCountries, route.Changes,
		leaderboard + string(route.Method), leaderboard + string(route.Versions), leaderboard + route.Cite,
	} {
		makers = append(makers, at(func() string { return path }))
	}
	makers = append(makers, card)
	a.plain = true
	paths := a.next(len(makers), makers)
	a.plain = false
	return append(paths, a.next(count-len(paths), makers)...)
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
