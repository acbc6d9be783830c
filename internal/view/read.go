package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// MaxValuesNamed is how many valid values an error lists.
const MaxValuesNamed = 60

// Read checks every parameter of the Link against the Board, sets the Query, Entry and Prompt from them, and puts each
// into the board's own spelling for the links on the page. A strict reading is the API's: it refuses what a page would
// fall back from.
func (v *View) Read(strict bool) error {
	b := v.Board
	v.isOfAPI = strict
	valid := map[route.Param][]string{
		route.Metric:    b.MetricIDs(),
		route.Dimension: slices.Concat([]string{benchmark.All}, b.Benchmark.DimensionIDs()),
		route.Kind:      v.kindIDs(),
		route.Entry:     nil,
		route.Wordings:  {route.MergedWordings, route.ExactWordings},
		route.Staples:   {route.HideStaples, route.ShowStaples},
		route.Shared:    {route.SharedByAll},
		route.Against:   {route.IncludeAgainst},
	}
	// Sites that pass a link on add "shared=email" and the like.
	if path := v.pagePath(); path != route.Failures && string(path)+CSV != route.FindingsFile {
		v.Link = v.Link.Respell(route.Shared, "")
	}
	for _, entry := range b.Entries() {
		valid[route.Entry] = append(valid[route.Entry], entry.ID)
	}
	for _, field := range board.Filters {
		if param := route.Param(field.Name); field.Lookup == nil && v.Link.Get(param) != "" {
			valid[param] = nil
			for _, choice := range b.Choices(field) {
				valid[param] = append(valid[param], choice.Value)
			}
		}
	}
	for _, param := range v.Link.Set() {
		if values, isListed := valid[param]; isListed {
			if err := v.Choose(param, values); err != nil {
				return err
			}
		}
	}
	if _, err := ReadPaging(v.Link, 0, PageSize{}); err != nil {
		return err
	}
	if err := v.lookUp(); err != nil {
		return err
	}
	v.Filter = v.Link.Filter()
	v.Entry = b.Entry(v.Link.Get(route.Entry))
	return v.chooseFigure(strict)
}

// pagePath is the board's page that the Link is of, in any format. A view is read before it has its Page.
func (v *View) pagePath() route.BoardPage {
	path := v.Link.Path
	for _, prefix := range []string{route.API, v.BoardPath(route.Leaderboard), route.Cite} {
		path = strings.TrimPrefix(path, prefix)
	}
	path, _, _ = strings.Cut(path, ".")
	return route.BoardPage(path)
}

// Choose checks that a parameter, if it is given, is one of some values.
func (v *View) Choose(param route.Param, valid []string) error {
	given := v.Link.Get(param)
	if given == "" {
		return nil
	}
	at, ok := record.NewChoices(string(param), valid...).Find(given)
	if !ok {
		return benchmark.Errorf(benchmark.Invalid, "unknown %s %s (valid: %s)",
			param, text.Quote(given), cmp.Or(text.JoinSome(valid, MaxValuesNamed), "none here"))
	}
	v.Link = v.Link.Respell(param, valid[at])
	return nil
}

// lookUp reads the parameters that have more spellings than a list could hold.
func (v *View) lookUp() (err error) {
	for _, field := range board.Filters {
		if given := v.Link.Get(route.Param(field.Name)); given != "" && field.Lookup != nil {
			value, err := field.Lookup(v.Board, given)
			if err != nil {
				return err
			}
			v.Link = v.Link.Respell(route.Param(field.Name), value)
		}
	}
	if given := v.Link.Get(route.Prompt); given != "" {
		if v.Prompt, err = v.FindPrompt(given); err != nil {
			return err
		}
		v.Link = v.Link.Respell(route.Prompt, v.Prompt.ID)
	}
	return nil
}

// FindPrompt takes a prompt's id in any case or spacing.
func (v *View) FindPrompt(id string) (*benchmark.Prompt, error) {
	b := v.Board.Benchmark
	if at, ok := b.PromptIndex(id); ok {
		return &b.Prompts[at], nil
	}
	ids := b.PromptIDs()
	prompts := record.NewChoices("prompt", ids...)
	if at, ok := prompts.Find(id); ok {
		return &b.Prompts[at], nil
	}
	if len(ids) == 0 {
		return nil, benchmark.Errorf(benchmark.NotFound, "%s", prompts.Unknown(id))
	}
	return nil, benchmark.Errorf(benchmark.NotFound, "%s; the nearest is %s, and the Prompts page lists them all",
		prompts.Unknown(id), text.Quote(prompts.Nearest(id)))
}

// FindFinding is the finding that the address names.
func (v *View) FindFinding(index *findings.Index) (findings.Finding, error) {
	find := index.Find
	if v.FindingsFilter().Merged {
		find = index.FindMerged
	}
	return find(v.Link.Get(route.Kind), v.Link.Get(route.Dimension), v.Link.Get(route.Descriptor))
}

// defaultFigureOf is a metric's figure where the address names no dimension.
func (v *View) defaultFigureOf(metric *method.Metric) *method.Figure {
	return metric.Figures[max(0, slices.IndexFunc(metric.Figures, v.Board.HasFigures))]
}

// chooseFigure lets a page fall back, and say so, where a metric lacks the dimension: a form cannot prevent that pair.
func (v *View) chooseFigure(strict bool) error {
	b, dimension := v.Board, v.Link.Get(route.Dimension)
	metric := b.Metric(v.Link.Get(route.Metric))
	if metric == nil {
		v.Figure = cmp.Or(b.DefaultFigure(dimension), b.DefaultFigure(""))
		return nil
	}
	fallback := v.defaultFigureOf(metric)
	v.Figure = cmp.Or(metric.In(dimension), fallback)
	if dimension == "" || metric.In(dimension) != nil {
		return nil
	}
	if strict {
		return benchmark.Errorf(benchmark.Invalid, "%s has no dimension %q (valid: %s)",
			metric.ID, dimension, text.Join(metric.Dimensions()))
	}
	v.Figure = cmp.Or(b.Figure(method.Key{Metric: metric.Breakdown, Dimension: dimension}), fallback)
	if dimension != benchmark.All {
		v.Notice = fmt.Sprintf("%s has no figure for “%s” alone, so this page shows the nearest that there is.",
			metric.Title, b.Benchmark.DimensionName(dimension))
	}
	v.Link = v.Link.Respell(route.Metric, v.Figure.Metric.ID).Respell(route.Dimension, v.Figure.Dimension)
	return nil
}
