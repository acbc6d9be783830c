package board

import (
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Where ends a sentence with the part of the benchmark that the filter keeps: " for Nigeria in the category “dance”".
func (f Filter) Where() (where string) {
	// Side by side, the phrases for countries, a region and a group would read as a list, though each narrows the others.
	switch {
	case f.OneCountry() != "":
		f.Region, f.Group = "", "" // they go without saying
	case f.Country != "" && len(f.places()) > 0:
		where = " for those of " + nameCountries(f.Country) + " that are in " + strings.Join(f.places(), " and in ")
		f.Country, f.Region, f.Group = "", "", ""
	case f.Region != "" && f.Group != "":
		where = " for countries of " + strings.Join(f.places(), " in ")
		f.Region, f.Group = "", ""
	}
	for _, field := range Filters {
		if value := *field.In(&f); value != "" {
			where += field.Phrase(value)
		}
	}
	return where
}

// Whom names the countries that the filter keeps, to head a row: "Nigeria", "South", "Countries in Asia".
func (f Filter) Whom() string {
	switch {
	case f.IsSubset() && f.Group != "":
		return text.Humanise(string(f.Group)) + ", among " + strings.TrimPrefix(f.WithoutScope().OfCountries().Where(), " for ")
	case f.IsSubset():
		return text.Upper(strings.TrimPrefix(f.OfCountries().Where(), " for "))
	case f.Country != "":
		return geo.Name(f.Country)
	case f.Group != "":
		return text.Humanise(string(f.Group))
	}
	return "All countries"
}

// Contradiction says why the filter keeps none of the board's countries. It is "" where it keeps some, and for a
// group with no more than one country: such addresses give empty tables, and programs may rely on those.
func (b *Board) Contradiction(f Filter) string {
	if f.Region == "" && !f.IsSubset() || len(f.places()) == 0 || slices.ContainsFunc(b.Shown, f.Keeps) {
		return ""
	}
	places := strings.Join(f.places(), " and in ")
	if len(f.places()) > 1 {
		places = "both in " + places
	} else {
		places = "in " + places
	}
	switch {
	case f.OneCountry() != "":
		return text.Upper(nameCountries(f.Country)) + " is not " + places + "."
	case f.Country != "":
		return "None of " + nameCountries(f.Country) + " is " + places + "."
	}
	return "None of this benchmark’s countries is " + places + "."
}

// places names the filter's group and region, as far as it has them.
func (f Filter) places() (names []string) {
	if f.Group != "" {
		names = append(names, "the "+text.Humanise(string(f.Group)))
	}
	if f.Region != "" {
		names = append(names, nameRegion(f.Region))
	}
	return names
}

// nameCountries counts the end of a long list, so that a heading stays a heading.
func nameCountries(codes string) string {
	sorted := slices.SortedFunc(strings.SplitSeq(codes, ","), func(a, b string) int { return text.Compare(geo.Name(a), geo.Name(b)) })
	names := lists.Map(sorted, geo.NameInSentence)
	if len(names) <= maxCountriesNamed {
		return text.Join(names)
	}
	const named = maxCountriesNamed - 1
	return fmt.Sprintf("%s and %d other countries", strings.Join(names[:named], ", "), len(names)-named)
}

func nameRegion(slug string) string {
	region, _ := geo.LookupRegion(slug) // a filter holds only known ones
	return region.InSentence
}

func attributePhrase(pair string) string {
	name, value, _ := strings.Cut(pair, ":")
	return " with the " + text.Lower(text.Humanise(name)) + " “" + value + "”"
}
