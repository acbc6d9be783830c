package board

import (
	"cmp"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Filter narrows the prompts. The zero Filter keeps them all. Each field is declared in Filters.
//
// Make one filter from another by copying it, or with the methods below: a literal would drop the fields it omits.
type Filter struct {
	Country  string
	Group    benchmark.Group
	Category string
}

// FilterField declares one field of a Filter. Addresses, forms, links, headings, figures and the findings' counts all
// work from the declaration.
type FilterField struct {
	// Name is its parameter in an address.
	Name string
	// Any labels the choice that leaves it open.
	Any string
	// In points to its value in a Filter.
	In func(*Filter) *string
	// Phrase ends a sentence with a value, and starts with a space.
	Phrase func(value string) string

	// A field has one of these two. It keeps the whole countries, or the prompts, that have the chosen value.
	OfCountry func(*Country) []string
	OfPrompt  func(*benchmark.Prompt) []string

	// Choices is optional. Without it, a form offers the values that the board's countries or prompts have.
	Choices func(*Board) []Choice
	// Lookup is optional. Without it, an address must spell one of the choices.
	Lookup func(b *Board, given string) (value string, err error)
}

// Choice is a value of a filter, and what a form calls it.
type Choice struct{ Value, Label string }

// Filters declares every field of Filter, in the order in which addresses, forms and sentences have them.
var Filters = [...]FilterField{
	{
		Name:      "country",
		Any:       "All countries",
		In:        func(f *Filter) *string { return &f.Country },
		Phrase:    func(code string) string { return " for " + geo.NameInSentence(code) },
		OfCountry: func(c *Country) []string { return []string{c.Code} },
		Choices:   countryChoices,
		Lookup:    lookUpCountry,
	},
	{
		Name:      "group",
		Any:       "North and South",
		In:        func(f *Filter) *string { return (*string)(&f.Group) },
		Phrase:    func(group string) string { return " for the " + text.Humanise(group) },
		OfCountry: func(c *Country) []string { return []string{string(c.Group)} },
		Choices:   func(*Board) []Choice { return []Choice{{"north", "North"}, {"south", "South"}} },
	},
	{
		Name:     "category",
		Any:      "All categories",
		In:       func(f *Filter) *string { return &f.Category },
		Phrase:   func(category string) string { return " in the category “" + category + "”" },
		OfPrompt: func(p *benchmark.Prompt) []string { return []string{p.Category} },
	},
}

func countryChoices(b *Board) []Choice {
	return lists.Map(b.Shown, func(c *Country) Choice { return Choice{c.Code, c.Name} })
}

// lookUpCountry takes any spelling of one of the board's countries.
func lookUpCountry(b *Board, given string) (string, error) {
	if code, err := geo.Lookup(given); err == nil && b.ShownCountry(code) != nil {
		return code, nil
	}
	valid := lists.Map(b.Shown, func(c *Country) string { return c.Name + " (" + c.Code + ")" })
	return "", benchmark.Errorf(benchmark.Invalid, "%s has no country %s (valid: %s)",
		b.Benchmark.Title, text.Quote(given), cmp.Or(text.Join(valid), "none here"))
}

// ValuesOf lists the values of the field that keep a prompt of a country.
func (field FilterField) ValuesOf(country *Country, prompt *benchmark.Prompt) []string {
	if field.OfCountry != nil {
		return field.OfCountry(country)
	}
	return field.OfPrompt(prompt)
}

// Choices lists the values that a filter can take on the board.
func (b *Board) Choices(field FilterField) []Choice {
	if field.Choices != nil {
		return field.Choices(b)
	}
	values := b.promptValues[field.Name]
	if field.OfCountry != nil {
		values = text.Distinct(slices.Concat(lists.Map(b.Shown, field.OfCountry)...))
		slices.SortFunc(values, text.Compare)
	}
	return lists.Map(values, func(value string) Choice { return Choice{value, text.Humanise(value)} })
}

// Scope is the scope of the figure that the filter gives: a country, a group or all.
func (f Filter) Scope() string { return cmp.Or(f.Country, string(f.Group), benchmark.All) }

// WithoutScope is the filter with no country and no group chosen.
func (f Filter) WithoutScope() Filter { return f.InGroup("") }

// OfCountries is the part of the filter that keeps whole countries.
func (f Filter) OfCountries() Filter {
	for _, field := range Filters {
		if field.OfPrompt != nil {
			*field.In(&f) = ""
		}
	}
	return f
}

// InCountry is the same prompts in one country.
func (f Filter) InCountry(code string) Filter {
	f.Country, f.Group = code, ""
	return f
}

// InGroup is the same prompts in the North or the South.
func (f Filter) InGroup(group benchmark.Group) Filter {
	f.Country, f.Group = "", group
	return f
}

// InCategory is the same countries in one category.
func (f Filter) InCategory(category string) Filter {
	f.Category = category
	return f
}

// Where ends a sentence with the part of the benchmark that the filter keeps: " for Nigeria in the category “dance”".
func (f Filter) Where() (where string) {
	if f.Country != "" {
		f.Group = "" // it goes without saying
	}
	for _, field := range Filters {
		if value := *field.In(&f); value != "" {
			where += field.Phrase(value)
		}
	}
	return where
}

// Keeps reports whether the filter lets a country through.
func (f Filter) Keeps(country *Country) bool {
	for _, field := range Filters {
		value := *field.In(&f)
		if value != "" && field.OfCountry != nil && !slices.Contains(field.OfCountry(country), value) {
			return false
		}
	}
	return true
}

// Prompts is the country's prompts that pass the filter. The result must not be changed.
func (f Filter) Prompts(country *Country) []int {
	if !f.Keeps(country) {
		return nil
	}
	prompts := country.Prompts
	for _, field := range Filters {
		if value := *field.In(&f); value != "" && field.OfPrompt != nil {
			having := slices.Clone(country.promptsWith[filterValue{field.Name, value}])
			prompts = slices.DeleteFunc(having, func(prompt int) bool {
				_, passedSoFar := slices.BinarySearch(prompts, prompt)
				return !passedSoFar
			})
		}
	}
	return prompts
}

// inMean reports whether a country enters the query's figure. A thin one does only when it is asked for by name.
func (f Filter) inMean(country *Country) bool {
	return f.Keeps(country) && (!country.Thin || f.Country != "")
}
