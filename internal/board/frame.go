// Package board turns tallies into tables: means, intervals, gaps and ranks. It knows no method by name.
//
// A Frame is a benchmark version with its prompts sorted into countries, and a Board is a frame with one revision's
// entries. Everything is built on Frame.Column, which works out one figure for some entries under a Filter: for each
// country it adds up the tallies of the prompts that pass, has the method turn that sum into the figure, and then
// averages the countries, each counting once; a thin one, with too few prompts, is left out.
// For an interval it does the same over a thousand draws of each country's
// prompts. All entries get the same draws, so two entries can be compared draw by draw, which is where the ranges of
// ranks and the paired differences come from. A Table is a few columns, ranked; gaps, profiles, overviews and
// comparisons are other arrangements of columns. Nothing here reads a database or changes a board.
package board

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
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
	// promptValues holds, by a filter's name, the values that the prompts have.
	promptValues map[string][]string
	resamples    *resamples
	// baseline is scored when it is first asked for.
	baseline func() scoredBaseline
}

// Country is a country's part of a benchmark.
type Country struct {
	Code  string
	Name  string
	Group benchmark.Group
	// Thin marks a country with too few prompts to count towards wider means.
	Thin bool
	// Prompts holds indexes into the benchmark's prompts, in order.
	Prompts     []int
	promptsWith map[filterValue][]int
}

type filterValue struct{ name, value string }

// NewFrame prepares a checked benchmark.
func NewFrame(b *benchmark.Benchmark) (*Frame, error) {
	bound, err := registry.For(b)
	if err != nil {
		return nil, err
	}
	f := &Frame{
		Benchmark: b, Method: bound, Description: bound.Describe(),
		byCode: map[string]*Country{}, promptValues: map[string][]string{}, resamples: newResamples(b.ID, len(b.Prompts)),
	}
	for code, country := range b.Countries {
		f.byCode[code] = &Country{Code: code, Name: geo.Name(code), Group: country.Group, promptsWith: map[filterValue][]int{}}
	}
	for at, prompt := range b.Prompts {
		country := f.byCode[prompt.Country]
		country.Prompts = append(country.Prompts, at)
	}
	if len(b.Prompts) > 0 {
		maps.DeleteFunc(f.byCode, func(_ string, country *Country) bool { return len(country.Prompts) == 0 })
		for _, country := range f.byCode {
			country.Thin = len(country.Prompts) < b.Protocol.MinPrompts
		}
	}
	f.Countries = slices.SortedFunc(maps.Values(f.byCode), byName)
	for _, field := range Filters {
		if field.OfPrompt != nil {
			f.indexBy(field)
		}
	}
	f.Categories = f.promptValues["category"]
	f.baseline = sync.OnceValue(f.scoreBaseline)
	return f, nil
}

// indexBy notes which prompts have each value of a filter.
func (f *Frame) indexBy(field FilterField) {
	values := map[string]bool{}
	for at := range f.Benchmark.Prompts {
		prompt := &f.Benchmark.Prompts[at]
		country := f.byCode[prompt.Country]
		for _, value := range field.OfPrompt(prompt) {
			key := filterValue{field.Name, value}
			country.promptsWith[key] = append(country.promptsWith[key], at)
			values[value] = true
		}
	}
	delete(values, "")
	f.promptValues[field.Name] = slices.SortedFunc(maps.Keys(values), text.Compare)
}

func byName(a, b *Country) int {
	return cmp.Or(text.Compare(a.Name, b.Name), cmp.Compare(a.Code, b.Code))
}

// Country finds a country by its code, or nil.
func (f *Frame) Country(code string) *Country { return f.byCode[code] }

// Counted lists the countries of a group that count towards its mean.
func (f *Frame) Counted(group benchmark.Group) []*Country {
	return lists.Filter(f.Countries, func(c *Country) bool { return c.Group == group && !c.Thin })
}

// Prompts lists the indexes of all prompts that pass a filter.
func (f *Frame) Prompts(filter Filter) []int {
	var prompts []int
	for _, country := range f.Countries {
		prompts = append(prompts, keptPrompts(&filter, country)...)
	}
	return prompts
}
