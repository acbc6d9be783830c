// Package route is the site's addresses: its paths, and the filters that pages, the API and exports share.
package route

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// Param is a query parameter.
type Param int

// The parameters, in the order in which addresses list them.
const (
	Metric Param = iota
	Dimension
	Country
	Group
	Category
	Entry
	A
	B
	Prompt
	Sample
	Kind
	Descriptor
	About
	Benchmark
	Search
	Sort
	Version
	At
	Page
	Limit
	// Token opens a submission's private pages.
	Token
	paramCount
)

var names = [paramCount]string{
	"metric", "dimension", "country", "group", "category", "entry", "a", "b", "prompt", "sample", "kind", "descriptor", "about", "benchmark", "q", "sort", "version", "at", "page", "limit", "token",
}

// Name is the parameter as it stands in an address.
func (p Param) Name() string { return names[p] }

// Link is a path with filters. It is a value: each method returns a changed copy.
type Link struct {
	Path   string
	values [paramCount]string
}

// Parse reads an address. Parameters that are not ours, such as a newspaper's tracking, are passed over,
// but one that looks like a slip for one of ours is an error: ignoring it would show the wrong figures.
func Parse(address *url.URL) (Link, error) {
	l := Link{Path: address.EscapedPath()}
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return l, benchmark.Errorf(benchmark.Invalid, "the address is not well formed: %v", err)
	}
	for name, values := range query {
		at := slices.Index(names[:], name)
		if at < 0 {
			if meant := slipFor(name); meant != "" {
				return l, benchmark.Errorf(benchmark.Invalid, "unknown filter %s; did you mean %q? (valid: %s)", text.Quote(name), meant, text.Join(names[:]))
			}
			continue
		}
		const maxLength = 20_000
		switch value := values[0]; {
		case len(slices.Compact(values)) > 1:
			return l, benchmark.Errorf(benchmark.Invalid, "%s is given more than once; it takes one value", name)
		case len(value) > maxLength || !utf8.ValidString(value) || strings.ContainsRune(value, 0):
			return l, benchmark.Errorf(benchmark.Invalid, "%s is too long or is not valid text", name)
		default:
			l.values[at] = strings.TrimSpace(value)
		}
	}
	return l, nil
}

func slipFor(given string) string {
	const shortest, maxLength = 4, 12
	if len(given) < shortest || len(given) > maxLength {
		return ""
	}
	for _, name := range names {
		if levenshtein.ComputeDistance(strings.ToLower(given), name) <= len(name)/4 {
			return name
		}
	}
	return ""
}

// Get is a parameter's value, or "".
func (l Link) Get(p Param) string { return l.values[p] }

// With sets a parameter, or with "" removes it. Any change but to the page itself leads back to the first page.
func (l Link) With(p Param, value string) Link {
	l.values[Page] = ""
	l.values[p] = value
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
	next.values[Version], next.values[At], next.values[Token] = l.values[Version], l.values[At], l.values[Token]
	for _, p := range keep {
		next.values[p] = l.values[p]
	}
	return next
}

// Set lists the parameters that have a value.
func (l Link) Set() []Param {
	var set []Param
	for p, value := range l.values {
		if value != "" {
			set = append(set, Param(p))
		}
	}
	return set
}

func (l Link) String() string {
	var address strings.Builder
	address.WriteString(l.Path)
	separator := "?"
	for p, value := range l.values {
		if value != "" {
			address.WriteString(separator + names[p] + "=" + url.QueryEscape(value))
			separator = "&"
		}
	}
	return address.String()
}
