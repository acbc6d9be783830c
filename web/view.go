package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/geo"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

func (r *request) pin() catalog.Pin {
	return catalog.Pin{Version: r.link.Get(route.Version), At: r.link.Get(route.At)}
}

// scene finds the board that the route names, and reads the filters against it.
func (r *request) scene() (*components.Scene, error) {
	if r.private != nil {
		scene, err := r.sceneOn(r.private.Alone)
		if err == nil {
			scene.Private = route.SubmissionPath(r.params["submission"])
		}
		return scene, err
	}
	b, err := r.snapshot.Board(r.ctx, r.params["benchmark"], r.pin())
	if err != nil {
		return nil, err
	}
	return r.sceneOn(b)
}

// sceneOn checks every filter, and puts each into its own spelling for the links on the page.
func (r *request) sceneOn(b *board.Board) (*components.Scene, error) {
	scene := &components.Scene{Board: b, History: r.snapshot.History(b.Benchmark.ID), Origin: r.origin}
	var entryIDs []string
	for _, entry := range b.Entries() {
		entryIDs = append(entryIDs, entry.ID)
	}
	for _, check := range []struct {
		param route.Param
		valid []string
	}{
		{route.Metric, b.MetricIDs()},
		{route.Dimension, slices.Concat([]string{benchmark.All}, b.Benchmark.DimensionIDs())},
		{route.Group, []string{string(benchmark.North), string(benchmark.South)}},
		{"category", b.Categories},
		{route.Entry, entryIDs},
		{route.Kind, b.KindIDs()},
	} {
		if err := r.choose(check.param, check.valid); err != nil {
			return nil, err
		}
	}
	if _, err := r.paging(0, 1); err != nil {
		return nil, err
	}
	if err := r.chooseCountry(b); err != nil {
		return nil, err
	}
	if err := r.choosePrompt(scene); err != nil {
		return nil, err
	}
	if err := r.chooseFigure(scene); err != nil {
		return nil, err
	}
	scene.Filter = board.Filter{Country: r.link.Get(route.Country), Group: benchmark.Group(r.link.Get(route.Group)), Category: r.link.Get("category")}
	scene.Entry, scene.Link = b.Entry(r.link.Get(route.Entry)), r.link
	return scene, nil
}

// respell changes a parameter without leaving the page that was asked for.
func (r *request) respell(param route.Param, value string) {
	r.link = r.link.With(param, value).With(route.Page, r.link.Get(route.Page))
}

const maxValuesNamed = 60

func (r *request) choose(param route.Param, valid []string) error {
	given := r.link.Get(param)
	if given == "" {
		return nil
	}
	at, ok := record.NewChoices(string(param), valid...).Find(given)
	if !ok {
		return benchmark.Errorf(benchmark.Invalid, "unknown %s %s (valid: %s)", string(param), text.Quote(given), cmp.Or(text.JoinSome(valid, maxValuesNamed), "none here"))
	}
	r.respell(param, valid[at])
	return nil
}

func (r *request) chooseCountry(b *board.Board) error {
	given := r.link.Get(route.Country)
	if given == "" {
		return nil
	}
	code, err := geo.Lookup(given)
	if err == nil && slices.ContainsFunc(b.Shown, func(c *board.Country) bool { return c.Code == code }) {
		r.respell(route.Country, code)
		return nil
	}
	var valid []string
	for _, country := range b.Shown {
		valid = append(valid, country.Name+" ("+country.Code+")")
	}
	return benchmark.Errorf(benchmark.Invalid, "%s has no country %s (valid: %s)", b.Benchmark.Title, text.Quote(given), cmp.Or(text.Join(valid), "none here"))
}

func (r *request) choosePrompt(scene *components.Scene) (err error) {
	if given := r.link.Get(route.Prompt); given != "" {
		if scene.Prompt, err = findPrompt(scene.Board.Benchmark, given); err == nil {
			r.respell(route.Prompt, scene.Prompt.ID)
		}
	}
	return err
}

func findPrompt(b *benchmark.Benchmark, id string) (*benchmark.Prompt, error) {
	if at, ok := b.PromptIndex(id); ok {
		return &b.Prompts[at], nil
	}
	ids := make([]string, len(b.Prompts))
	for i, prompt := range b.Prompts {
		ids[i] = prompt.ID
	}
	prompts := record.NewChoices("prompt", ids...)
	if at, ok := prompts.Find(id); ok {
		return &b.Prompts[at], nil
	}
	if len(ids) == 0 {
		return nil, benchmark.Errorf(benchmark.NotFound, "%s", prompts.Unknown(id))
	}
	return nil, benchmark.Errorf(benchmark.NotFound, "%s; the nearest is %s, and the Prompts page lists them all", prompts.Unknown(id), text.Quote(prompts.Nearest(id)))
}

// chooseFigure lets a page fall back, and say so, where a metric lacks the dimension: a form cannot prevent that pair.
func (r *request) chooseFigure(scene *components.Scene) error {
	b, dimension := scene.Board, r.link.Get(route.Dimension)
	metric := b.Metric(r.link.Get(route.Metric))
	if metric == nil {
		scene.Figure = cmp.Or(b.DefaultFigure(dimension), b.DefaultFigure(""))
		return nil
	}
	fallback := metric.Figures[max(0, slices.IndexFunc(metric.Figures, b.HasFigures))]
	if scene.Figure = metric.In(dimension); scene.Figure != nil {
		return nil
	}
	if scene.Figure = fallback; dimension == "" {
		return nil
	}
	if r.isAPI() {
		return benchmark.Errorf(benchmark.Invalid, "%s has no dimension %q (valid: %s)", metric.ID, dimension, text.Join(metric.Dimensions()))
	}
	if broken := b.Figure(method.Key{Metric: metric.Breakdown, Dimension: dimension}); broken != nil {
		scene.Figure = broken
	}
	if dimension != benchmark.All {
		scene.Notice = fmt.Sprintf("%s has no figure for “%s” alone, so this page shows the nearest that there is.", metric.Title, b.Benchmark.DimensionName(dimension))
	}
	r.respell(route.Metric, scene.Figure.Metric.ID)
	r.respell(route.Dimension, scene.Figure.Dimension)
	return nil
}

// table ranks the board that the route names, under the address's filters and in its order.
func (r *request) table(intervals board.Intervals) (*components.Scene, *board.Table, error) {
	scene, err := r.scene()
	if err != nil {
		return nil, nil, err
	}
	t := scene.Board.Table(scene.Query, intervals)
	return scene, t, narrow(t, scene)
}

// narrow applies the entry filter and the order, which change no figure and no rank.
func narrow(t *board.Table, scene *components.Scene) error {
	if scene.Entry != nil {
		t.Only(scene.Entry.ID)
	}
	if by := scene.Link.Get(route.Sort); by != "" {
		return t.Sort(by)
	}
	return nil
}

// paging reads page and limit for a list of some length.
func (r *request) paging(total, defaultLimit int) (components.Paging, error) {
	const maxLimit = 100_000
	paging := components.Paging{Total: total}
	var err error
	if paging.Limit, err = r.number(route.Limit, defaultLimit, maxLimit); err != nil {
		return paging, err
	}
	paging.Page, err = r.number(route.Page, 1, 1<<30)
	return paging, err
}

func (r *request) number(param route.Param, fallback, highest int) (int, error) {
	given := r.link.Get(param)
	if given == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(given)
	if err != nil || number < 1 || number > highest {
		return 0, benchmark.Errorf(benchmark.Invalid, "%s must be a whole number from 1 to %s, not %s", string(param), text.Number(highest), text.Quote(given))
	}
	return number, nil
}
