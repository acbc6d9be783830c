// Package route is the site's addresses: its paths, and the filters that pages, the API and exports share.
package route

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Param is a query parameter, by its name.
type Param string

// The parameters besides those that board.Filters declares.
const (
	Metric     Param = "metric"
	Dimension  Param = "dimension"
	Entry      Param = "entry"
	A          Param = "a"
	B          Param = "b"
	Prompt     Param = "prompt"
	Sample     Param = "sample"
	Kind       Param = "kind"
	Descriptor Param = "descriptor"
	Wordings   Param = "wordings"
	Staples    Param = "staples"
	Shared     Param = "shared"
	Against    Param = "against"
	About      Param = "about"
	Benchmark  Param = "benchmark"
	Search     Param = "q"
	Sort       Param = "sort"
	Version    Param = "version"
	At         Param = "at"
	Page       Param = "page"
	Limit      Param = "limit"
	// Token opens a submission's private pages.
	Token Param = "token"
	// OtherLinks holds the private links of the submissions that one is compared with.
	OtherLinks Param = "other_links"
)

// The values of Wordings, Staples, Shared and Against.
const (
	MergedWordings = "merged"
	ExactWordings  = "exact"
	HideStaples    = "hide"
	ShowStaples    = "show"
	SharedByAll    = "all"
	IncludeAgainst = "include"
)

// Links and pages name these of board.Filters.
const (
	Country   Param = "country"
	Region    Param = "region"
	Group     Param = "group"
	Attribute Param = "attribute"
)

var (
	figureParams = [...]Param{Metric, Dimension}
	otherParams  = [...]Param{
		Entry, A, B, Prompt, Sample, Kind, Descriptor, Wordings, Staples, Shared, Against, About, Benchmark,
		Search, Sort, Version, At, Page, Limit, Token, OtherLinks,
	}
	// QueryParams is the parameters that make a board.Query: the figure and the filters.
	QueryParams = slices.Clip(slices.Concat(figureParams[:], FilterParams()))
	// params is all of them, in the order in which addresses list them.
	params = slices.Concat(QueryParams, otherParams[:])
)

// FilterParams lists the parameters of board.Filters, but for some.
func FilterParams(except ...Param) (all []Param) {
	for _, field := range board.Filters {
		if !slices.Contains(except, Param(field.Name)) {
			all = append(all, Param(field.Name))
		}
	}
	return all
}

// Filter is the parameter's declaration in board.Filters, or the zero value if it is no filter.
func (p Param) Filter() board.FilterField {
	for _, field := range board.Filters {
		if field.Name == string(p) {
			return field
		}
	}
	return board.FilterField{}
}

// Link is a path with filters. It is a value: each method returns a changed copy.
type Link struct {
	Path   string
	values [len(figureParams) + len(board.Filters) + len(otherParams)]string
}

// Parse reads an address. Parameters that are not ours, such as a newspaper's tracking, are passed over,
// but one that looks like a misspelling of one of ours is an error: ignoring it would show the wrong figures.
func Parse(address *url.URL) (Link, error) {
	l := Link{Path: address.EscapedPath()}
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return l, benchmark.Errorf(benchmark.Invalid, "the address is not well formed: %v", err)
	}
	for name, values := range query {
		at := slices.Index(params, Param(name))
		if at < 0 {
			if err := refuseMisspelling(name); err != nil {
				return l, err
			}
			continue
		}
		if l.values[at], err = oneValue(name, slices.Compact(values)); err != nil {
			return l, err
		}
	}
	if !privateComparison.MatchString(l.Path) {
		l = l.Respell(OtherLinks, "")
	}
	return l, nil
}

// oneValue makes a parameter's value of all that an address gives for it.
func oneValue(name string, given []string) (string, error) {
	const maxLength = 20_000
	combine, all := Param(name).Filter().Combine, strings.Join(given, ",")
	if Param(name) == OtherLinks {
		// The form sends the links that it had, and then those that were pasted.
		combine = func(links []string) string { return strings.TrimSpace(strings.Join(links, " ")) }
	}
	switch {
	case len(given) > 1 && combine == nil:
		return "", benchmark.Errorf(benchmark.Invalid, "%s is given more than once; it takes one value", name)
	case len(all) > maxLength || !utf8.ValidString(all) || strings.ContainsRune(all, 0):
		return "", benchmark.Errorf(benchmark.Invalid, "%s is too long or is not valid text", name)
	case combine != nil:
		return combine(given), nil
	}
	return strings.TrimSpace(all), nil
}

// refuseMisspelling fails for a name that is nearly that of a parameter.
func refuseMisspelling(given string) error {
	const minLength, maxLength = 4, 12
	if len(given) < minLength || len(given) > maxLength {
		return nil
	}
	names := lists.Map(params, func(param Param) string { return string(param) })
	for _, name := range names {
		// Sites add "share" to the links that they pass on.
		if given != "share" && levenshtein.ComputeDistance(strings.ToLower(given), name) <= len(name)/4 {
			return benchmark.Errorf(benchmark.Invalid, "unknown filter %s; did you mean %q? (valid: %s)",
				text.Quote(given), name, text.Join(names))
		}
	}
	return nil
}

// Get is a parameter's value, or "".
func (l Link) Get(p Param) string { return l.values[slices.Index(params, p)] }

// With sets a parameter, or with "" removes it. Any change but to the page itself leads back to the first page.
func (l Link) With(p Param, value string) Link {
	return l.Respell(Page, "").Respell(p, value)
}

// Respell sets a parameter without leaving the page that was asked for.
func (l Link) Respell(p Param, value string) Link {
	l.values[slices.Index(params, p)] = value
	return l
}

// Filter is the link's filters.
func (l Link) Filter() (filter board.Filter) {
	for _, field := range board.Filters {
		*field.In(&filter) = l.Get(Param(field.Name))
	}
	return filter
}

// WithFilter replaces the link's filters.
func (l Link) WithFilter(filter board.Filter) Link {
	for _, field := range board.Filters {
		l = l.With(Param(field.Name), *field.In(&filter))
	}
	return l
}

// Without removes parameters.
func (l Link) Without(params ...Param) Link {
	for _, p := range params {
		l = l.With(p, "")
	}
	return l
}

// To leads to another path of the same board, keeping its version, revision or token, and the given parameters.
func (l Link) To(path string, keep ...Param) Link {
	next := Link{Path: path}
	for at, p := range params {
		if p == Version || p == At || p == Token || slices.Contains(keep, p) {
			next.values[at] = l.values[at]
		}
	}
	return next
}

// Set lists the parameters that have a value.
func (l Link) Set() []Param {
	var set []Param
	for p, value := range l.values {
		if value != "" {
			set = append(set, params[p])
		}
	}
	return set
}

func (l Link) String() string {
	var address strings.Builder
	const usualLength = 192
	address.Grow(usualLength)
	address.WriteString(l.Path)
	separator := byte('?')
	for p, value := range &l.values {
		if value != "" {
			address.WriteByte(separator)
			address.WriteString(string(params[p]))
			address.WriteByte('=')
			address.WriteString(escape(params[p], value))
			separator = '&'
		}
	}
	return address.String()
}

var separators = strings.NewReplacer("%2C", ",", "%3A", ":")

// escape leaves "GH,NG" and "style:modern" as people write them, since they end up in citations.
func escape(p Param, value string) string {
	if p == Country || p == Attribute {
		return separators.Replace(url.QueryEscape(value))
	}
	return url.QueryEscape(value)
}
