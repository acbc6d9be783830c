// Package board turns tallies into tables: means, intervals, gaps and ranks. It knows no method by name.
package board

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/geo"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/text"
)

// Draws is how many bootstrap draws stand behind an interval.
const Draws = 1000

// Frame is a benchmark version made ready for adding tallies. It is safe for concurrent use.
type Frame struct {
	Benchmark *benchmark.Benchmark
	Method    method.Method
	*method.Description
	// Countries is in order of name. Where the benchmark has prompts, it holds only countries that have some.
	Countries  []*Country
	Categories []string
	byCode     map[string]*Country
	resamples  *lru.Cache[resampleKey, *stats.Resample]
}

// Country is a country's part of a benchmark.
type Country struct {
	Code  string
	Name  string
	Group benchmark.Group
	// Thin marks a country with too few prompts to count towards wider means.
	Thin bool
	// Prompts holds places in the benchmark's prompts.
	Prompts    []int
	byCategory map[string][]int
}

type resampleKey struct {
	country string
	prompts int
}

// NewFrame prepares a checked benchmark.
func NewFrame(b *benchmark.Benchmark) (*Frame, error) {
	bound, err := registry.For(b)
	if err != nil {
		return nil, err
	}
	const cachedResamples = 2048
	resamples, err := lru.New[resampleKey, *stats.Resample](cachedResamples)
	if err != nil {
		return nil, err
	}
	f := &Frame{Benchmark: b, Method: bound, Description: bound.Describe(), byCode: map[string]*Country{}, resamples: resamples}
	for code, country := range b.Countries {
		f.byCode[code] = &Country{Code: code, Name: geo.Name(code), Group: country.Group, byCategory: map[string][]int{}}
	}
	categories := map[string]bool{}
	for at, prompt := range b.Prompts {
		country := f.byCode[prompt.Country]
		country.Prompts = append(country.Prompts, at)
		if prompt.Category != "" {
			country.byCategory[prompt.Category], categories[prompt.Category] = append(country.byCategory[prompt.Category], at), true
		}
	}
	if len(b.Prompts) > 0 {
		maps.DeleteFunc(f.byCode, func(_ string, country *Country) bool { return len(country.Prompts) == 0 })
		for _, country := range f.byCode {
			country.Thin = len(country.Prompts) < b.Protocol.MinPrompts
		}
	}
	f.Countries = slices.SortedFunc(maps.Values(f.byCode), byName)
	f.Categories = slices.SortedFunc(maps.Keys(categories), text.Compare)
	return f, nil
}

func byName(a, b *Country) int {
	if order := text.Compare(a.Name, b.Name); order != 0 {
		return order
	}
	return strings.Compare(a.Code, b.Code)
}

// Country finds a country by its code, or nil.
func (f *Frame) Country(code string) *Country { return f.byCode[code] }

// Counted lists the countries of a group that count towards its mean.
func (f *Frame) Counted(group benchmark.Group) []*Country {
	return slices.DeleteFunc(slices.Clone(f.Countries), func(c *Country) bool { return c.Thin || c.Group != group })
}

// resample is the draws for some of a country's prompts. They depend on nothing but the benchmark's id, the country
// and the number of prompts, so all entries share them and a country's interval is the same in every view.
func (f *Frame) resample(country *Country, prompts int) *stats.Resample {
	key := resampleKey{country.Code, prompts}
	drawn, ok := f.resamples.Get(key)
	if !ok {
		drawn = stats.NewResample(f.Benchmark.ID, country.Code, prompts, Draws)
		f.resamples.Add(key, drawn)
	}
	return drawn
}

// Filter narrows the prompts. The zero Filter keeps them all.
type Filter struct {
	Country  string
	Group    benchmark.Group
	Category string
}

// Scope is the scope of the figure that the filter gives: a country, a group or all.
func (f Filter) Scope() string { return cmp.Or(f.Country, string(f.Group), benchmark.All) }

// Keeps reports whether the filter lets a country through.
func (f Filter) Keeps(country *Country) bool {
	return (f.Country == "" || f.Country == country.Code) && (f.Group == "" || f.Group == country.Group)
}

// Prompts is the country's prompts that pass the filter.
func (f Filter) Prompts(country *Country) []int {
	switch {
	case !f.Keeps(country):
		return nil
	case f.Category != "":
		return country.byCategory[f.Category]
	}
	return country.Prompts
}

// counts reports whether a country enters the view's figure. A thin one does only when it is asked for by name.
func (f Filter) counts(country *Country) bool {
	return f.Keeps(country) && (!country.Thin || f.Country != "")
}

// Prompts lists the places of all prompts that pass a filter.
func (f *Frame) Prompts(filter Filter) []int {
	var prompts []int
	for _, country := range f.Countries {
		prompts = append(prompts, filter.Prompts(country)...)
	}
	return prompts
}
