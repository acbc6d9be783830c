package cultivate

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/geo"
	"cultureboard/internal/intake"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const (
	// unscored is a dimension that the file has and the authors do not score.
	unscored       = "people"
	maxStereotypes = 200
)

func addReferences(folder *upstream.Folder, prompts map[string]benchmark.Prompt, dimensionIDs []string) error {
	dimensions := record.NewChoices("dimension", slices.Concat(dimensionIDs, []string{unscored})...)
	var unlisted []string
	err := eachPrompt(folder, referencesPath, func(key benchmark.Prompt, given *record.Value) {
		prompt, listed := prompts[key.ID]
		if !listed {
			unlisted = append(unlisted, text.Quote(key.ID))
			return
		}
		prompt.References = map[string][]string{}
		for dimension, list := range dimensions.Keyed(given) {
			if dimension == unscored {
				continue
			}
			if tokens := readTokens(list); len(tokens) > 0 {
				prompt.References[dimension] = tokens
			}
		}
		prompts[key.ID] = prompt
	})
	if len(unlisted) > 0 {
		folder.Remarkf("cultivate: left out the references for %s, which %s does not list.", text.JoinSome(unlisted, 5), promptsPath)
	}
	return err
}

func readTokens(list *record.Value) []string {
	var tokens []string
	for _, item := range list.Objects() {
		if token := item.Field("token"); token.Require() {
			tokens = append(tokens, token.Label(upstream.MaxTextLength))
		}
	}
	return text.Distinct(tokens)
}

func addStereotypes(folder *upstream.Folder, b *benchmark.Benchmark) error {
	return folder.Object(stereotypesPath, func(root *record.Value) {
		byCountry := map[string][]string{}
		for _, list := range root.Members() {
			code := intake.ReadCountry(list.Key())
			if _, seen := byCountry[code]; seen && code != "" {
				list.Fail("is given twice")
			}
			byCountry[code] = list.Labels(maxStereotypes, upstream.MaxTextLength)
		}
		for _, code := range b.CountryCodes() {
			if len(byCountry[code]) == 0 {
				root.Fail("there are no stereotypes for %s", geo.NameInSentence(code))
			}
			b.Countries[code] = benchmark.Country{Group: b.Countries[code].Group, Stereotypes: byCountry[code]}
		}
	})
}
