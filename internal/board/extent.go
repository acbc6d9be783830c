package board

// Extent is the countries that a mean is meant to be of.
type Extent struct {
	// Counted is how many there are, and Lacking those in which the entry has no figure.
	Counted int
	Lacking []*Country
}

// ExtentOf says how whole an entry's mean under a filter is. A paper's means are taken as the paper gives them.
func (f *Frame) ExtentOf(entry *Entry, result Result, filter Filter) (extent Extent) {
	for _, country := range f.Countries {
		if !filter.InMean(country) || len(filter.Prompts(country)) == 0 {
			continue
		}
		extent.Counted++
		if !entry.IsReported() && !result.Countries[country.Code].Exists {
			extent.Lacking = append(extent.Lacking, country)
		}
	}
	return extent
}

// IsPartial reports whether the mean exists, but leaves out some of its countries.
func (e Extent) IsPartial() bool { return len(e.Lacking) > 0 && len(e.Lacking) < e.Counted }
