package summary

import (
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Contribution says how a sample's figure enters those of its prompt and of its country.
func Contribution(c board.Contribution, pooling method.Pooling) (toPrompt, toCountry string) {
	prompt, country := c.OfPrompt, c.OfCountry
	switch pooling {
	case method.ByRating:
		toPrompt = "The mean of " + text.Count(prompt.Counted, "rating") + " of " + text.Count(prompt.Samples, "sample")
		toCountry = "The mean of " + text.Count(country.Counted, "rating") + ", each counting once"
	case method.ByMention:
		toPrompt = "Worked out from the mentions in " + text.Count(prompt.Samples, "sample") + " together"
		toCountry = "Worked out from the mentions in " + text.Count(country.Samples, "sample") + " together, so not the mean of their figures"
	default:
		toPrompt = "The mean of " + text.Count(prompt.Samples, "sample")
		toCountry = "The mean of " + text.Count(country.Counted, "prompt") + ", each counting once, however many samples it has"
	}
	if prompt.Samples == 1 {
		toPrompt = "This is its only sample"
	}
	if country.Samples == 1 {
		toCountry = "This is its only sample"
	}
	return toPrompt, toCountry
}

// CountryWeight says how a country's figure enters the one over all countries.
func CountryWeight(country *board.Country) string {
	if country.Thin {
		return "This country has too few prompts to count towards the mean over all countries."
	}
	return "In the mean over all countries, each country counts once."
}
