package board

import (
	"cmp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/method"
)

// reportedResult arranges a paper's figures. A wider scope is derived only where every figure that it needs is there.
func (f *Frame) reportedResult(entry *Entry, figure *method.Figure, filter Filter) Result {
	result := Result{Countries: map[string]Estimate{}}
	// A paper's figures are of all prompts, and its means of all countries or of a whole group, so a subset's are derived.
	if filter != filter.OfCountries() {
		return result
	}
	scopes := map[string]Estimate{}
	for _, score := range entry.Scores {
		if score.Metric == figure.Metric.ID && score.Dimension == cmp.Or(figure.SameAs, figure.Dimension) {
			scopes[score.Scope] = Estimate{Exists: true, Value: score.Value, Source: score.Source}
		}
	}
	wider := func(scope string, group benchmark.Group) Estimate {
		if reported := scopes[scope]; reported.Exists && !filter.IsSubset() {
			return reported
		}
		return f.deriveMean(scopes, filter.InGroup(group))
	}
	all := wider(benchmark.All, "")
	north, south := wider(string(benchmark.North), benchmark.North), wider(string(benchmark.South), benchmark.South)
	for scope, estimate := range scopes {
		if isCountry(scope) && filter.Keeps(f.countryOrDefault(scope)) {
			result.Countries[scope] = estimate
		}
	}
	switch {
	case filter.OneCountry() != "":
		result.All = result.Countries[filter.Country]
	case filter.Group == benchmark.North:
		result.All, result.North = north, north
	case filter.Group == benchmark.South:
		result.All, result.South = south, south
	default:
		result.All, result.North, result.South = all, north, south
		if north.Exists && south.Exists {
			result.Gap = Estimate{Exists: true, Value: north.Value - south.Value, Source: north.Source, Derived: true}
		}
	}
	return result
}

func isCountry(scope string) bool { return len(scope) == 2 }

// countryOrDefault also knows countries that only a paper's figures name.
func (f *Frame) countryOrDefault(code string) *Country {
	if country := f.byCode[code]; country != nil {
		return country
	}
	return &Country{Code: code, Name: geo.Name(code), Group: cmp.Or(f.Benchmark.Countries[code].Group, benchmark.DefaultGroup(code))}
}

// deriveMean averages the countries that a filter keeps, thin or not.
func (f *Frame) deriveMean(scopes map[string]Estimate, filter Filter) Estimate {
	derived, count := Estimate{Derived: true}, 0
	codes := f.Benchmark.CountryCodes()
	if filter.Country != "" {
		codes = strings.Split(filter.Country, ",") // one may be known from papers alone
	}
	for _, code := range codes {
		if !filter.Keeps(f.countryOrDefault(code)) {
			continue
		}
		if !scopes[code].Exists {
			return Estimate{}
		}
		derived.Value += scopes[code].Value
		derived.Source = scopes[code].Source
		count++
	}
	if count == 0 {
		return Estimate{}
	}
	derived.Exists, derived.Value = true, derived.Value/float64(count)
	return derived
}
